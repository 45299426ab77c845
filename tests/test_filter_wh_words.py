import pytest
from spacy.language import Language

from autofaq_heuristics.wh_words import check


@pytest.mark.parametrize(
    "question",
    [
        "What is dualism and why does it matter?",
        "Who did what?",
        "Who gave what to whom?",
        "When and where was Kant born?",
        "Is the soul immortal, and if so, why?",
        "What is a socket, and for what is it used?",
        "What is pickle, and is it safe?",
        "What is pickle? Is it safe?",
    ],
)
def test_two_questions_in_one_fail(nlp: Language, question: str) -> None:
    [verdict] = check([nlp(question)])
    assert (verdict.passed, verdict.reason) == (False, "it asks two things")


@pytest.mark.parametrize(
    "question",
    [
        "What happens when a thread dies?",
        "Why do people who lie feel guilt?",
        "How do I find out which module failed?",
        "What is the difference between what is said and what is meant?",
    ],
)
def test_a_subordinate_wh_word_fails_only_the_strict_check(nlp: Language, question: str) -> None:
    [usual], [strict] = check([nlp(question)]), check([nlp(question)], strict=True)
    assert (usual.passed, usual.reason) == (True, "it asks one thing")
    assert (strict.passed, strict.reason) == (False, "it has more than one wh-word")


def test_one_wh_word_or_none_passes_the_strict_check(nlp: Language) -> None:
    questions = ["What does the WHO do?", "Are mind and body distinct?"]
    assert [v.score for v in check(list(nlp.pipe(questions)), strict=True)] == [1, 1]
