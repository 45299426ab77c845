"""An editor's nights, through the command line. A filled state stands for the models."""

import json
import shutil
from pathlib import Path

import pytest

from autofaq import Source, read_pages
from autofaq.cli import main
from autofaq.faq import Faq
from autofaq.passages import Passage, paragraphs
from autofaq_crawler.article import Article
from tests.faqs import SAMPLE_SITE
from tests.standin import seed

EDITS = Path("autofaq-edits.toml")


def written_by(model, sentences, docs="docs"):
    """Fills a fresh state with a question on the first `sentences` of three paragraphs a page."""
    source = Source(paths=[docs])
    texts = {a.url: paragraphs(a) for a in read_pages(source) if isinstance(a, Article)}

    def make(url, title):
        passages = [Passage(p, 0, sentences) for p in texts[url] if len(p.sentences) > 1][:3]
        entries = (p.entry(f"{model} {n}?", 0.5) for n, p in enumerate(passages))
        return Faq(url, title, tuple(entries))

    shutil.rmtree(".autofaq", ignore_errors=True)
    seed(Path(".autofaq"), source, make)


def published():
    return list(map(json.loads, Path("faq/faq.jsonl").read_text().splitlines()))


@pytest.fixture
def edited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    shutil.copy(SAMPLE_SITE / "yeast.html", "docs")
    assert main(["init", "docs"]) == 0
    written_by("Old", 2)
    assert main(["build"]) == 0
    first, second, _ = published()
    with EDITS.open("a") as file:
        file.write(
            f'[[entry]]\nid = "{first["id"]}"\nstatus = "hidden"\n'
            f'[[entry]]\nid = "{second["id"]}"\nquestion = "Is <b> `<i>`?"\n'
            '[[entry]]\npage = "yeast.html"\nquestion = "Sold?"\nanswer = "<script>"\npin = true\n'
        )
    assert main(["build", "--strict"]) == 0
    assert [entry["question"] for entry in published()] == ["Sold?", "Is <b> <i>?", "Old 2?"]
    return second


def test_edits_outlive_the_state_and_the_model(edited):
    before = published()
    written_by("New", 1)
    assert main(["build", "--strict"]) == 0
    assert published()[:2] == before[:2]
    assert [entry["question"] for entry in published()[2:]] == ["New 2?"]
    [page] = (file.read_text() for file in Path("faq").glob("yeast-*.html"))
    assert "Is &lt;b&gt; <code>&lt;i&gt;</code>?" in page
    assert "&lt;script&gt;" in page

    assert main(["build", "--approved-only"]) == 0
    assert published() == before[:2]


def test_a_changed_passage_is_reported(edited, capsys):
    page, decisions = Path("docs/yeast.html"), EDITS.read_text()
    start = " ".join(edited["answer"].split()[:4])
    page.write_text(page.read_text().replace(start, f"Today {start}"))
    written_by("New", 2)
    assert main(["build", "--strict"]) == 1
    assert f"stale edit  {edited['id']}: its passage has changed" in capsys.readouterr().out
    assert [entry["question"] for entry in published()] == ["Sold?", "New 1?", "New 2?"]
    assert EDITS.read_text() == decisions


def test_a_broken_or_lost_file_publishes_nothing(edited):
    before = published()
    EDITS.write_text(EDITS.read_text().replace('"hidden"', "hidden"))
    assert main(["build"]) == 2
    EDITS.unlink()
    assert main(["build"]) == 2
    assert published() == before
