import pytest
from spacy.language import Language

from autofaq_heuristics import grammar, standalone, wh_words
from eval import corpus

GOOD = [
    "What does os.getcwd() return?",
    "What causes tides?",
    "Why use a virtual environment?",
    "According to Hume, is reason the slave of the passions?",
    "What is the soul made of?",
    "What is setuptools?",
    "How did Greek thought influence later science?",
    "Is an hour a unit of time?",
    "What is the difference between mind and mind reading?",
    "Why shouldn't I change the users' passwords?",
    "How do Kant and Hume differ?",
    "What does the dataclasses module do?",
    "What is cultural studies concerned with?",
    "Who were the Big Four at the conference?",
    "How many people in the world have no religion?",
    "What kind of trees are on the mountain?",
]
BAD = {
    "it is not a question": ["Kant rejected the argument.", "The soul is immortal?", "", "?"],
    "it has no verb": ["What about the soul?", "What does the soul?"],
    "it lacks an auxiliary before its subject": [
        "Why Kant rejected the argument?",
        "What Kant said about lying?",
        "How it is used?",
    ],
    "its subject and verb disagree": [
        "What is the causes of the war?",
        "How does Marx and Engels define a class?",
        "How does they work?",
        "What are the purpose of a capacitor?",
        "What role does domes play in Islamic architecture?",
        "How has Hegel's lectures been received?",
        "What was Ockham's teachings?",
        "What versions of Python is supported by Flask?",
        "Where do the Saharan cheetah live?",
    ],
    "a verb has the wrong form after its auxiliary": [
        "Why did Kant rejected the argument?",
        "How can it works?",
        "What does Hume believes about miracles?",
    ],
    "it repeats a word or phrase": [
        "What is the the soul?",
        "What is the difference between free will and free will?",
        "What is the meaning of the meaning?",
        "How does realism differ from realism?",
    ],
    "it confuses a and an": ["What is a argument?", "What is an theory?"],
    "a quote or bracket is unbalanced": [
        'What does "being mean?',
        "What does os.getcwd( return?",
        "What does 'res mean?",
    ],
    "it breaks off": [
        "What is the relation of mind and?",
        "What is the meaning of?",
        "What is the difference between realism?",
    ],
}


@pytest.mark.parametrize("question", GOOD)
def test_good_english_passes(nlp: Language, question: str) -> None:
    [verdict] = grammar.check([nlp(question)])
    assert (verdict.passed, verdict.reason) == (True, "no grammar error was found")


@pytest.mark.parametrize(("reason", "question"), [(why, q) for why in BAD for q in BAD[why]])
def test_a_fault_is_named(nlp: Language, reason: str, question: str) -> None:
    [verdict] = grammar.check([nlp(question)])
    assert (verdict.passed, verdict.reason) == (False, reason)
    assert verdict.score <= 0.5


def test_the_rule_based_filters_seldom_fail_a_labelled_question(nlp: Language) -> None:
    rows = corpus.rows(corpus.LABELS / "questions.jsonl")
    questions = list(nlp.pipe([entry[2] for row in rows for entry in row["entries"]][::10]))
    for check in (grammar.check, wh_words.check, standalone.check):
        assert sum(not verdict.passed for verdict in check(questions)) <= 0.015 * len(questions)
