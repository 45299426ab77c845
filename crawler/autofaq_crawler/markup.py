"""Inline code and formulas inside an ordinary string.

They are fenced with Unicode noncharacters, which are reserved for a program's internal use, so
text can be sliced, searched and joined like any other string. Readers call `clean` on everything
that comes from outside, so a page cannot forge a fence.
"""

import re
from collections.abc import Iterator
from typing import Literal

CODE_OPEN, CODE_CLOSE, MATH_OPEN, MATH_CLOSE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

RunKind = Literal["text", "code", "math"]

FENCED = re.compile(
    f"{CODE_OPEN}([^{CODE_CLOSE}]*){CODE_CLOSE}|{MATH_OPEN}([^{MATH_CLOSE}]*){MATH_CLOSE}"
)
_UNWANTED = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufdd0-\ufdef]")


def clean(text: str) -> str:
    """Outside text without fences, control characters and invisible break hints."""
    return _UNWANTED.sub("", text)


def code(text: str) -> str:
    return f"{CODE_OPEN}{clean(text)}{CODE_CLOSE}"


def math(tex: str) -> str:
    return f"{MATH_OPEN}{clean(tex)}{MATH_CLOSE}"


def runs(text: str) -> Iterator[tuple[RunKind, str]]:
    """The stretches of prose, code and TeX that make up `text`, in order."""
    position = 0
    for match in FENCED.finditer(text):
        if match.start() > position:
            yield "text", text[position : match.start()]
        yield ("code", match[1]) if match[1] is not None else ("math", match[2])
        position = match.end()
    if position < len(text):
        yield "text", text[position:]


def plain(text: str) -> str:
    r"""`text` with code as it stands and formulas as \(TeX\)."""
    return "".join(rf"\({run}\)" if kind == "math" else run for kind, run in runs(text))


def masked(text: str) -> str:
    """`text` at the same length with code and formulas as X, for patterns meant for prose."""
    return FENCED.sub(lambda match: "X" * len(match[0]), text)
