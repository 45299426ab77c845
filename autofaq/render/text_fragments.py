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
# What the source shows otherwise: a named pronoun or a signature, and formulas and lists' markers.
_OPENING = re.compile(rf"\[[^\]]*\]|{CODE_OPEN}[^{CODE_CLOSE}]*{CODE_CLOSE}$")
_FORMULA = re.compile(rf"{MATH_OPEN}[^{MATH_CLOSE}]*{MATH_CLOSE}\w*")
_WORDS = re.compile(r"\w(?:.*\w)?")
# Citations mostly stand next to these.
_PAUSE = re.compile(r"[,;:.] |[()\[\]“”\"—]")


def directive(answer: Sequence[Piece]) -> str:
    """Empty if the answer has no stretch of prose that is long enough to look for."""
    stretches = [words for s in _stretches(answer) if len(words := s.split()) >= _FEWEST_WORDS]
    if not stretches:
        return ""
    first, *later = stretches
    start, rest = first[:_MOST_WORDS], first[_MOST_WORDS:]
    end = (later[-1] if later else rest)[-_LAST_WORDS:]
    whole = ",".join(filter(None, map(_phrase, (start, end))))
    return "&".join(f"text={text}" for text in (whole, _phrase(_spare([rest, *later]))) if text)


def _stretches(answer: Sequence[Piece]) -> Iterator[str]:
    for piece in answer:
        if piece.block.kind not in ("code", "formula"):
            text = piece.block.text
            text = text[opening.end() :] if (opening := _OPENING.match(text)) else text
            text = _FORMULA.sub("\n", text).replace(CODE_OPEN, "").replace(CODE_CLOSE, "")
            yield from _WORDS.findall(text)


def _spare(stretches: list[list[str]]) -> list[str]:
    """The first run of enough words without a pause or, failing that, the longest."""
    longest: list[str] = []
    for words in stretches:
        longest = max(longest, *map(str.split, _PAUSE.split(" ".join(words))), key=len)
        if len(longest) >= _MOST_WORDS:
            break
    return longest[:_MOST_WORDS] if len(longest) > _FEWEST_WORDS else []


def _phrase(words: list[str]) -> str:
    text = "".join(_WORDS.findall(" ".join(words)))
    return quote(text, safe=" ", errors="replace").replace(" ", "%20").replace("-", "%2D")
