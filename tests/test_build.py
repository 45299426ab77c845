"""The sample site from end to end, with the real models."""

import json
import os
import shutil

import pytest

from autofaq import Settings, Source, build_site
from tests.faqs import SAMPLE_SITE, contents, run
from tests.servers import serve

TITLES = {"Baker's percentages", "Gluten", "Staling", "Yeast"}


@pytest.fixture(scope="module")
def site():
    routes = {f"/{file.name}": file.read_text() for file in SAMPLE_SITE.iterdir()}
    with serve({**routes, "/": routes["/index.html"]}) as site:
        yield site


@pytest.fixture(scope="module")
def built(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    result = run("build", "--url", site.url, "--questions", 5, cwd=folder)
    assert result.returncode == 0, result.stderr
    return folder


def report(folder):
    return json.loads((folder / "faq" / "report.json").read_text())


def test_every_article_gets_ranked_questions(site, built):
    entries = list(map(json.loads, (built / "faq" / "faq.jsonl").read_text().splitlines()))
    assert {entry["title"] for entry in entries} == TITLES
    assert len({entry["id"] for entry in entries}) == len(entries) == report(built)["entries"]
    for title in TITLES:
        ranks = [entry["rank"] for entry in entries if entry["title"] == title]
        assert ranks in ([1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4, 5])
    for entry in entries:
        path, _, anchor = entry["source"].removeprefix(site.url).partition("#")
        assert not anchor or f'id="{anchor}"' in site.routes[path]
        assert entry["question"].endswith("?")
    assert report(built)["counts"] == {"built": 4, "unchanged": 0, "skipped": 1, "failed": 0}
    assert report(built)["seconds"].keys() > {"crawl", "load models", "render"}
    assert sum(report(built)["drops"].values()) > 0


def test_the_api_on_files_gives_the_bytes_of_the_command_on_a_url(site, built, tmp_path):
    source = Source(paths=[SAMPLE_SITE], source_url=site.url)
    build_site(source, Settings(questions=5), out=tmp_path / "faq", state=tmp_path / "state")
    assert contents(tmp_path / "faq") == contents(built / "faq")


def test_an_unchanged_rebuild_loads_no_model_and_rewrites_no_page(site, built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    files = [tmp_path / "faq" / name for name in contents(built / "faq")]
    before = [file.stat().st_mtime_ns for file in files]
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    result = run("build", "--url", site.url, "--questions", 5, cwd=tmp_path, env=env)
    assert report(tmp_path)["counts"] == {"built": 0, "unchanged": 4, "skipped": 1, "failed": 0}
    assert "ctranslate2" not in result.stderr
    assert [file.stat().st_mtime_ns for file in files] == before


def test_a_crash_on_one_article_does_not_stop_the_others(monkeypatch, tmp_path):
    from autofaq import pipeline

    def make_faq(article, *rest, real=pipeline.make_faq):
        if article.title == "Gluten":
            raise IndexError("odd")
        return real(article, *rest)

    monkeypatch.setattr(pipeline, "make_faq", make_faq)
    source = Source(paths=[SAMPLE_SITE / "gluten.html", SAMPLE_SITE / "yeast.html"])
    failed, good = build_site(source, out=tmp_path / "faq", state=tmp_path / "state").pages
    assert (failed.status, good.status) == ("failed", "built")
    assert failed.reason == "writing its questions raised IndexError('odd')"
    assert (tmp_path / "faq" / good.file).is_file()


def test_explain_keeps_what_build_published(site, built, tmp_path):
    url = f"{site.url}/yeast.html"
    result = run("explain", "--url", url, "--questions", 5, "--json", cwd=tmp_path)
    candidates = json.loads(result.stdout)["candidates"]
    entries = map(json.loads, (built / "faq" / "faq.jsonl").read_text().splitlines())
    published = {entry["question"] for entry in entries if entry["url"] == url}
    assert {c["question"] for c in candidates if not c["dropped_by"]} == published
    assert all(c["reason"] for c in candidates if c["dropped_by"])
    assert list(tmp_path.iterdir()) == []


def test_a_model_that_cannot_be_downloaded(tmp_path):
    folders = {"AUTOFAQ_CACHE": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    env = {**os.environ, **folders, "HF_HUB_OFFLINE": "1"}
    result = run("build", SAMPLE_SITE, cwd=tmp_path, env=env)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "could not be downloaded" in result.stderr.splitlines()[-1]
    assert not (tmp_path / "faq").exists()
