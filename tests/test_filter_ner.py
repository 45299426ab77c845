import pytest
from spacy.language import Language

from autofaq_heuristics.ner import check, key_terms

TERMS = key_terms(
    "The Problem of Evil",
    ["Free Will Defences", "Examples"],
    ["The main problem with theodicies is natural suffering."] * 50 + ["A zebra is an example."],
    ["os.getcwd()"],
)


@pytest.mark.parametrize(
    "question",
    ["What is evil?", "Does the defence work?", "What is a theodicy?", "What does getcwd return?"],
)
def test_a_key_term_passes_in_any_case_or_number(nlp: Language, question: str) -> None:
    [verdict] = check([nlp(question)], TERMS)
    assert (verdict.passed, verdict.reason) == (True, "it names a key term")


@pytest.mark.parametrize(
    "question", ["What is the main problem?", "What is an example?", "What is a zebra?"]
)
def test_generic_and_passing_words_fail(nlp: Language, question: str) -> None:
    [verdict] = check([nlp(question)], TERMS)
    assert (verdict.passed, verdict.reason) == (False, "it names no entity or key term")


def test_a_phrase_scores_above_a_word(nlp: Language) -> None:
    word, phrase = check([nlp("What is suffering?"), nlp("What is natural suffering?")], TERMS)
    assert 0 < word.score < phrase.score <= 1


def test_a_short_article_need_not_repeat_a_term() -> None:
    assert "zebra" in key_terms("Animals", [], ["Zebras graze."])


def test_a_generic_word_counts_where_it_is_the_subject(nlp: Language) -> None:
    assert check([nlp("What is time?")], key_terms("Time (physics)", [], []))[0].passed


def test_without_terms_only_names_count(nlp: Language) -> None:
    questions = ["Why did France go to war?", "What is evil?", "What two things happened in 1781?"]
    assert [(v.passed, v.reason) for v in check(list(nlp.pipe(questions)))] == [
        (True, "it names France"),
        (False, "it names no entity"),
        (False, "it names no entity"),
    ]


def test_a_doctrine_is_a_term_though_named_once() -> None:
    terms = key_terms("Tides", [], ["Waves rise."] * 200 + ["Neptunism is a rival."])
    assert "neptunism" in terms
    assert "rival" not in terms


def test_what_is_vague_in_an_essay_may_be_a_term_in_a_manual() -> None:
    terms = key_terms("Ordering", [], ["Sort a list by a key function, step by step."] * 2)
    assert {"sort", "list", "key function"} <= terms
    assert not {"key", "step"} & terms


@pytest.mark.parametrize("title", ["Common Good", "The Common Good", "A Common Good (ethics)"])
def test_a_title_of_generic_words_is_a_term_with_or_without_its_article(title, nlp):
    questions = list(nlp.pipe(["What is the common good?", "What is good?"]))
    verdicts = check(questions, key_terms(title, [], ["Tides rise."]))
    assert [verdict.passed for verdict in verdicts] == [True, False]
