"""Edits applied to FAQs that stand for the choices of different models."""

import json
from dataclasses import replace

import pytest

from autofaq import edits
from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.passages import Passage, paragraphs
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code

URL = "https://example.org/docs/yeast.html"
RISING = [
    "Yeast turns the sugar in flour into gas.",
    "However, the gas needs a net of gluten to hold it.",
    "A warm dough doubles in 1.5 hours or so.",
    "A cold one can take the whole night to rise.",
]
HISTORY = [
    "Louis Pasteur studied fermentation in Lille.",
    "He showed that yeast is a living thing.",
    "Bakers could soon buy it in pressed cakes.",
]


def article(rising=RISING, history=HISTORY):
    parts = [("Rising", rising), ("History", history)]
    sections = (Section(h, h.lower(), 2, (Block("paragraph", " ".join(s)),)) for h, s in parts)
    return Article(URL, "Yeast", tuple(sections))


def chosen(source, *choices):
    """The FAQ of a model that picks these (section, start, stop, question)."""
    text = paragraphs(source)
    entries = (
        Passage(text[p], a, b).entry(q, 0.9 - n / 10) for n, (p, a, b, q) in enumerate(choices)
    )
    return Faq(source.url, source.title, tuple(entries))


FAQ = chosen(article(), (0, 0, 1, "Gas?"), (0, 1, 3, "Time?"), (1, 0, 2, "Who?"))
GAS, TIME, WHO = FAQ.entries


def id_of(entry):
    return edits.entry_id(URL, entry)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "edits.toml"


@pytest.fixture
def typed(path):
    def write(*tables):
        lines = (["[[entry]]", *(f"{k} = {json.dumps(v)}" for k, v in t.items())] for t in tables)
        path.write_text("\n\n".join(map("\n".join, lines)))
        return path

    return write


def applied(path, faq=FAQ, source=None, **how):
    return edits.apply(faq, edits.load(path), lambda: source or article(), **how)


def questions(result):
    return [entry.question for entry in result.faq.entries]


def test_reword_hide_and_pin_need_no_article_while_the_model_agrees(typed):
    path = typed(
        {"id": id_of(GAS), "question": "What does `yeast`\n make?"},
        {"id": id_of(TIME), "status": "hidden"},
        {"id": id_of(WHO), "original": "Who?", "pin": True},
    )
    result = edits.apply(FAQ, edits.load(path), lambda: pytest.fail("the article was read"))
    reworded = replace(GAS, question=f"What does {code('yeast')} make?", edited=True)
    assert result == edits.Applied(replace(FAQ, entries=(replace(WHO, pinned=True), reworded)))
    assert len(applied(path, keep_hidden=True).faq.entries) == 3


def test_no_edits_change_nothing():
    assert applied(None) == edits.Applied(FAQ)


def test_an_approved_entry_outlives_the_model_and_displaces_what_overlaps_it(path):
    edits.decide(path, URL, TIME, status="approved")
    other = chosen(article(), (1, 0, 1, "Where?"), (0, 2, 4, "Cold?"), (0, 0, 1, "Gas?"))
    result = applied(path, other)
    assert (questions(result), result.stale) == (["Where?", "Time?", "Gas?"], ())
    kept = result.faq.entries[1]
    assert (kept.id, kept.anchor, kept.edited, kept.position) == (TIME.id, "rising", False, 1)
    assert kept.plain_answer() == f"The gas needs a net of gluten to hold it. {RISING[2]}"
    assert questions(applied(path, chosen(article(), (0, 1, 3, "New words?")))) == ["Time?"]
    assert questions(applied(path, chosen(article()))) == ["Time?"]
    assert questions(applied(path, other, approved_only=True)) == ["Time?"]


def test_a_named_pronoun_stays_named(path):
    [_, history] = paragraphs(article())
    named = history.sentences[1].reworded("[Louis Pasteur] showed that yeast is a living thing.")
    entry = Passage(history, 1, 2, named).entry("Alive?", 0.5)
    edits.decide(path, URL, entry, status="approved")
    assert applied(path, chosen(article())).faq.entries[0].answer == entry.answer
    source = article(history=["Theodor Schwann worked in Berlin.", *HISTORY[1:]])
    assert applied(path, chosen(source), source).faq.entries[0].plain_answer() == HISTORY[1]


@pytest.mark.parametrize("run", [(1, 3), (0, 3), (1, 2), (2, 4), (0, 4)])
def test_a_hidden_passage_stays_hidden_in_any_run_of_its_sentences(typed, run):
    other = chosen(article(), (0, *run, "Again?"), (1, 0, 2, "Who?"))
    result = applied(typed({"id": id_of(TIME), "status": "hidden"}), other)
    assert (questions(result), result.stale) == (["Who?"], ())


def test_what_is_left_of_a_hidden_passage_stays_hidden(path):
    edits.decide(path, URL, TIME, status="hidden")
    source = article([*RISING[:2], "A warm dough soon doubles.", RISING[3]])
    result = applied(path, chosen(source, (0, 0, 1, "Gas?"), (0, 1, 3, "Time?")), source)
    assert (questions(result), len(result.stale)) == (["Gas?"], 1)


def test_a_hidden_entry_stays_hidden_when_a_word_of_it_is_corrected(path):
    edits.decide(path, URL, GAS, status="hidden")
    source = article(["Yeast turns the sugar in wet flour into gas.", *RISING[1:]])
    result = applied(path, chosen(source, (0, 0, 1, "Sugar?"), (0, 1, 3, "Time?")), source)
    assert (questions(result), len(result.stale)) == (["Time?"], 1)


