"""Questions from tables and infoboxes."""

# ruff: noqa: F401, F811 (imported fixtures)

import csv
import io

import pytest

from autofaq import Settings
from autofaq.exports import export
from autofaq.faq import Faq
from autofaq.stored import open_stored
from autofaq.tabular.tables import table_entries
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markdown import extract_markdown
from autofaq_crawler.markup import plain
from tests.nights import files, snapshot
from tests.tabular import edit, entry, write

PROSE = "The oven is set up in one file, which it reads each time that it is turned on."
RISE = "Sets how many minutes the dough is left to rise."
ROWS = f"| `rise` | {RISE} | 40 |\n| `lamp` | The lamp. | on |"
GRID = (
    '<h2 id="options">Options</h2><table><tr><th>Name</th><th>Description</th></tr>'
    "<tr><td>rise</td><td>{}</td></tr><tr><td>lamp</td><td>The lamp.</td></tr></table>"
)


def asked(article, *entries):
    found = table_entries(article, Faq("", "", entries))
    return {plain(e.question): e.plain_answer() for e in found}


def markdown(heading="Options", columns="Name | Description | Default", rows=ROWS):
    table = f"| {columns} |\n|{'---|' * (columns.count('|') + 1)}\n{rows}"
    return extract_markdown(f"# Oven\n\n{PROSE}\n\n## {heading}\n\n{table}\n", "oven.md")


def wiki(body):
    page = f'<h1 id="firstHeading">Lemuria (country)</h1><div id="mw-content-text"><p>{PROSE}</p>'
    return extract_html(f"{page}{body}</div>", "https://example.org/Lemuria")


def test_a_described_row_is_answered_with_its_other_cells():
    assert asked(markdown()) == {"What does the rise option do?": f"rise: {RISE}\n\n- Default: 40"}


@pytest.mark.parametrize(
    ("heading", "column", "questions"),
    [
        ("Timer Settings", "Name", ["What does the rise timer setting do?"]),
        ("`bake()`", "Parameter", ["What is the rise parameter for in bake()?"]),
        ("Getting started", "Name", []),
        ("Getting started", "Option", []),
    ],
)
def test_a_question_says_what_the_row_is_or_is_not_asked(heading, column, questions):
    assert list(asked(markdown(heading, f"{column} | Description | Default"))) == questions


def test_a_measure_is_asked_for():
    article = markdown("Plans", "Plan | Monthly price", "| Baker | $9 |\n| Guild | Ask us |")
    assert asked(article) == {"What is the monthly price of the “Baker” plan?": "Monthly price: $9"}


@pytest.mark.parametrize(
    "change",
    [
        {"rows": ROWS.replace("Sets", "Same as above, but sets")},
        {"rows": ROWS.replace("`lamp`", "`rise`")},
        {"columns": "Name | Description | Notes"},
        {"columns": "Name | Description | Description"},
    ],
)
def test_a_row_that_does_not_stand_alone_is_passed_over(change):
    assert not asked(markdown(**change))


def test_a_row_that_the_faq_covers_is_passed_over():
    assert not asked(markdown(), entry("How do I set rise?"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<td>rise", '<td rowspan="2">rise'),
        ("<td>The lamp.</td>", ""),
        ("<td>The lamp.</td>", "<th>Light</th>"),
        ("<table>", '<table class="navbox">'),
        ("<table>", "<table hidden>"),
    ],
)
def test_only_a_plain_grid_in_the_article_is_read(old, new):
    assert wiki(GRID).tables[0].anchor == "options"
    assert not wiki(GRID.replace(old, new)).tables


def test_known_fields_of_the_leading_infobox_are_asked_for():
    box = (
        '<table class="infobox"><tr><th>Capital</th><td>Mu<sup>[1]</sup></td></tr>'
        '<tr><th>Official languages</th><td><ul><li><a href="/N">Naacal</a></li>'
        '<li><a href="/T">Tamil</a></li></ul></td></tr><tr><th>Motto</th><td>Sink</td></tr>'
        "<tr><th>Founded</th><td>Unknown</td></tr></table>"
    )
    assert asked(wiki(box)) == {
        "What is the capital of Lemuria?": "Capital: Mu",
        "Which languages are official in Lemuria?": "Official languages: Naacal; Tamil",
    }
    assert not asked(wiki(f"<h2>Neighbours</h2><p>{PROSE}</p>{box}"))


def test_tables_come_and_go_and_change_without_a_model(files):
    write(files, "A", GRID.format(RISE))
    files.build()
    before, _ = snapshot(files.out), files.written()

    (added,) = files.build(Settings(tables=True)).changes
    (item,) = (e for e in files.entries() if e.get("kind") == "table")
    assert (added.id, item["source"]) == (item["id"], "a.html#options")
    with open_stored(files.state) as stored:
        assert sum(e.kind == "table" for faq in stored.written() for e in faq.entries) == 1
        rows = csv.DictReader(io.StringIO(export(stored.published(), "csv").decode("utf-8-sig")))
    assert [row["id"] for row in rows if row["kind"]] == [item["id"]]
    assert not files.build(Settings(tables=True)).changes

    files.build()
    assert snapshot(files.out) == before
    write(files, "A", GRID.format(RISE.replace("minutes", "hours")))
    files.build(Settings(tables=True))
    (item,) = (e for e in files.entries() if e.get("kind") == "table")
    assert "hours" in item["answer"]
    assert item["id"] == added.id
    assert not files.written()

    files.build(Settings(tables=True), edits=edit(files, item, 'status = "hidden"'))
    assert len(files.entries()) == 12
