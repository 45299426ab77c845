import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from autofaq import AutoFaqError, Settings, Source, build_site
from autofaq.faq import Faq
from autofaq.state import fingerprint, open_state
from autofaq_crawler.article import Article, Block, Section
from tests.faqs import bread, contents, seed
from tests.servers import Reply, page, serve


def execute(folder, statement):
    with closing(sqlite3.connect(folder / "state.sqlite")) as database, database:
        return database.execute(statement).fetchall()


def test_a_faq_comes_back_for_its_own_source_and_fingerprint(tmp_path):
    faq = bread()
    with open_state(tmp_path, "one") as state:
        state.save(faq, "print")
    with open_state(tmp_path, "two") as state:
        assert state.faqs() == []
        state.remove([faq.url])
    with open_state(tmp_path, "one") as state:
        assert (state.find(faq.url, "print"), state.find(faq.url, "other")) == (faq, None)
    assert execute(tmp_path, "PRAGMA user_version") == [(1,)]
    assert json.loads(execute(tmp_path, "SELECT faq FROM pages")[0][0])["title"] == "Bread"


def test_the_fingerprint_follows_the_article_and_the_settings():
    article = Article("a", "A", (Section("", "", 1, (Block("paragraph", "One."),)),))
    moved = replace(article, sections=(replace(article.sections[0], anchor="top"),))
    cases = [(article, Settings()), (moved, Settings()), (article, Settings(questions=3))]
    assert len({fingerprint(*case) for case in cases * 2}) == 3


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 2", "a newer AutoFAQ"), ("UPDATE pages SET faq = '{}'", "is damaged")],
)
def test_a_state_that_cannot_be_read(tmp_path, statement, message):
    with open_state(tmp_path, "one") as state:
        state.save(bread(), "print")
    execute(tmp_path, statement)
    with pytest.raises(AutoFaqError, match=message), open_state(tmp_path, "one") as state:
        state.faqs()


@pytest.fixture
def site(tmp_path):
    """Home links to A and B, and B to C. All four are in the state already."""
    routes = {"/": page("Home", "a", "b"), "/a": page("A"), "/b": page("B", "c"), "/c": page("C")}
    with serve(routes) as site:
        seed(tmp_path / "state", Source(url=site.url))
        yield site


def rebuild(tmp_path, **source):
    report = build_site(Source(**source), out=tmp_path / "out", state=tmp_path / "state")
    entries = map(json.loads, (tmp_path / "out" / "faq.jsonl").read_text().splitlines())
    return report, sorted({entry["title"] for entry in entries})


def test_a_failed_page_keeps_its_faq_and_so_do_those_behind_it(tmp_path, site):
    site.routes["/b"] = Reply(status=403)
    report, titles = rebuild(tmp_path, url=site.url)
    assert report.counts() == {"built": 0, "unchanged": 2, "skipped": 0, "failed": 1}
    assert (titles, report.kept) == (["A", "B", "C", "Home"], [f"{site.url}/b", f"{site.url}/c"])


def test_a_cut_run_removes_nothing_and_a_whole_one_what_is_gone(tmp_path, site):
    site.routes["/"] = page("Home", "a", "dead-link")
    site.routes["/a"] = page("A", head='<meta name="robots" content="noindex">')
    assert rebuild(tmp_path, url=site.url, max_pages=1)[1] == ["A", "B", "C", "Home"]
    report, titles = rebuild(tmp_path, url=site.url)
    assert (titles, len(report.removed)) == (["Home"], 3)
    assert len(list((tmp_path / "out").glob("*.md"))) == 1


def test_a_site_that_is_down_changes_nothing(tmp_path, site):
    rebuild(tmp_path, url=site.url)
    before = contents(tmp_path / "out"), contents(tmp_path / "state")
    site.routes["/"] = "<html><body><p>Back soon.</p></body></html>"
    with pytest.raises(AutoFaqError, match="the page has no prose"):
        rebuild(tmp_path, url=site.url)
    assert (contents(tmp_path / "out"), contents(tmp_path / "state")) == before


def test_sources_with_the_same_file_names_share_a_state(tmp_path):
    for name in ("One", "Two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "page.html").write_text(page(name))
        seed(tmp_path / "state", Source(paths=[tmp_path / name]))
    for name in ("One", "Two", "One"):
        report, titles = rebuild(tmp_path, paths=[tmp_path / name])
        assert (titles, report.pages[0].status) == ([name], "unchanged")


def test_an_article_without_entries_is_reported_with_its_note(tmp_path):
    file = tmp_path / "page.html"
    file.write_text(page("Short"))
    seed(tmp_path / "state", Source(paths=[file]), lambda *names: Faq(*names, (), "too short"))
    assert rebuild(tmp_path, paths=[file])[1] == []
    [reported] = json.loads((tmp_path / "out" / "report.json").read_text())["pages"]
    assert (reported["entries"], reported["file"], reported["note"]) == (0, "", "too short")
