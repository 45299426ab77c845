import re

from autofaq.render import highlight, mathml
from autofaq.render.highlight import tokens

ENDLESS = '>>> crash()\n  File "tide.py", line 4 in ebb\nSegmentation fault'


def test_a_listing_on_which_the_lexer_never_ends_is_kept_whole():
    assert "".join(text for _, text in tokens(ENDLESS)) == ENDLESS


def test_any_lexer_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(highlight, "_TRACEBACK", re.compile("never"))
    monkeypatch.setattr(highlight, "MAX_SECONDS", 0.1)
    assert tokens(ENDLESS) == [("", ENDLESS)]


def test_a_formula_that_takes_too_long_is_not_converted(monkeypatch):
    monkeypatch.setattr(mathml, "MAX_SECONDS", 0.01)
    assert mathml.mathml("x+" * 200_000 + "x") is None
