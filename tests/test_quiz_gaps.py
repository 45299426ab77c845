"""Which terms of a sentence can be keys, with the real parser."""

import pytest

from autofaq.quiz import frames
from autofaq.quiz.facts import Fact, _described
from autofaq.quiz.gaps import Gap, gaps
from autofaq.quiz.item import parse_kinds
from autofaq.quiz.names import names
from autofaq.quiz.rivals import _could_replace
from autofaq.quiz.terms import Term, mentions
from autofaq_crawler.article import Section
from autofaq_crawler.markup import code, masked, plain
from tests.texts import passage


def found(nlp, text, title="The sea"):
    parse = nlp(masked(text))
    [each] = mentions([text], [parse], "", lambda word: False)
    return {
        plain(gap.key): gap for gap in gaps(Fact(passage(text, title=title), text, 1), parse, each)
    }


@pytest.mark.parametrize(
    ("text", "key", "frame"),
    [
        (
            "A seiche is a standing wave that forms in an enclosed body of water.",
            "seiche",
            "definition",
        ),
        ("The weakest tide of the lunar month is called a neap.", "neap", "naming"),
        ("In 1872 William Thomson built a machine that predicted the tides.", "1872", "event"),
        (
            "In 1872 William Thomson built a machine that predicted the tides.",
            "William Thomson",
            "deed",
        ),
        ("Sailors divide the daily tides of a coast into three types.", "three", "count"),
        (f"Use {code('ebb()')} to find the next low water at a given harbour.", "ebb()", "use"),
        (
            "Spring tides are higher because the Sun pulls in line.",
            "because the Sun pulls in line",
            "reason",
        ),
        (
            "The bay narrows sharply, and as a result its tides are very high.",
            "The bay narrows sharply",
            "reason",
        ),
    ],
)
def test_a_sentence_that_singles_out_a_key(nlp, text, key, frame):
    assert found(nlp, text)[key].frame == frame


@pytest.mark.parametrize(
    ("text", "term", "kind"),
    [
        (
            "Scientists such as Isaac Newton explained the tides by gravity.",
            "Isaac Newton",
            "person",
        ),
        (
            "Isaac Newton and Daniel Bernoulli explained the tides by gravity.",
            "Isaac Newton",
            "person",
        ),
        ("Isaac Newton did not explain the tides of narrow seas.", "Isaac Newton", "person"),
        ("By 1872 the machine had predicted the tides of many ports.", "1872", "year"),
        ("Sailors divide the tides of a coast into about three types.", "three", "count"),
        ("The harbour has three lighthouses on its outer wall.", "three", "count"),
        ("Isaac Newton chose not to explain the tides of narrow seas.", "Isaac Newton", "person"),
        ("A tidal wave in a river is sometimes called a bore.", "bore", "concept"),
    ],
)
def test_a_term_that_others_could_replace_is_no_key(nlp, text, term, kind):
    start = text.index(term)
    assert frames.frame(nlp(text).char_span(start, start + len(term)), kind) == ""


def test_a_key_in_the_title_or_elsewhere_in_the_sentence_is_given_away(nlp):
    text = "A seiche is a standing wave that forms in an enclosed body of water."
    assert "seiche" not in found(nlp, text, title="Seiches")
    assert "seiche" not in found(nlp, text.replace("water", "water prone to seiches"))
    text = "In 1864 the first tide gauges were built in Russia by officers of the {} navy."
    assert "Russia" in found(nlp, text.format("imperial"))
    assert "Russia" not in found(nlp, text.format("Russian"))


@pytest.mark.parametrize(
    ("text", "key", "rival", "can"),
    [
        ("The gauge was built in 1929 and was running by 1936.", "1929", "1920", True),
        ("The gauge was built in 1929 and was running by 1936.", "1929", "1940", False),
        ("Ships crowd the Dover Strait.", "Dover Strait", "Cook Strait", True),
        ("Ships crowd the Dover Strait.", "Dover Strait", "Dover Museum", False),
        ("The Dover Strait lies off Dover.", "Dover Strait", "Cook Strait", False),
    ],
)
def test_a_rival_that_the_wording_rules_out_is_not_used(text, key, rival, can):
    kind, start = "year" if key.isdigit() else "name", text.index(key)
    fact = Fact(passage(text, title="The sea"), text, 1)
    gap = Gap(fact, Term(key, kind, kind), start, start + len(key), "event")
    assert _could_replace(gap, Term(rival, kind, kind), 0.5) == can


def test_a_blank_does_not_tell_the_first_letter(nlp):
    gap = found(nlp, "A point in the ocean with no tidal range is called an amphidrome.")[
        "amphidrome"
    ]
    assert gap.blanked.endswith("is called a(n) _____.")


def test_a_surname_is_its_bearer_unless_two_share_it(nlp):
    texts = [
        "Isaac Newton wrote about the tides.",
        "Newton was born in England.",
        "George Darwin wrote about tides, and Charles Darwin wrote about reefs.",
    ]
    known = names(list(nlp.pipe(texts)))
    assert known["Newton"] == ("Isaac Newton", "person", "person")
    assert "George Darwin" in known and "Darwin" not in known


@pytest.mark.parametrize(
    ("name", "text", "stated"),
    [
        ("sea.Tide.ebb", "Returns the time.", "The ebb() method of Tide returns the time."),
        ("sea.ebb()", "Pass the time.", "The ebb() function is used to pass the time."),
        ("sea.ebb()", "If the sea is low, stop.", ""),
        ("sea.Tide", "Holds a time.", ""),
    ],
)
def test_an_api_entry_gets_its_subject(name, text, stated):
    assert plain(_described(Section(code(name), "", 3, (), code("x(port)")), text)) == stated


def test_kinds_as_people_type_them():
    assert parse_kinds(" Cloze, short,cloze,") == ("short", "cloze")
    for text in ("short,essay", ","):
        with pytest.raises(ValueError, match="is not one of short, cloze"):
            parse_kinds(text)
