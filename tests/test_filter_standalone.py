import pytest
from spacy.language import Language

from autofaq_heuristics.standalone import check


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Why did he reject dualism?", "he"),
        ("Which book did she write?", "she"),
        ("What is the purpose of his theory?", "his"),
        ("How is it used to sort lists?", "it"),
        ("Why are they important?", "they"),
        ("What is wrong with this view?", "this"),
        ("Why do such arguments fail?", "such"),
        ("What is the main idea of the passage?", "the passage"),
        ("What does the author think about Kant?", "the author"),
        ("Which of the following is a virtue?", "the following"),
        ("Why is the latter better?", "the latter"),
        ("What does the function return?", "the function"),
        ("What is the main objection to the theory?", "the theory"),
    ],
)
def test_a_pointer_at_unseen_text_is_named(nlp: Language, question: str, words: str) -> None:
    [verdict] = check([nlp(question)])
    assert (verdict.passed, verdict.reason) == (False, f'"{words}" points at unseen text')


@pytest.mark.parametrize(
    "question",
    [
        "Why did Kant change his mind?",
        "In his later work, what does Spinoza claim?",
        "Is it safe to share a connection?",
        "What does it mean to be free?",
        "How do I close a file when I am done with it?",
        "How do metals such as iron rust?",
        "What is the theory of forms?",
        "What is the ontological argument?",
        "Who is the author of Leviathan?",
        "How does the passage of time feel?",
    ],
)
def test_a_question_that_explains_itself_passes(nlp: Language, question: str) -> None:
    [verdict] = check([nlp(question)])
    assert (verdict.passed, verdict.reason) == (True, "it stands alone")
