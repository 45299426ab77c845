# ruff: noqa: F401, F811 (imported fixtures)

import csv
import io
import re
from dataclasses import replace

import pytest

from autofaq import Publishing, Settings
from autofaq.exports import export
from autofaq.faq import Entry, Faq, Piece
from autofaq.follow_ups import MOST_FOLLOW_UPS, nested
from autofaq.passages import text_key
from autofaq.render.layout import sections
from autofaq.render.paths import page_path
from autofaq.render.site import render_site
from autofaq.stored import open_stored
from autofaq_crawler.article import Block
from tests.nights import files, snapshot
from tests.tabular import edit


def entry(question, position, answer="", **fields):
    pieces = (Piece(Block("paragraph", answer or f"Here is the answer to “{question}”")),)
    return replace(Entry(text_key(question), question, pieces, "", "", 0.8, position), **fields)


def page(*entries):
    return nested(Faq("https://example.org/tide", "Tide", entries))


def tree(*entries):
    questions = {e.id: e.question for e in entries}
    return {e.question: questions[e.parent] for e in page(*entries).entries if e.parent}


OPENING = entry("What is a tide?", 0, "A tide is a rise of the sea, and is read on a gauge.")
BORE = entry("What is a bore?", 100, "A bore is a wave that is followed by whelps.")
SURF = entry("Where can I surf a bore?", 130)


@pytest.mark.parametrize(
    ("general", "specific"),
    [
        (BORE, SURF),
        (BORE, entry("What are whelps?", 104)),
        (entry("What did Newton think about tides?", 100), entry("Why did Newton err?", 105)),
        (entry("What are the kinds of gauges?", 100), entry("How does a float gauge work?", 120)),
        (OPENING, entry("What is a gauge?", 300)),
        (OPENING, entry("What causes tides?", 300)),
    ],
)
def test_a_question_that_narrows_another_goes_under_it(general, specific):
    assert tree(specific, general) == {specific.question: general.question}


@pytest.mark.parametrize(
    ("general", "other"),
    [
        (BORE, replace(SURF, position=90)),
        (BORE, replace(SURF, position=400)),
        (BORE, replace(SURF, part="Sport")),
        (BORE, replace(SURF, score=0.56)),
        (BORE, replace(SURF, pinned=True)),
        (BORE, replace(SURF, kind="table")),
        (BORE, entry("What does a bore mean?", 104)),
        (BORE, entry("What is a seiche?", 104)),
        (OPENING, entry("What do tides involve?", 9)),
        (OPENING, entry("How did Bede explain tides?", 9)),
        (OPENING, entry("Does the sea rise with the tide?", 9)),
        (OPENING, entry("Why do tides flood low salt marshes in autumn?", 9)),
        (OPENING, entry("What causes tides?", 9, "These forces cause tides.")),
        (OPENING, entry("What causes tides?", 9, "Sailors have long wondered.")),
        (OPENING, entry("What is a neap tide?", 9, "A neap tide helps fishermen.")),
    ],
)
def test_a_question_that_is_no_sound_next_step_stays_where_it_is(general, other):
    assert not tree(general, other)


def test_a_person_is_followed_up_by_surname():
    life, ethics = entry("Who was David Hume?", 0), entry("What was Hume's view of miracles?", 90)
    faq = nested(Faq("https://example.org/hume", "David Hume", (life, ethics)))
    assert [e.parent for e in faq.entries] == ["", life.id]


def test_the_tree_has_two_levels_and_short_branches():
    early = replace(BORE, position=5, question="What is a tide bore?")
    verbs = "cause", "stop", "slow", "raise", "bend"
    narrow = [entry(f"What can {verb} a tide bore?", 6 + n) for n, verb in enumerate(verbs)]
    found = tree(OPENING, early, *narrow)
    assert list(found.values()).count(early.question) == MOST_FOLLOW_UPS
    assert found.keys().isdisjoint(found.values())


@pytest.mark.parametrize("order", ["rank", "section"])
def test_a_follow_up_is_shown_after_its_parent_and_keeps_its_rank(order):
    between = entry("Who owns the shore?", 110)
    faq = page(SURF, BORE, between)
    assert [e.id for e in faq.entries] == [SURF.id, BORE.id, between.id]
    ((_, shown),) = sections(faq, order)
    assert [e.id for e in shown] == [BORE.id, SURF.id, between.id]


@pytest.mark.parametrize(
    "format", ["html", "markdown", "fragment", "mkdocs", "hugo", "jekyll", "docusaurus", "sphinx"]
)
def test_every_format_sets_a_follow_up_one_level_down(format):
    faq = page(BORE, SURF)
    text = dict(render_site([faq], Publishing(formats=(format,))))[page_path(faq.url, format)]
    levels = [
        int(tag) if tag else len(hashes)
        for tag, hashes in re.findall(r"(?m)^(?:<h(\d)[^>]*>|(#+) )Wh.* a bore", text.decode())
    ]
    assert len(levels) == 2
    assert levels[1] == levels[0] + 1


def test_follow_ups_come_and_go_without_a_model_and_follow_the_edits(files):
    files.build()
    before, _ = snapshot(files.out), files.written()
    general, specific = files.entries()[:2]
    edit(files, general, 'question = "What is a bore?"')
    edits = edit(files, specific, 'question = "Where can I surf a bore?"')

    files.build(Settings(follow_ups=True), edits=edits)
    parents = {e["id"]: e["parent"] for e in files.entries() if "parent" in e}
    assert parents == {specific["id"]: general["id"]}
    with open_stored(files.state) as stored:
        rows = csv.DictReader(io.StringIO(export(stored.published(), "csv").decode("utf-8-sig")))
    assert {row["id"]: row["parent"] for row in rows if row["parent"]} == parents

    edits.write_text(edits.read_text().replace('question = "What is a bore?"', 'status = "hidden"'))
    files.build(Settings(follow_ups=True), edits=edits)
    assert "parent" not in next(e for e in files.entries() if e["id"] == specific["id"])

    edits.write_text("")
    files.build()
    assert snapshot(files.out) == before
    assert not files.written()
