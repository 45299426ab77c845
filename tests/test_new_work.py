"""A build redoes what a change affects, and nothing else."""

# ruff: noqa: F401, F811 (imported fixtures)
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from autofaq import AutoFaqError, Progress, Settings, UsageError, edits
from autofaq.build import faqs_of
from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render import site as rendering
from autofaq.source import Source, read_pages
from autofaq.stored import open_stored
from tests.nights import article, files, first_night, snapshot, web
from tests.servers import Reply


def tally(report):
    return dict(Counter(change.change for change in report.changes))


def test_an_unchanged_rebuild_renders_nothing_yet_mends_a_file(files, monkeypatch):
    assert tally(files.build()) == {"added": 12}
    before, _ = snapshot(files.out), files.written()
    times = {name: (files.out / name).stat().st_mtime_ns for name in before}
    with monkeypatch.context() as patch:
        patch.delattr(rendering, "render_site")
        report = files.build()
    assert (report.counts()["unchanged"], report.changes, files.written()) == (3, [], [])
    assert times == {name: (files.out / name).stat().st_mtime_ns for name in before}
    for harm in (lambda file: file.unlink(), lambda file: file.write_text("")):
        harm(files.out / report.pages[0].file)
        files.build()
        assert (snapshot(files.out), files.written()) == (before, [])


def test_one_changed_paragraph_leaves_the_other_entries_alone(files):
    files.build()
    before, _ = {entry["id"]: entry["question"] for entry in files.entries()}, files.written()
    files.write("A", facts=("one", "deux", "three", "four", "five"))
    (files.docs / "b.html").write_text(article("B", "a-new-link"))
    report = files.build()
    after = {entry["id"]: entry["question"] for entry in files.entries()}
    assert (files.written(), tally(report)) == (["A"], {"added": 2, "removed": 1})
    assert len(before.items() & after.items()) == 11
    assert {change.id for change in report.changes} == before.keys() ^ after.keys()


def test_settings_redo_only_what_they_affect(files):
    files.write("Long", facts=range(9))
    files.build(Settings(questions=5))
    first, _ = snapshot(files.out), files.written()
    assert (files.build(Settings(questions=2)).entries, files.written()) == (8, [])
    files.build(Settings(questions=2), Publishing(formats=("fragment",)), workers=2)
    files.build(Settings(questions=5))
    assert (snapshot(files.out), files.written()) == (first, [])
    assert (tally(files.build(Settings(questions=7))), files.written()) == ({"added": 2}, ["Long"])
    report = files.build(Settings(questions=7, writer="other"))
    assert (tally(report), files.written()) == ({"changed": 19}, ["A", "B", "C", "Long"])


def test_a_page_or_a_whole_source_that_moves_needs_no_model(files):
    files.build(source={"paths": [files.docs / "a.html"]})
    files.build(source={"paths": sorted(files.docs.iterdir())})
    assert files.written() == ["A", "B", "C"]
    (files.docs / "a.html").rename(files.docs / "z.html")
    assert files.build().removed == ["a.html"]
    moved = shutil.move(files.docs, files.folder / "elsewhere")
    files.build(source={"paths": [moved], "source_url": "https://example.org/"})
    assert files.written() == []
    assert {e["url"] for e in files.entries()} == {f"https://example.org/{n}.html" for n in "bcz"}


@pytest.mark.parametrize("name", ["a.html", "deep/d.html"])
def test_building_one_file_of_a_folder_keeps_the_others(files, name):
    (files.docs / "deep").mkdir()
    (files.docs / "deep/d.html").write_text(article("D"))
    files.build()
    files.written()
    files.write("B", facts=("five", "six", "seven", "eight"))
    for title in ("New", "Newer"):
        (files.docs / name).write_text(article(title))
        report = files.build(source={"paths": [files.docs / name]})
        assert ([page.url for page in report.pages], files.written()) == ([name], [title])
        assert (len(report.kept), report.removed, len(files.titles())) == (3, [], 4)
    (files.docs / "c.html").unlink()
    assert (files.build().removed, files.written()) == (["c.html"], ["B"])


def test_the_edits_file_is_remembered_when_the_source_moves(files):
    files.build()
    hidden = files.entries()[0]["id"]
    (edits := files.folder / "edits.toml").write_text(f'[[entry]]\nid="{hidden}"\nstatus="hidden"')
    files.build(edits=edits)
    files.docs = files.docs.rename(files.folder / "moved")
    files.build()
    assert [hidden == entry["id"] for entry in files.entries()] == [False] * 11


