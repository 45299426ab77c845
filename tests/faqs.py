"""Hand-made FAQs, and a way to put them in a state so that a real build needs no model."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from autofaq import Source
from autofaq.faq import Entry, Faq, Piece
from autofaq.passages import text_key
from autofaq.publishing import Publishing
from autofaq.render.site import render_site
from autofaq_crawler.article import Block
from autofaq_crawler.markup import code, math
from tests import standin

SAMPLE_SITE = Path(__file__).parents[1] / "data" / "sample_site"
COMMAND = [sys.executable, "-m", "autofaq"]


def run(*arguments: object, cwd: Path, **options) -> subprocess.CompletedProcess[str]:
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)


def rendered(faqs: list[Faq], **publishing) -> dict[str, str]:
    files = render_site(faqs, Publishing(**publishing))
    return {path: data.decode() for path, data in files}


def sentence(text: str, joins: bool = False, key: bool = False) -> Piece:
    return Piece(Block("paragraph", text), joins, key)


def bread(url: str = "https://example.org/bread/", title: str = "Bread") -> Faq:
    hydration = (
        sentence("Hydration is the ratio of water to flour.", key=True),
        sentence(f"It is written {math('h')} and found like this:", joins=True),
        Piece(Block("formula", r"h = \frac{w}{f} \times 100")),
    )
    scaling = (
        sentence(f"Call {code('scale()')} with a weight:", key=True),
        Piece(Block("code", "if grams < 900:\n    scale(loaf, grams)")),
        Piece(Block("numbers", "Weigh the flour.\nAdd $2 of yeast.")),
        Piece(Block("quote", "Never guess.")),
    )
    entries = (
        Entry("a1", "What is hydration?", hydration, "Water", "water", 0.91234),
        Entry("b2", "How do I scale a recipe?", scaling, "", "", 0.5),
    )
    return Faq(url, title, entries)


def topic(path: str, title: str, *pairs: tuple[str, str]) -> Faq:
    """An FAQ of questions and their one-sentence answers."""
    entries = (
        Entry(text_key(answer), question, (sentence(answer, key=True),), "", "", 0.5, n)
        for n, (question, answer) in enumerate(pairs)
    )
    return Faq(f"https://example.org/{path}", title, tuple(entries))


def seed(state: Path, source: Source, make: Callable[[str, str], Faq] = bread) -> None:
    standin.seed(state, source, make)
