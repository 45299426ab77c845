"""Comparing texts by their words."""

import re
from functools import lru_cache

from anyascii import anyascii
from spacy.lang.en.stop_words import STOP_WORDS
from Stemmer import Stemmer

from autofaq.passages import readable

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_STEMMER = Stemmer("english")


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> frozenset[str]:
    """The stems of the content words, with names in code taken apart."""
    words = (word.lower() for word in _WORD.findall(anyascii(readable(text))))
    return frozenset(_STEMMER.stemWords([w for w in words if w not in STOP_WORDS and w != "s"]))


def share(part: str, whole: str) -> float:
    """How much of the content of `part` is in `whole`."""
    wanted = stems(part)
    return len(wanted & stems(whole)) / len(wanted) if wanted else 0.0
