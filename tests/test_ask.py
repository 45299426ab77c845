"""`autofaq ask`, with the real models."""

import re

import pytest

from autofaq.ask import phrases
from autofaq.cli import main
from tests.test_cli import fails  # noqa: F401

# ruff: noqa: F811

NEWTON = "Isaac Newton explained the tides in 1687, in a book that he wrote at Cambridge."


def test_ask_finds_noun_phrases_prepositional_phrases_and_clauses(nlp):
    parse = nlp("In 1687, Newton explained the tides because sailors needed tables.")
    assert [span.text for span in phrases(parse)] == [
        *("In 1687", "1687", "Newton", "the tides"),
        *("because sailors needed tables", "sailors", "tables"),
    ]


def test_ask_for_a_span(capsys):
    assert main(["ask", f"Tides vary. {NEWTON}", "--answer", "isaac newton"]) == 0
    assert re.fullmatch(r"Who explained the tides[^\t]*\?\n", capsys.readouterr().out)


def test_ask_for_every_phrase(capsys):
    assert main(["ask", "Émilie du Châtelet translated the book in 1749."]) == 0
    asked = dict(line.split("\t")[::-1] for line in capsys.readouterr().out.splitlines())
    assert {"the book", "in 1749", "1749"} <= asked.keys()
    assert re.search("When|what year", asked["1749"]) and "Émilie du Châtelet" in asked["1749"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["ask", NEWTON, "--answer", "New"], 2, "“New” is not whole words"),
        (["ask", "word " * 200], 2, "A sentence has over 500 characters"),
        (["ask", "Tides vary. " * 500], 2, "over 5,000 characters"),
        (["ask", "?!"], 1, "no noun phrase"),
    ],
)
def test_bad_input(fails, arguments, status, cause):
    fails(arguments, status, cause)
