import pytest

from autofaq.models.replies import questions_in


@pytest.mark.parametrize(
    "reply",
    [
        "What is yeast?",
        "1. What is yeast?\n2) what is yeast?",
        '- "What is yeast?"',
        "**Q1:** *What is yeast?*",
        "### 1. **What is yeast?** A fungus.",
        "Sure! Here are some questions:\n\n* “What is yeast?”\n\nWould you like more?",
        "Here is one: What is yeast?",
        "What is yeast? And why does it matter?",
        "Q: What is yeast?\nA: Who can say?",
        "<think>What do they want?\nHm.</think>\nWhat is yeast?",
        "What do they want?</think>What is yeast?",
        '```json\n[\n  "What is yeast?",\n]\n```',
    ],
)
def test_the_question_is_taken_from_what_surrounds_it(reply):
    assert questions_in(reply) == ["What is yeast?"]


@pytest.mark.parametrize(
    "question",
    [
        "What does a?.b mean?",
        "3.5 cups weigh how much?",
        '"Proofing" means what?',
        "What does Error: 404 mean?",
        "How do I pass **kwargs to __init__?",
    ],
)
def test_a_question_keeps_its_own_punctuation(question):
    assert questions_in(f"1. {question}") == [question]


@pytest.mark.parametrize("reply", ["", "Yeast is a fungus.", "?", "<think>What is yeast?"])
def test_no_question_is_no_draft(reply):
    assert questions_in(reply) == []
