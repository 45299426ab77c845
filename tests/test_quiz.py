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

Tides are the rise and fall of the sea that the Moon and the Sun cause.

In 1687 Isaac Newton published the first theory that explained the tides by the pull of gravity.

In 1775 Pierre Laplace developed the equations that describe how an ocean responds to tidal forces.

In 1872 William Thomson invented a brass machine that predicted the tides for a whole year.

In 1921 Arthur Doodson introduced a system of numbers for naming the components of the tide.

In 1833 William Whewell published the first map of the times of high water across the oceans.

In 1609 Johannes Kepler proposed that an attraction from the Moon lifts the waters of the Earth.

A seiche is a standing wave that forms in an enclosed body of water.

A point in the ocean where the tidal range is almost zero is called an amphidrome.

Spring tides are higher than other tides because the Sun and the Moon pull in the same line.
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
        if item["kind"] == "choice":
            assert len(set(item["options"])) == 4 and all(o in TIDES for o in item["options"])
            assert [option for option in item["options"] if option in evidence] == [answer]
            assert len({option.isdigit() for option in item["options"]}) == 1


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
