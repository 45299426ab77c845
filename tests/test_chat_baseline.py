import json

import pytest

from eval.chat_baseline import entries_in, main
from tests.servers import serve
from tests.writing import YEAST, completion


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


def test_the_same_sample_of_sections_is_written_each_time(tmp_path):
    page = tmp_path / "bread.md"
    page.write_text("# Bread\n" + "".join(f"\n## Part {n}\n\n{YEAST * 5}\n" for n in range(9)))
    with serve({"*": completion("Q: What is yeast?\nA: A fungus.")}) as site:
        options = ["--endpoint", site.url, "--model", "m", "--out", str(tmp_path)]
        for _ in range(2):
            main([*options, "--sections", "2", str(page)])
    assert site.bodies[:2] == site.bodies[2:]
    row = json.loads((tmp_path / "faq.jsonl").read_text())
    assert " ".join(row) == "id url title section source rank score question answer"
    assert (row["title"], row["question"], row["answer"]) == (
        "Bread",
        "What is yeast?",
        "A fungus.",
    )
    cost = json.loads((tmp_path / "articles.jsonl").read_text())
    assert (cost["sections_read"], cost["sections"], cost["words_read"]) == (2, 9, 102)
