"""The blind sheet, its scoring and the coverage figures, on small made-up builds."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

from autofaq.errors import AutoFaqError
from autofaq_crawler.article import Article, Block, Section
from eval import coverage, score, sheet
from eval.builds import Entry, Page
from eval.corpus import rows
from eval.excerpts import window
from eval.ratings import read_ratings
from tests.servers import page, serve

ANSWER = "People have studied it for many years, and they still do not agree on how it began"


def make_sheet(folder: Path, *options: str, site: str = "http://127.0.0.1:8123") -> Path:
    """Tea has 7 entries, and Salt, in another build, has 2. Rice has none."""
    for title, count in ("Tea", 7), ("Salt", 2), ("Rice", 0):
        url, build = f"{site}/{title}", folder / "ours" / title
        build.mkdir(parents=True, exist_ok=True)
        entries = (
            Entry(f"{title}-{n}", url, title, f"{title} {n}?", ANSWER, "", url, n, 1 - n / 10)
            for n in range(1, count + 1)
        )
        sheet.write_jsonl(build / "faq.jsonl", map(vars, entries))
        (build / "report.json").write_text(json.dumps({"pages": [{"url": url, "status": "built"}]}))
    answers = "It is a language.", "Like this:\nThat is all.", "See 8 for more."
    people = ({"page": "general", "question": "What is Python?", "answer": a} for a in answers)
    sheet.write_jsonl(folder / "people.jsonl", people)
    (folder / "paper.csv").write_text(
        "qid,title,filename,question,summarized_paragraph\n4,Ink,a.test/ink,What  is it?,Ink.\n"
    )
    paths = {"python-faq": "people.jsonl", "paper": "paper.csv", "out": "out"}
    given = [f"--{option}={folder / name}" for option, name in paths.items()]
    sheet.main([*given, "--system", f"ours={folder / 'ours'}", *options])
    return folder / "out"


def rate(out: Path, file: str, passes: int) -> None:
    """Passes our entries down to the rank `passes`, and nothing else."""
    good, bad = "5 yes 5 yes -", "4 maybe 2 no trivial"
    keys = rows(out / "key.jsonl")
    lines = (f"{k['first']} {good if (k['rank'] or 99) <= passes else bad}\n" for k in keys)
    (out / "ratings" / "first" / file).write_text("".join(lines))


def test_the_sheet_is_blind_and_the_key_fits_it(tmp_path: Path) -> None:
    out = make_sheet(tmp_path)
    text, keys = (out / "first" / "sheet-01.txt").read_text(), rows(out / "key.jsonl")
    assert sorted(path.name for path in (out / "first").iterdir()) == ["RATING.md", "sheet-01.txt"]
    assert not re.search(r"ours|people|paper|FAQ|http", text)
    assert [key["system"] for key in keys] == ["ours"] * 9 + ["people", "paper"]
    assert [key["first"] for key in keys] != list(range(1, 12))
    assert f"=== {keys[-1]['first']}\nTitle: Ink\nQ: What is it?\nA: Ink.\n" in text
    assert (keys[8]["id"], keys[8]["entries"], keys[8]["median_entries"]) == ("Tea-7", 7, 2)
    with pytest.raises(SystemExit):
        make_sheet(tmp_path)


def test_top_fives_are_marked_and_shared_entries_are_shown_once(tmp_path: Path) -> None:
    twin = f"twin={tmp_path / 'ours'}"
    keys = rows(make_sheet(tmp_path, twin, "--sample-for", "ours=1", "--top-five") / "key.jsonl")
    ours = [key for key in keys if key["system"] == "ours"]
    assert sum(key["sampled"] for key in ours) == 1
    assert sum(key["rank"] <= 5 for key in ours) == 7
    assert max(key["first"] for key in keys) == 11


def test_parts_keep_items_whole() -> None:
    assert list(sheet.in_parts(["aaa", "bbb", "c"], 10)) == ["aaa\n\nbbb\n\n", "c\n\n"]


def test_the_window_goes_round_a_quotation() -> None:
    words = [f"w{n}" for n in range(1000)]
    assert window(" ".join(words), " ".join(["Reworded", *words[400:420]])) == (150, 520)
    assert window(" ".join(words), "Said in quite other words.") == (0, 700)


def test_second_pass_and_coverage(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    with serve({f"/{title}": page(title) for title in ("Tea", "Salt", "Rice")}) as site:
        out = make_sheet(tmp_path, "--faithfulness", "ours", site=site.url.rstrip("/"))
        coverage.main([str(tmp_path / "ours")])
    assert "| 3 | 0 | - | - | 0 | - | - | 0 | - | 0.0% | 0 |" in capsys.readouterr().out
    text = (out / "second" / "sheet-01.txt").read_text()
    assert text.count("first thing to know about Tea") == 1
    assert re.findall(r"=== (\d+)", text) == list("123456789")
    rate(out, "kim.txt", 2)
    lines = "".join(f"{n} faithful\n" for n in range(2, 10))
    (out / "ratings" / "second" / "kim.txt").write_text(f"1 unfaithful name\n{lines}")
    found = score.tables(read_ratings(out))
    assert found["Systems"].unfaithful["ours"] == pytest.approx(1 / 9)
    assert found["Unfaithful by kind"].name["ours"] == pytest.approx(1 / 9)


def test_scores_and_the_kept_file(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    out, kept = make_sheet(tmp_path), tmp_path / "kept.jsonl"
    rate(out, "kim.txt", 2)
    rate(out, "lee.1.txt", 3)
    capsys.readouterr()
    score.main([str(out), "--keep", str(kept), "--plots"])
    printed = capsys.readouterr().out
    # Of 18 ratings 9 pass: all 4 of Salt and 5 of Tea's 14.
    assert (
        "| ours | 9 | 2 | 2 | 4.50 | 50.0% | 3.50 | 50.0% | 35.7% | 100.0% | 64.3% | 7 |" in printed
    )
    assert "| ours | 0.0% | 50.0% | 0.0% |" in printed
    assert "| kim, lee | 0.81 | 0.81 | 0.81 | 0.81 |" in printed
    assert "| ours | 0.90 | 0.90 | 0.90 | 2 | 100.0% |" in printed
    assert len(list((out / "plots").glob("*.png"))) == 3
    assert not re.search(r"8123|127\.0|\?|studied", kept.read_text())
    score.main([str(kept)])
    assert capsys.readouterr().out == printed


def test_entries_outside_the_sample_count_only_for_the_top_five(tmp_path: Path) -> None:
    out = make_sheet(tmp_path, "--sample", "0", "--top-five")
    rate(out, "kim.txt", 1)
    ours = score.tables(read_ratings(out))["Systems"].loc["ours"]
    assert (ours.n, ours["top five"]) == (0, pytest.approx(2 / 7))
    assert pd.isna(ours.publishable)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", r"kim\.1\.txt:10: after this, no rating of 11\."),
        ("3 5 yes 5 yes -", r"kim\.2\.txt:1: item 3 was already rated at .*kim\.1\.txt:3\."),
        ("12 5 yes 5 yes -", r"kim\.2\.txt:1: the sheet has no item 12\."),
        ("11 6 yes 5 yes -", r"kim\.2\.txt:1: .* is not a line"),
        ("11 5 yes 5 yes trivial", r"kim\.2\.txt:1: .* is not a line"),
        ("11 5 yes 5 no -", r"kim\.2\.txt:1: .* is not a line"),
    ],
)
def test_a_slip_is_named_by_file_and_line(tmp_path: Path, line: str, message: str) -> None:
    folder = make_sheet(tmp_path) / "ratings" / "first"
    (folder / "kim.1.txt").write_text("".join(f"{n} 5 yes 5 yes -\n" for n in range(1, 11)))
    (folder / "kim.2.txt").write_text(line)
    with pytest.raises(AutoFaqError, match=message):
        read_ratings(tmp_path / "out")


def test_weighted_kappa_forgives_near_misses() -> None:
    one, other = pd.Series([1, 2, 5]), pd.Series([2, 1, 5])
    assert score.kappa(one, other) == pytest.approx(0)
    assert score.kappa(one, other, weighted=True) == pytest.approx(23 / 26)


def test_coverage_counts_subsections_but_not_code() -> None:
    prose, code = Block("paragraph", "word " * 60), Block("code", "x " * 200)
    parts = ("Growing", 2, prose), ("Soil", 3, prose), ("Trade", 2, prose), ("Ships", 3, prose)
    sections = (Section(h, h, level, (b,)) for h, level, b in (*parts, ("Code", 2, code)))
    entries = (
        Entry("a", "tea", "Tea", "What is tea?", "Tea is a drink. It grows on hills.", "Soil"),
        Entry("b", "tea", "Tea", "Where?", "It grows on hills. They are wet.", "Growing"),
    )
    assert coverage.measure(Page("tea", entries), Article("tea", "Tea", tuple(sections))) == {
        "entries": 2,
        "words": 446,
        "prose": 240,
        "sections": 2,
        "covered": 1,
        "introduced": True,
        "shared": 1,
    }
