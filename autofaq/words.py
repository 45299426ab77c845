"""Comparing texts by their words."""

import re

from anyascii import anyascii
from Stemmer import Stemmer

from autofaq.passages import readable

_FUNCTION_WORDS = (
    "a about also an and any are as at be been between but by can could did do does for from had "
    "has have he her his how i if in into is it its may me must my not of on or our s she should "
    "so some such t than that the their them there these they this those to was we were what "
    "when where which who why with would you your"
)
FUNCTION_WORDS = _FUNCTION_WORDS.split()


def stems(text: str) -> list[str]:
    """The content words, without case, accents and endings."""
    words = re.findall(r"\w+", anyascii(readable(text)).lower())
    return list(Stemmer("english", 0).stemWords([w for w in words if w not in FUNCTION_WORDS]))


def share(part: str, whole: str) -> float:
    """How much of the content of `part` is in `whole`."""
    wanted = set(stems(part))
    return len(wanted.intersection(stems(whole))) / len(wanted) if wanted else 0.0


def holds(text: str, term: str) -> bool:
    """Whether `text` has the words of `term` side by side."""
    return f" {' '.join(stems(term))} " in f" {' '.join(stems(text))} "
