"""The part of a link that makes a browser scroll to an answer's words in the source.

An answer is not quite its source: citations and note marks are gone from places that we do not
know. So the link names only short phrases, and a spare one in case the first are not found.
Browsers ignore case, so a dropped connective does no harm.
"""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from autofaq.faq import Piece
from autofaq_crawler.markup import CODE_CLOSE, CODE_OPEN, MATH_CLOSE, MATH_OPEN

# Fewer words are too often found earlier on the page; more too often span a citation.
_FEWEST_WORDS, _MOST_WORDS, _LAST_WORDS = 3, 8, 3
# What the source shows otherwise: a formula, a named pronoun, a signature, a list's marker.
_DIFFERS = re.compile(
    rf"\w*{MATH_OPEN}[^{MATH_CLOSE}]*{MATH_CLOSE}\w*|^\[[^\]]*\]"
    rf"|^{CODE_OPEN}[^{CODE_CLOSE}]*{CODE_CLOSE}$|\n"
)
_FENCES = re.compile(f"[{CODE_OPEN}{CODE_CLOSE}]")
_WORDS = re.compile(r"\w(?:.*\w)?")
# Citations mostly stand next to these.
_PAUSE = re.compile(r"[,;:.] |[()\[\]“”\"—]")


def directive(answer: Sequence[Piece]) -> str:
    """Empty if the answer has no stretch of prose that is long enough to look for."""
    stretches = [s for s in _stretches(answer) if len(s.split()) >= _FEWEST_WORDS]
    if not stretches:
        return ""
    first, *later = (stretch.split() for stretch in stretches)
    start, rest = first[:_MOST_WORDS], first[_MOST_WORDS:]
    end = (later[-1] if later else rest)[-_LAST_WORDS:]
    clauses = (c.split() for words in (rest, *later) for c in _PAUSE.split(" ".join(words)))
    spare = max(clauses, key=lambda words: min(len(words), _MOST_WORDS))[:_MOST_WORDS]
    whole = ",".join(filter(None, map(_phrase, (start, end))))
    found = (whole, _phrase(spare) if len(spare) > _FEWEST_WORDS else "")
    return "&".join(f"text={text}" for text in found if text)


def _stretches(answer: Sequence[Piece]) -> Iterator[str]:
    for piece in answer:
        if piece.block.kind not in ("code", "formula"):
            for stretch in _DIFFERS.split(piece.block.text):
                yield _trimmed(_FENCES.sub("", stretch))


def _trimmed(text: str) -> str:
    return match[0] if (match := _WORDS.search(text)) else ""


def _phrase(words: list[str]) -> str:
    return quote(_trimmed(" ".join(words)), safe="", errors="replace").replace("-", "%2D")
