"""Comparing a key with the text around it."""

import re
from functools import lru_cache

from spacy.lang.en.stop_words import STOP_WORDS

from autofaq import words
from autofaq.passages import readable

_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")


def parts(text: str) -> list[str]:
    """The words, with names in code taken apart."""
    return _PART.findall(readable(text))


@lru_cache(maxsize=1 << 14)
def clues(text: str) -> frozenset[str]:
    """The stems of the content words."""
    return frozenset(words.stems(" ".join(p for p in parts(text) if p.lower() not in STOP_WORDS)))


def overlap(part: str, whole: str) -> float:
    """The share of the clues of `part` that are in `whole`."""
    wanted = clues(part)
    return len(wanted & clues(whole)) / len(wanted) if wanted else 0.0


def echoes(key: str, text: str) -> frozenset[str]:
    """The clues of `key` that `text` hints at: "Russian" at Russia, and "list" at `getlist`."""
    shown = clues(text)
    return frozenset(
        clue
        for clue in clues(key)
        if any(clue == word or _is_in(clue, word) or _is_in(word, clue) for word in shown)
    )


def _is_in(part: str, whole: str) -> bool:
    if len(part) > 3:
        return part.removesuffix("e")[:5] in whole
    return len(part) == 3 and whole.startswith(part)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
