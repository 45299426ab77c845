"""The part of a link that makes a browser scroll to an answer's words in the source."""

from collections.abc import Sequence
from urllib.parse import quote

from autofaq.faq import Piece
from autofaq_crawler.markup import runs


def directive(answer: Sequence[Piece]) -> str:
    prose = [r for p in answer if p.key for kind, r in runs(p.block.text) if kind == "text"]
    words = " ".join(max(prose, key=len, default="").split()[1:9])
    return words and "text=" + quote(words, safe="").replace("-", "%2D")
