from dataclasses import replace

import pytest

from eval.chat_baseline import entries_in, rows, sections
from tests.texts import article
from tests.writing import YEAST


@pytest.mark.parametrize(
    "reply",
    [
        "Here you are:\nQ: What is yeast?\nA: A fungus.\n\nQ: Is it alive?\nA: Yes.\nQ: Why so?",
        "1. **What is yeast?**\n   **Answer:** A fungus.\n2. Is it alive?\nYes.",
        "Q1: What is yeast? A1: A fungus.\nQ2: Is it alive? A2: Yes.",
    ],
)
def test_entries_are_read_in_any_usual_format(reply):
    assert entries_in(reply) == [("What is yeast?", "A fungus."), ("Is it alive?", "Yes.")]


def test_long_sections_are_sampled_and_a_question_is_kept_once():
    [long], [short] = article(YEAST * 5).sections, article("Too short.").sections
    parts = tuple(replace(long, heading=f"Part {n}") for n in range(9))
    page = replace(article(), sections=(short, *parts))
    assert set(sections(page, None)) == set(parts)
    assert sections(page, 2) == sections(page, 2)
    [row] = rows([(page, part) for part in parts[:2]], ["Q: What is yeast?\nA: A fungus."] * 2)
    assert " ".join(row) == "id url title section source rank score question answer"
    assert (row["section"], row["rank"], row["answer"]) == ("Part 0", 1, "A fungus.")
