import pytest

from autofaq.models.reader import Reader
from autofaq_heuristics.qa_match import Answer, check
from autofaq_heuristics.verdict import Candidate

PASSAGE = "Bread rises because yeast gives off carbon dioxide. To slow it down, chill the dough."


def test_only_questions_that_the_passage_answers_pass(reader: Reader) -> None:
    questions = ["Why does bread rise?", "How do I slow the rise?", "Who invented the telescope?"]
    answers = reader.answer([(question, PASSAGE) for question in questions])
    why, how, who = check([Candidate(question, PASSAGE) for question in questions], answers)
    assert (why.passed, how.passed, why.reason) == (True, True, "the passage answers it")
    assert (who.passed, who.reason) == (False, "the passage does not answer it")
    assert 0 <= who.score < 0.5 < why.score <= 1


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        ("The Carbon Dioxide.", "the passage answers it"),
        ("off carbon dioxide", "the passage answers it"),
        ("yeast gives off carbon dioxide", "its answer is not the span it was written for"),
        ("yeast", "its answer is not the span it was written for"),
    ],
)
def test_the_answer_must_be_the_span(found: str, reason: str) -> None:
    candidate = Candidate("What does yeast give off?", PASSAGE, "carbon dioxide")
    [verdict] = check([candidate], [Answer(found, 0, len(found), 9.0)])
    assert (verdict.passed, verdict.reason) == (reason == "the passage answers it", reason)