def test_a_hidden_question_is_not_asked_of_another_passage(path):
    edits.decide(path, URL, GAS, status="hidden")
    other = chosen(article(), (0, 1, 2, "Gas?"), (1, 0, 2, "Who?"))
    assert questions(applied(path, other)) == ["Who?"]


def test_a_hidden_passage_stays_hidden_when_its_page_moves(typed):
    moved = replace(FAQ, url="https://example.org/guide/yeast.html")
    loaded = edits.load(typed({"id": id_of(TIME), "status": "hidden"}))
    assert questions(edits.apply(moved, loaded.among([moved.url]), article)) == ["Gas?", "Who?"]
    assert edits.apply(moved, loaded.among([URL, moved.url]), article).faq == moved
    assert [stale.edit for stale in edits.strays(loaded, [moved.url])] == [id_of(TIME)]
    assert edits.strays(loaded, [URL]) == []


@pytest.mark.parametrize("hours", ["two", "15", "-1.5"])
def test_an_outdated_answer_is_reported_and_not_published(path, hours):
    edits.decide(path, URL, TIME, question="How long?", answer="Ninety minutes.")
    [_, own, _] = applied(path).faq.entries
    assert (own.plain_answer(), own.quoted, own.id) == ("Ninety minutes.", False, TIME.id)

    source = article([s.replace("1.5", hours) for s in RISING])
    now = chosen(source, (0, 1, 3, "New?"))
    reason = "its passage has changed or is gone (line 1 of the edits file)"
    assert applied(path, now, source) == edits.Applied(
        now, (edits.Stale(id_of(TIME), URL, reason, 1),)
    )
    assert questions(applied(path, now, source, approved_only=True)) == []
    # Approving the new words does not bring back the old answer.
    edits.decide(path, URL, now.entries[0], status="approved")
    assert applied(path, now, source, approved_only=True).faq == now


def test_an_answer_that_skips_sentences_is_found_from_its_quote(path):
    [rising, _] = paragraphs(article())
    entry = Passage(replace(rising, sentences=rising.sentences[::2]), 0, 2).entry("Paper?", 1)
    edits.decide(path, URL, entry, status="approved")
    result = applied(path)
    assert questions(result) == ["Paper?", "Who?"]
    assert result.faq.entries[0].answer == entry.answer


@pytest.mark.parametrize(
    "quote",
    [
        "A cold one can take the whole night to rise.",
        "a COLD one\ncan take",
        "cold one[3] can",
        "Rising\n\nA cold one",
    ],
)
def test_an_added_quotation_is_the_sources_own_sentences(typed, quote):
    result = applied(typed({"page": URL, "question": "Cold?", "quote": quote}))
    added = result.faq.entries[-1]
    assert questions(result) == ["Gas?", "Time?", "Who?", "Cold?"]
    assert (added.plain_answer(), added.anchor, added.quoted) == (RISING[3], "rising", True)


@pytest.mark.parametrize(
    ("quote", "reason"),
    [
        ("A cold one can take the whole day", "not in the article"),
        ("old one can", "not in the article"),
        (f"{RISING[3]} {HISTORY[0]}", "not in the article"),
        ("yeast", "several places"),
    ],
)
def test_a_quotation_is_checked(typed, quote, reason):
    result = applied(typed({"page": URL, "question": "Cold?", "quote": quote, "answer": "Long."}))
    assert result.faq == FAQ
    assert reason in result.stale[0].reason


def test_added_entries_displace_the_same_passage_or_question(typed):
    path = typed(
        {"page": URL, "question": "Gluten?", "quote": "into gas. However, the gas"},
        {"page": URL, "question": "who?", "answer": "<b>Ask</b> us.", "pin": True},
    )
    result = applied(path)
    assert questions(result) == ["who?", "Gluten?"]
    own = result.faq.entries[0]
    assert (own.plain_answer(), own.quoted, own.edited) == ("<b>Ask</b> us.", False, True)

    edits.decide(path, URL, own, question="Who knows?")
    assert applied(path).faq.entries[0] == replace(own, question="Who knows?")
    edits.decide(path, URL, own, status="hidden")
    assert questions(applied(path)) == ["Gluten?", "Who?"]


@pytest.mark.parametrize(
    "id",
    [
        "{name}-{key}",
        " {name}-{key} ",
        "https://example.org/faq/{name}.html#q-{key}",
        "http://127.0.0.1:8000/{name}/?x=1#q-{key}",
        "file:///home/me/faq/{name}.html#{name}-q-{key}",
        "{name}.md#q-{key}",
        URL + "#q-{key}",
    ],
)
def test_an_entry_is_named_by_its_id_or_a_link(typed, id):
    path = typed({"id": id.format(name=page_name(URL), key=GAS.id), "status": "hidden"})
    assert questions(applied(path)) == ["Time?", "Who?"]


@pytest.mark.parametrize(
    ("page", "url"),
    [
        ("http://www.example.org/a/#top", "https://example.org/a/"),
        ("https://example.org/a", "https://example.org/a/"),
        ("/a/index.html", "https://example.org/a/"),
        ("https://example.org", "https://example.org/"),
        ("https://example.org/café au lait", "https://example.org/caf%C3%A9%20au%20lait"),
        ("./guide/my file.md", "guide/my%20file.md"),
        (f"https://example.org/faq/{page_name(URL)}.html", URL),
    ],
)
def test_a_page_is_named_in_any_spelling(typed, page, url):
    path = typed({"page": page, "question": "Mine?", "answer": "Yes."})
    assert questions(applied(path, Faq(url, "A", ()))) == ["Mine?"]
    assert questions(applied(path, Faq(url + "b", "A", ()))) == []
