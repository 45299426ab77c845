"""What a question asks about, read from its wording."""

import re

from anyascii import anyascii

from autofaq.passages import readable

_SMALL = re.compile(
    "a|an|the|of|in|on|to|for|with|by|from|about|as|at|and|or|is|are|was|were|be|been|do|does|did"
    "|can|should|would|has|have|had|what|who|how|why|when|where|which|i|my|it|its|s|t"
)


def stems(text: str) -> list[str]:
    """The words of `text` but the smallest, without case, accents and endings."""
    words = re.findall(r"\w+", anyascii(readable(text)).lower())
    return [_stem(word) for word in words if not _SMALL.fullmatch(word)]


def holds(text: str, term: str) -> bool:
    """Whether `text` has the words of `term` side by side."""
    return f" {' '.join(stems(term))} " in f" {' '.join(stems(text))} "


def _stem(word: str) -> str:
    return re.sub(r"(?<=..)(?:ing|ed|es|e|(?<!s)s)$", "", re.sub(r"ies$", "y", word))
