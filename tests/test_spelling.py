import pytest

from autofaq import spelling
from autofaq_crawler.markup import code
from tests.texts import passage

SOURCE = passage(
    f"Łukasiewicz and Poincaré used {code('tide.high_water()')} to {code('open')} locks."
)
COMMON = {"what", "how", "did", "do", "does", "i", "think", "about", "a", "use", "mean"}


def test_accents_and_code_marks_come_back_from_the_source():
    question = "How did Lukasiewicz open Poincare's high_water()?"
    wanted = f"How did Łukasiewicz open Poincaré's {code('high_water()')}?"
    assert spelling.restore(question, SOURCE) == wanted


def test_code_gets_back_the_characters_that_the_model_lacks():
    source = passage(f"The {code('{% tide %}')} tag shows a table.")
    assert spelling.restore("What is % tide % for?", source) == f"What is {code('{% tide %}')} for?"


def test_plain_words_are_not_taken_for_such_code():
    assert spelling.restore("Why 1 or 10?", passage(f"Use {code('^1')}.")) == "Why 1 or 10?"


def test_a_capital_goes_where_neither_the_article_nor_the_passage_has_it():
    whole = passage("Big tides fill a bay, a deep bay, a long bay, a red bay, the Bay, in Canada.")
    lower = spelling.usual_case([whole.paragraph])
    question = "Do Tides reach the Bay in Canada?"
    fixed = spelling.without_false_capitals(question, whole, lower)
    assert fixed == "Do tides reach the Bay in Canada?"


@pytest.mark.parametrize(
    ("question", "unknown"),
    [
        ("What did Poincaré think about tides?", None),
        ("How do I open a lock?", None),
        ("What did Poincarre think about tides?", "Poincarre"),
        ("What did Henri Poincaré think about tides?", "Henri"),
        ("What does lockism mean?", "lockism"),
        ("What does water_high() do?", "water_high()"),
        ("What does tide.high_water() do?", None),
        ("What does tide() do?", "tide()"),
        ("What does ide.high_water do?", "ide.high_water"),
        ("What does 1905 mean?", "1905"),
    ],
)
def test_names_and_terms_must_be_the_sources(question, unknown):
    verdict = spelling.check(question, SOURCE, COMMON.__contains__)
    assert verdict.passed == (unknown is None)
    assert unknown is None or verdict.reason == f"“{unknown}” is not in the source"


@pytest.mark.parametrize("name", ["--keep-base", "object_hook", "tide.turn()"])
def test_what_can_only_be_code_is_marked_though_the_source_does_not(name):
    source = passage(f"Use {name} for it.")
    assert spelling.restore(f"What is {name}?", source) == f"What is {code(name)}?"


def test_a_capital_stays_where_it_opens_a_name():
    whole = passage("Go to sea, to bed, to work, to town to read To Catch a Tide by the Moon.")
    usual = spelling.usual_case([whole.paragraph]) | {"the"}
    question = "What does To Catch a Tide say To sailors on The Moon?"
    wanted = "What does To Catch a Tide say to sailors on the Moon?"
    assert spelling.without_false_capitals(question, passage("Tides rise."), usual) == wanted


@pytest.mark.parametrize(("written", "wanted"), [("Ebb()", "ebb()"), ("sea.ebb(None)",) * 2])
def test_a_call_is_marked_whole_and_in_the_case_of_the_source(written, wanted):
    source = passage(f"Call {code('sea.ebb(None)')} at noon.")
    assert spelling.restore(f"What does {written} do?", source) == f"What does {code(wanted)} do?"