def test_a_304_costs_nothing_and_still_allows_new_settings(web):
    def conditional(path):
        known = web.site.headers[-1]["If-None-Match"] == '"1"'
        statuses.append(304 if known else 200)
        return Reply("" if known else article("B", "c"), statuses[-1], {"ETag": '"1"'})

    statuses = []
    web.site.routes["/b"] = conditional
    assert (web.build().counts()["unchanged"], web.written()) == (4, [])
    web.build(Settings(writer="other"))
    assert (statuses, web.written()) == ([200, 304], ["A", "B", "C", "Home"])


def test_a_changed_page_that_fails_is_tried_again(files):
    files.build()
    (files.docs / "a.html").write_text(article("Raises"))
    for _ in range(2):
        files.written()
        assert (files.build().kept, files.written()) == (["a.html"], ["Raises"])
    assert files.titles() == ["A", "B", "C"]


def test_sources_with_the_same_file_names_share_a_state(files):
    other = files.folder / "other"
    other.mkdir()
    (other / "a.html").write_text(article("Other"))
    for _ in range(2):
        files.build()
        assert files.titles() == ["A", "B", "C"]
        files.build(source={"paths": [other], "max_pages": 1})
        assert files.titles() == ["Other"]
    assert files.written() == ["A", "B", "C", "Other"]


def test_a_name_does_not_depend_on_the_link_that_was_met_first():
    same = ["http://a.org/x/?b=1&a=%7e", "https://www.a.org/x/index.html?a=~&b=1"]
    assert len(set(map(page_name, same))) == 1
    different = ["x/index.html", "x/index.htm", "x/index.md", "x.html", "X.html", "x%2520", "x%20"]
    assert len(set(map(page_name, different))) == len(different)


def test_faqs_of_articles_in_hand_are_cached_and_not_published(files):
    articles = list(read_pages(Source(paths=[files.docs])))
    first = faqs_of(articles, state=files.state)
    assert faqs_of(articles[:2], state=files.state) == first[:2]
    assert (files.written(), files.out.exists()) == (["A", "B", "C"], False)


def test_stored_gives_the_last_build_even_while_another_runs(files):
    with pytest.raises(AutoFaqError, match="There is no build"), open_stored(files.state):
        pass
    seen = []

    class Reader(Progress):
        def finished(self, page):
            with open_stored(files.state) as stored:
                seen.append(stored.article(page.url).title)

    files.build(Settings(questions=2), progress=Reader())
    with open_stored(files.state) as stored:
        files.write("D")
        files.build(Settings(questions=2), approved_only=True)
        assert [len(faq.entries) for faq in stored.published()] == [2, 2, 2]
    with open_stored(files.state) as stored:
        assert [len(faq.entries) for faq in stored.published()] == [0, 0, 0, 0]
        assert [stored.faq(f"{name}.html") for name in "abcd"] == list(stored.written())
        assert (stored.source.paths, stored.settings.questions) == ([str(files.docs)], 2)
        assert (stored.out, stored.publishing) == (files.out, Publishing())
    assert sorted(seen) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 2", "a newer AutoFAQ"), ("UPDATE pages SET faq = '{}'", "is damaged")],
)
def test_a_state_that_cannot_be_read(files, statement, message):
    files.build()
    before = snapshot(files.out)
    with closing(sqlite3.connect(files.state / "state.sqlite")) as database, database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
        database.execute(statement)
    with pytest.raises(AutoFaqError, match=message):
        files.build()
    assert snapshot(files.out) == before


def test_the_published_report_keeps_secrets_and_edits_are_not_forgotten(files):
    files.write("Raises")
    files.build()
    file = files.folder / "edits.toml"
    with open_stored(files.state) as stored:
        hidden, reworded = stored.faq("a.html").entries[:2]
    edits.decide(file, "a.html", hidden, status="hidden")
    edits.decide(file, "a.html", reworded, question="An unpublished idea?")
    file.write_text(
        file.read_text()
        + '\n[[entry]]\npage = "gone.html"\nquestion = "A draft?"\nanswer = "Yes."\n'
    )
    files.write("A", facts=("one", "deux", "three", "four"))
    assert len(files.build(edits=file).stale_edits) == 2
    public, own = ((folder / "report.json").read_text() for folder in (files.out, files.state))
    for secret in (hidden.question, "A draft?", "gone.html", str(files.folder)):
        assert (secret in own, secret in public) == (True, False)
    assert json.loads(public)["counts"] == json.loads(own)["counts"]

    assert files.build().changes == []
    (files.docs / "raises.html").unlink()
    with pytest.raises(AutoFaqError, match="2 stale edits"):
        files.build(strict=True)
    file.unlink()
    with pytest.raises(UsageError, match=r"edits\.toml"):
        files.build()
