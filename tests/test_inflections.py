import pytest

from autofaq_heuristics.inflections import singular, stem


@pytest.mark.parametrize("forms", ["tide tides", "class classes", "theory theories", "box boxes"])
def test_a_noun_and_its_plural(forms):
    assert len(set(map(singular, forms.split()))) == 1


@pytest.mark.parametrize(
    "forms", ["use uses used using", "study studies studied studying", "pass passes passed"]
)
def test_the_forms_of_a_verb(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_other_words_stay_apart():
    words = ["nation", "nationalism", "thing", "the", "ring", "red", "status", "state"]
    assert len(set(map(stem, words))) == len(words)
    assert singular("building") != singular("build")
