from dataclasses import replace

import pytest

from autofaq import AutoFaqError
from eval.builds import read_builds
from eval.chat_baseline import entries_in, main, rows, sections
from tests.servers import Reply, serve
from tests.texts import article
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


def test_long_sections_are_sampled_and_a_question_is_kept_once():
    [long], [short] = article(YEAST * 5).sections, article("Too short.").sections
    parts = tuple(replace(long, heading=f"Part {n}") for n in range(9))
    page = replace(article(), sections=(short, *parts))
    assert set(sections(page, None)) == set(parts)
    assert sections(page, 2) == sections(page, 2)
    [row] = rows([(page, part) for part in parts[:2]], ["Q: What is yeast?\nA: A fungus."] * 2)
    assert " ".join(row) == "id url title section source rank score question answer"
    assert (row["section"], row["rank"], row["answer"]) == ("Part 0", 1, "A fungus.")


def test_a_run_that_is_cut_short_keeps_its_entries(tmp_path):
    parts = "".join(f"<h2>Part {n}</h2><p>{YEAST * 5}</p>" for n in range(2))
    page = f"<title>Yeast</title><main><h1>Yeast</h1>{parts}</main>"
    replies = iter([completion("Q: What is yeast?\nA: A fungus."), Reply("", status=404)])
    routes = {"/yeast": page, "/v1/chat/completions": lambda path: next(replies)}
    with serve(routes) as site, pytest.raises(AutoFaqError, match="404"):
        main([f"{site.url}/yeast", "--endpoint", site.url, "--out", str(tmp_path)])
    [written] = read_builds(tmp_path)
    assert [(e.section, e.answer) for e in written.entries] == [("Part 0", "A fungus.")]
