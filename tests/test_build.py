"""The sample site from end to end, with the real models."""

import json
import os
import shutil
import subprocess

import pytest

from autofaq import Progress, Settings, Source, build_site
from autofaq_crawler.marks import MANIFEST
from tests.clusters import cluster
from tests.faqs import COMMAND, SAMPLE_SITE, run
from tests.nights import snapshot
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


@pytest.mark.slow
def test_two_workers_on_files_give_the_bytes_of_one_on_a_url(site, built, tmp_path):
    source = Source(paths=[SAMPLE_SITE], source_url=site.url)
    folders = {"out": tmp_path / "faq", "state": tmp_path / "state"}
    build_site(source, Settings(questions=5), workers=2, **folders)
    source_aside = {MANIFEST: ""}  # It notes which source was read.
    assert snapshot(tmp_path / "faq") | source_aside == snapshot(built / "faq") | source_aside


def test_an_unchanged_rebuild_loads_no_model_and_rewrites_no_page(site, built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    files = [tmp_path / "faq" / name for name in snapshot(built / "faq")]
    before = [file.stat().st_mtime_ns for file in files]
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    result = run("build", "--url", site.url, "--questions", 5, cwd=tmp_path, env=env)
    assert report(tmp_path)["counts"] == {"built": 0, "unchanged": 4, "skipped": 1, "failed": 0}
    assert "ctranslate2" not in result.stderr
    assert [file.stat().st_mtime_ns for file in files] == before


@pytest.mark.slow
def test_a_build_that_is_killed_resumes_to_the_same_bytes(site, built, tmp_path):
    arguments = ["build", "--url", site.url, "--questions", "5"]
    with subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, stdout=subprocess.PIPE) as first:
        next(line for line in first.stdout if line.startswith(b"built"))
        first.kill()
    assert run(*arguments, cwd=tmp_path).returncode == 0
    assert snapshot(tmp_path / "faq") == snapshot(built / "faq")
    assert report(tmp_path)["counts"]["unchanged"] >= 1
    assert report(tmp_path)["changes"] == report(built)["changes"]


@pytest.mark.slow
def test_dask_gives_the_same_bytes_though_a_worker_is_killed(site, built, tmp_path):
    class Killer(Progress):
        def finished(self, page):
            if page.status == "built":
                nodes.workers[0].kill()

    folders = {"out": tmp_path / "faq", "state": tmp_path / "state"}
    with cluster(2) as nodes:
        options = {"scheduler": nodes.address, "strict": True, "progress": Killer(), **folders}
        build_site(Source(url=site.url), Settings(questions=5), **options)
    assert snapshot(tmp_path / "faq") == snapshot(built / "faq")


@pytest.mark.slow
def test_one_edited_paragraph_leaves_the_other_entries_as_they_were(site, built, tmp_path):
    def entries():
        lines = (tmp_path / "faq" / "faq.jsonl").read_text().splitlines()
        return {(e["id"], e["question"], e["answer"], e["source"]) for e in map(json.loads, lines)}

    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    before, page = entries(), site.routes["/yeast.html"]
    site.routes["/yeast.html"] = page.replace("</p>", " Bakers prize it.</p>", 1)
    try:
        run("build", "--url", site.url, "--questions", 5, cwd=tmp_path)
    finally:
        site.routes["/yeast.html"] = page
    assert report(tmp_path)["counts"]["built"] == 1
    assert before <= entries()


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
