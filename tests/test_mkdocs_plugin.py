"""The plugin in a real MkDocs, with a stand-in for the models."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup

from autofaq_crawler.extract import extract_html
from tests.standin import use_stand_in

MKDOCS = [sys.executable, "-m", "mkdocs"]
TEXT = (
    "A starter is a culture of flour and water in which wild yeast and bacteria live together. "
    "It has to be fed at least once a week, and more often when it is kept in a warm kitchen. "
    "Bakers use it in place of the packaged yeast that is sold in the shops of most towns. "
)
PAGES = {
    "index.md": f"# Home\n\n{TEXT}\n\n## FAQ\n\nNever write `<script>{{{{ a }}}}` in it. {TEXT}",
    "guide/rye.md": f"# Rye & oats\n\n## Feeding\n\nRye is sour. {TEXT}",
    "private.md": f"---\nautofaq: false\n---\n# Private\n\nThis is ours. {TEXT}",
    "old/wheat.md": f"# Wheat\n\nWheat is mild. {TEXT}",
    "empty.md": "# Empty\n",
}


@pytest.fixture
def project(tmp_path):
    for name, text in PAGES.items():
        (tmp_path / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "docs" / name).write_text(text)
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: Bread\nsite_url: https://example.org/docs/\nvalidation: {anchors: warn}\n"
        "plugins: [search, autofaq: {exclude: old/}]\n"
    )
    return tmp_path


@pytest.fixture
def written(monkeypatch, tmp_path):
    return use_stand_in(monkeypatch, tmp_path / "stand-in")


def build(project, *options, status=0) -> str:
    command = [*MKDOCS, "build", "-f", project / "mkdocs.yml", *(options or ["--strict"])]
    done = subprocess.run(command, cwd=project / "docs", capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def page(project, path="") -> BeautifulSoup:
    return BeautifulSoup((project / "site" / path / "index.html").read_text(), "lxml")


def rewording(anchor: str, question: str) -> str:
    link = f"https://example.org/docs/guide/rye/#{anchor}"
    return f'[[entry]]\nid = "{link}"\nquestion = "{question}"\n'


def test_pages_get_their_faq_and_only_a_changed_one_needs_a_model(project, written):
    build(project)
    assert written() == ["Home", "Rye & oats"]
    assert (project / ".autofaq").is_dir()
    for path in ("private", "old/wheat", "empty"):
        assert not page(project, path).select("[data-autofaq]")
    home, rye = page(project), page(project, "guide/rye")
    assert home.select("[data-autofaq] code")[0].text == "<script>{{ a }}"
    assert len(home.select("#faq")) == 1
    assert rye.select_one("#toc-collapse a[href='#faq']").text == rye.select_one("#faq").text
    assert rye.select(".autofaq-source a[href^='#']")
    question = rye.select_one(".autofaq-entry h3").text
    assert question in (project / "site/search/search_index.json").read_text()
    assert question not in extract_html(str(rye), "https://example.org/docs/guide/rye/").plain()

    # MkDocs does not even read the other pages now.
    (project / "docs/index.md").write_text(f"# Home\n\nIt is new. {TEXT}")
    build(project, "--dirty")
    assert written() == ["Home"]
    assert "Loading" not in build(project)
    assert written() == []
    assert page(project, "guide/rye").select("[data-autofaq]") == rye.select("[data-autofaq]")


def test_serving_follows_the_edits_file(project, written):
    edits = project / "autofaq-edits.toml"
    edits.touch()
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*free.getsockname())

    def served_with(words: str) -> BeautifulSoup:
        for _ in range(600):
            with (
                suppress(URLError),
                urlopen(f"http://{address}/docs/guide/rye/", timeout=60) as reply,
            ):
                if words in (html := reply.read().decode()):
                    return BeautifulSoup(html, "lxml")
            assert server.poll() is None
            time.sleep(0.2)
        raise AssertionError(f"{words} was never served")

    command = [*MKDOCS, "serve", "--strict", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=project) as server:
        try:
            anchor = served_with("autofaq-entry").select_one(".autofaq-entry")["id"]
            edits.write_text(rewording(anchor, "Why is rye sour?"))
            assert served_with("Why is rye sour?").find(id=anchor).h3.text == "Why is rye sour?"
        finally:
            server.terminate()
    build(project)
    assert page(project, "guide/rye").find(id=anchor).h3.text == "Why is rye sour?"
    assert written() == ["Home", "Rye & oats"]


def test_a_failed_page_or_a_wrong_setting_ends_a_strict_build(project, written):
    (project / "docs/odd.md").write_text(f"# Raises\n\n{TEXT}")
    assert "WARNING -  /docs/odd/" in build(project, status=1)
    (project / "docs/odd.md").write_text("---\nautofaq: 'false'\n---\n")
    assert "odd.md: autofaq must be true or false" in build(project, status=1)
    (project / "autofaq.toml").write_text("question = 3")
    assert "did you mean questions?" in build(project, status=1)
