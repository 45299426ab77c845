import json

import pytest

from autofaq.errors import AutoFaqError
from eval import items
from eval.corpus import rows


@pytest.fixture
def sheet(tmp_path):
    made = [
        {
            "kind": kind,
            "article": f"http://h/{n % 3}",
            "title": "T",
            "shown": f"{kind} {n}?",
            "source": "S.",
        }
        for kind, count in (("cloze", 9), ("short", 2))
        for n in range(count)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, made)))
    (tmp_path / "HOW.md").write_text("Rate.")
    options = f"--out {tmp_path}/out --instructions {tmp_path}/HOW.md --sample 4"
    items.main(["sheet", str(tmp_path / "a.jsonl"), *options.split()])
    return tmp_path / "out"


def test_a_sheet_is_drawn_by_kind_and_scored(sheet, capsys):
    assert {path.name for path in (sheet / "sheet").iterdir()} == {"HOW.md", "sheet-01.txt"}
    key = rows(sheet / "key.jsonl")
    bad = next(item["number"] for item in key if item["kind"] == "cloze")
    lines = (f"{n} no wrong-key" if n == bad else f"{n} yes -" for n in range(1, 7))
    (sheet / "ratings/kim.txt").write_text("\n".join(lines))
    items.main(["score", str(sheet), "--keep", str(sheet / "kept.jsonl")])
    assert "| cloze | 4 |" in capsys.readouterr().out
    scores = items.table(items.read_rated(sheet / "kept.jsonl"))
    assert scores[["n", "usable", "wrong-key"]].to_numpy().tolist() == [[4, 0.75, 0.25], [2, 1, 0]]


def test_a_missing_rating_is_named(sheet):
    (sheet / "ratings/kim.txt").write_text("1 yes -\n2 no\n")
    with pytest.raises(AutoFaqError, match=r"(?s)'2 no' is not a line.*no rating of 2, 3"):
        items.read_rated(sheet)
