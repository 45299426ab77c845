"""Which sentences give quiz items, and in what words, with the real models."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq.quiz.item import BLANK, KINDS, parse_kinds
from autofaq.quiz.making import make_quiz
from autofaq.quiz.models import QuizModels
from autofaq.quiz.rivals import rivals
from autofaq.quiz.study import study
from autofaq_crawler.article import Article, Block, Section
from autofaq_crawler.markup import code, plain
from tests.texts import article

WAVE = "the standing wave that forms when wind or an earthquake rocks an enclosed body of water"
SEICHE = f"A seiche is {WAVE}."
MENTION = f"We call {code('ebb()')} often. " * 2
VIEW = "argued that the rotation of the planet makes the oceans slosh in deep, narrow basins"


@pytest.fixture(scope="module")
def models():
    return QuizModels("cpu")


@pytest.fixture
def asked(models):
    def asked(kind, *blocks, **place):
        studied = study(article(*blocks, **{"title": "The sea"} | place), 12, models)
        items = make_quiz(studied, [kind], 12, models).items
        return [(plain(item.prompt), plain(item.answer)) for item in items]

    return asked


@pytest.mark.parametrize(
    "text",
    [
        SEICHE,
        f"A seiche (from Swiss French) is {WAVE}; lakes have many.",
        f"However, a seiche, also called a slosh, is {WAVE}, although few notice one.",
        f"{WAVE.capitalize()} is called a seiche.",
    ],
)
def test_a_definition_is_asked_without_its_asides(asked, text):
    assert asked("short", text) == [(f"What is the term for {WAVE}?", "seiche")]


@pytest.mark.parametrize(
    "text",
    [
        "A seiche is an important hazard that worries the masters of many small lake harbours.",
        "A seiche is an example of the waves that form in an enclosed body of water.",
        "A seiche is a wave that forms in these enclosed bodies of shallow water.",
        "A seiche might be a standing wave that forms in an enclosed body of water.",
        "A seiche is a wave that sloshes.",
        "Seiches are higher in enclosed bodies of shallow water than on open coasts.",
        "The result is a standing wave that forms in an enclosed body of water.",
        "Newton's account holds that the pull of the Moon raises two bulges of water.",
        "Sand is a material that covers beaches, deserts and river beds around the world.",
    ],
)
def test_a_remark_is_no_definition(asked, text):
    assert asked("short", text) == []


def test_a_description_that_other_things_fit_is_not_typed(asked):
    text = "Serotonin is a hormone that regulates mood and sleep."
    assert asked("cloze", text) == asked("short", text) == []


def test_a_term_is_defined_where_it_comes_up(asked):
    assert asked("short", "We saw a seiche. " * 5, SEICHE) == []


def test_a_key_that_the_title_gives_away_is_asked_the_other_way_round(asked):
    assert asked("cloze", SEICHE, title="Seiches") == []
    assert asked("short", SEICHE, title="Seiches") == [("What is a seiche?", WAVE.capitalize())]


def test_a_blank_does_not_tell_the_first_letter(asked):
    said = "A region of the ocean where the tidal range is almost zero is called"
    assert asked("cloze", f"{said} an amphidrome.") == [(f"{said} a(n) {BLANK}.", "amphidrome")]


def test_a_key_is_not_typed_if_the_article_says_the_same_of_another(asked):
    assert asked("cloze", SEICHE, SEICHE.replace("seiche", "clapotis")) == []


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Return the hour of the next low water at a port.", "returns the hour of the next low"),
        ("Find and print the hour of the next low water.", "is used to find and print the hour"),
    ],
)
def test_an_api_entry_gets_its_subject(asked, text, stated):
    entry = {"heading": code("sea.Tide.ebb"), "term": code("ebb(port)")}
    [(prompt, answer)] = asked("short", text, MENTION, **entry)
    assert prompt.startswith(f"Which method of Tide {stated}") and answer == "ebb()"


def test_a_name_that_spells_out_its_job_is_no_key(asked):
    entry = {"heading": code("sea.lowwater"), "term": code("lowwater(port)")}
    text = "Return the hour of the next low water at a port."
    assert asked("short", text, MENTION.replace("ebb", "lowwater"), **entry) == []


def test_the_span_writer_asks_for_a_year(asked):
    founded = "The Tidal Institute was founded in 1919."
    assert asked("short", founded, title="Tidal Institute") == [
        ("In what year was the Tidal Institute founded?", "1919")
    ]


def test_only_a_figure_of_the_article_is_asked_about(models):
    def keys(mentions):
        text = "The tides puzzled Marin Mersenne. " * mentions, f"Mersenne {VIEW}."
        return [card.key for card in study(article(*text), 12, models).best]

    assert (keys(1), keys(8)) == ([], ["Marin Mersenne"])


def test_a_person_has_one_name_without_a_title(models):
    text = (
        "Quoting Professor Arthur Doodson, we see that Doodson says so.",
        "Here George Darwin writes of tides, and Charles Darwin writes of reefs.",
        "We know that the Admiralty says little, and that Microsoft says much.",
    )
    people = study(article(*text), 12, models).people
    assert people == {"Doodson": "Arthur Doodson"}


def test_rivals_are_of_the_keys_kind_and_no_other_name_for_it(models):
    text = (
        "A neap tide is a weak flow that comes when the Sun and the Moon pull at right angles.",
        "We saw a spring tide, and a king tide, and a quadrature tide, and a harbour wall. " * 2,
        "Sailors speak of a neap tide or quadrature tide.",
    )
    studied = study(article(*text), 12, models)
    assert sorted(rivals(studied.best[0], studied, models.embedder)) == ["king tide", "spring tide"]


def test_the_headings_beside_a_section_are_its_rivals(models):
    said = {
        "Barrages": "trap the rising water behind a dam and release it through turbines at ebb",
        "Lagoons": "enclose a stretch of coast with a circular wall",
        "Turbines": "stand on the sea bed in fast currents",
    }
    sections = tuple(
        Section(name, "", 2, (Block("paragraph", f"{name} {text}. We like {name.lower()}."),))
        for name, text in said.items()
    )
    studied = study(Article("page", "Tidal power", sections), 12, models)
    # The statement itself names turbines.
    assert rivals(studied.best[0], studied, models.embedder) == ["lagoons"]


PIECES = (
    "A |The |seiche|monism|Newton| is | are |called |a wave that | holds that |According to "
    f"| because |, |: |.|-|“|”|(|)| |'s|{code('ebb()')}| function | returns | was founded in 1919"
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=12).map("".join))
def test_any_text_gives_only_items_with_evidence_from_it(models, text):
    studied = study(article(f"{text}.", f"A seiche is {text}."), 12, models)
    for item in make_quiz(studied, KINDS, 12, models).items:
        assert item.evidence in f"{text}. A seiche is {text}."


def test_kinds_as_people_type_them():
    assert parse_kinds(" Cloze, short,cloze,") == ("short", "cloze")
    for text in ("short,essay", ","):
        with pytest.raises(ValueError, match="is not one of short, cloze"):
            parse_kinds(text)
