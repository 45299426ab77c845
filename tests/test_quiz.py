"""`autofaq quiz`, with the real models."""

import json

import pytest

from autofaq.cli import main
from autofaq.models.entailment import Entailment
from autofaq.models.store import NLI_MINILM, converted
from autofaq.output import open_output
from autofaq.quiz.item import BLANK, KINDS
from tests.test_cli import fails  # noqa: F401

# ruff: noqa: F811

NEWTON = "Isaac Newton explained the tides in 1687, in a book that he wrote at Cambridge."
TIDES = """# Tides

A seiche is the standing wave that forms in an enclosed body of water.

A region of the ocean where the water level hardly changes is called an amphidrome.

A neap tide is a weak flow that comes when the Sun and the Moon pull at right angles.

A spring tide is a strong surge that follows each alignment of three bodies in space.

A diurnal tide is a pattern that brings only one high water and one low water in a day.

A mixed tide is a cycle in which two daily peaks reach clearly unequal heights.

An internal tide is an oscillation that travels between deep layers of differing density.

A barrage is a dam that traps rising water and releases it through turbines.

A marigram is a chart that records the changing sea level at one harbour.
"""


def test_a_quiz_has_every_kind_and_the_sources_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tides.md").write_text(TIDES)
    assert main(["quiz", "tides.md", "--source-url", "https://example.org/"]) == 0
    written = {path.name for path in (tmp_path / "quiz").glob("[!.]*")}
    assert written == {"index.html", "quiz.gift", "anki.txt", "quiz.jsonl"}
    rows = [json.loads(line) for line in (tmp_path / "quiz/quiz.jsonl").read_text().splitlines()]
    items = [row for row in rows if row["answer"] != "Unsettled"]
    assert {item["kind"] for item in items} == set(KINDS)
    assert len({item["evidence"] for item in items}) == len(items)
    for item in items:
        evidence, answer = item["evidence"], item["answer"]
        assert evidence in TIDES and item["link"].startswith("https://example.org/tides")
        if item["kind"] == "truefalse":
            assert (item["prompt"] == evidence) == (answer == "True")
            continue
        assert answer.lower() in evidence.lower() and answer not in item["prompt"]
        assert BLANK in item["prompt"] or item["prompt"].endswith("?")


def test_entailment_tells_its_three_verdicts_apart():
    claims = (
        "Newton explained the tides.",
        "Newton explained the tides in 1901.",
        "The book sold well.",
    )
    found = Entailment(converted(NLI_MINILM)).judge([(NEWTON, claim) for claim in claims])
    assert min(found[0].supported, found[1].refuted, found[2].unsettled) > 0.8


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["quiz"], 2, "Give either a URL or local paths"),
        (["quiz", "a.md", "--kinds", "essay"], 2, "'essay' is not one of"),
        (["quiz", "a.md"], 1, "a.md"),
    ],
)
def test_bad_input(fails, arguments, status, cause):
    fails(arguments, status, cause)


def test_a_quiz_never_replaces_an_faq(fails, tmp_path):
    with open_output(tmp_path / "faq") as output:
        output.publish([("index.html", b"FAQ"), ("faq.jsonl", b"")])
    fails(["quiz", "a.md", "--out", "faq"], 2, "holds an FAQ")
