import pytest

from autofaq.introduction import introduces, question_for, takes_a_thing_for_a_person
from tests.texts import passage


@pytest.mark.parametrize(
    ("title", "text", "wanted"),
    [
        ("Tides", "The tides are the rise and fall of seas.", "What are the tides?"),
        ("Tide", "A tide (from Old English) is a long wave.", "What is a tide?"),
        ("Mercury (planet)", "Mercury is the first planet.", "What is Mercury?"),
        ("Ada Lovelace", "Augusta Ada Lovelace (born 1815) was a writer.", "Who was Ada Lovelace?"),
        ("Crimean War", "The Crimean War (1853–1856) was a war.", "What was the Crimean War?"),
        ("World War I", "World War I (1914–1918) was a global war.", "What was World War I?"),
        ("Pytheas", "Pytheas was a Greek sailor. He saw tides.", "Who was Pytheas?"),
        ("To the Sea", "To the Sea is a poem, sung to all.", "What is To the Sea?"),
        ("Emma", "Emma is a comic novel by Austen. She loved her heroine.", "What is Emma?"),
        ("Lean", "Lean was an English film director. He shot seas.", "Who was Lean?"),
        ("Yugoslavia", "Yugoslavia (1918–1992) was a state. It ended.", "What was Yugoslavia?"),
        ("Kant's Ethics", "Kant was a thinker. He wrote.", None),
        ("Tides", "Waves are a kind of motion.", None),
        ("Tides", "Tides are often late.", None),
    ],
)
def test_a_definition_of_the_subject_gets_its_question(title, text, wanted):
    assert question_for(passage(text, title=title)) == wanted


@pytest.mark.parametrize(
    ("title", "question", "wanted"),
    [
        ("Tides", "What is a tide?", True),
        ("json — JSON encoder", "What does the json module do?", True),
        ("Isaac Newton", "Who was Newton?", True),
        ("Tides", "What is a spring tide?", False),
        ("Tides", "What does a tide do?", False),
        ("Spring tides", "What is a spring?", False),
        ("Tides", "Why are tides late?", False),
    ],
)
def test_knows_an_opening_question(title, question, wanted):
    assert introduces(question, title) == wanted


@pytest.mark.parametrize(
    ("title", "text", "mistaken"),
    [
        ("Enlightenment", "The heart of the Enlightenment is its trust in reason.", True),
        ("Emma", "Emma is a novel by Austen. She loved her heroine.", True),
        ("Giambattista della Porta", "Few read Porta now, though his books sold.", False),
    ],
)
def test_only_a_person_is_asked_about_with_who(title, text, mistaken):
    assert takes_a_thing_for_a_person(f"Who was {title}?", passage(text, title=title)) == mistaken
