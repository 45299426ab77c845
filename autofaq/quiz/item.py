"""What a quiz holds. Text may hold `autofaq_crawler.markup` fences."""

from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["short", "cloze", "truefalse"]
KINDS: tuple[Kind, ...] = get_args(Kind)
BLANK = "_____"
TRUE, FALSE, UNSETTLED = "True", "False", "Unsettled"


@dataclass(frozen=True)
class Item:
    """`accepted` is what a student may type. A definition has none: no program can mark one.

    `evidence` is the source's sentence, `context` its paragraph, and `link` leads to it.
    """

    id: str
    kind: Kind
    prompt: str
    answer: str
    accepted: tuple[str, ...]
    options: tuple[str, ...]
    evidence: str
    context: str
    section: str
    link: str


@dataclass(frozen=True)
class Quiz:
    """`unsettled` are claims that their evidence leaves open. They are data, not for students."""

    url: str
    title: str
    items: tuple[Item, ...]
    unsettled: tuple[Item, ...] = ()


def parse_kinds(text: str) -> tuple[Kind, ...]:
    """From "short, cloze"."""
    names = text.lower().replace(",", " ").split() or [text]
    for name in names:
        if name not in KINDS:
            raise ValueError(f"{name!r} is not one of {', '.join(KINDS)}")
    return tuple(kind for kind in KINDS if kind in names)
