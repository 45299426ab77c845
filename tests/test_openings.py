import pytest

from autofaq.openings import openings
from tests.texts import paragraph


def last_opening(text, nlp):
    return openings([paragraph(text)], nlp)[0][-1].text


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("However, tides vary.", "Tides vary."),
        ("But, of course, tides vary.", "Tides vary."),
        ("Thus, pH falls.", "pH falls."),
        ("Still, sparkling and tap water differ.", None),
        ("Neap tide: Neap tide is weak.", "Neap tide is weak."),
        ("Note: Notes differ.", None),
        ("AND gates are simple.", None),
        ("Thus begins the flood.", None),
        ("Hence its name.", None),
        ("However small, tides matter.", None),
        ("So many tides are small.", None),
        ("But for the Moon, tides would be small.", None),
        ("Thus far nobody knows.", None),
        ("Thus understood, a tide is a wave.", None),
        ("First, second and third tides differ.", None),
    ],
)
def test_only_a_mere_connective_is_dropped(text, wanted, nlp):
    assert last_opening(text, nlp) == (wanted or text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Isaac Newton studied tides. He blamed gravity.", "[Isaac Newton] blamed gravity."),
        (
            "Mary Somerville wrote books. Her prose was clear.",
            "[Mary Somerville’s] prose was clear.",
        ),
        ("Isaac Newton studied tides. He blamed gravity. But he erred.", "[Isaac Newton] erred."),
        ("Isaac Newton wrote to Halley. He was ill.", "He was ill."),
        ("Isaac Newton and Halley met. He was ill.", "He was ill."),
        ("Isaac Newton admired his teacher. He was kind.", "He was kind."),
        ("Isaac Newton studied tides. He disliked Newton.", "He disliked Newton."),
        ("Isaac Newton studied tides. He who waits wins.", "He who waits wins."),
        ("Isaac Newton hired an engineer. He was young.", "He was young."),
        ("Isaac Newton studied tides. He wrote. She read.", "She read."),
        ("Mark Tide sold well. He loved the tide.", "He loved the tide."),
        ("A sailor studied tides. He drowned.", "He drowned."),
    ],
)
def test_a_pronoun_is_named_only_beyond_doubt(text, wanted, nlp):
    assert last_opening(text, nlp) == wanted
