"""A statement with a key in it, of which any kind of item may be made."""

import re
from dataclasses import dataclass
from typing import Literal

from autofaq.quiz.facts import Fact
from autofaq.quiz.item import BLANK
from autofaq.quiz.words import capitalised

type Sort = Literal["term", "heading", "person", "code", "year"]

_ARTICLE = re.compile(r"\b([Aa])n? $")


@dataclass(frozen=True, eq=False)
class Card:
    """The statement is `before`, `key` and `after`, with no full stop.

    `question` asks for the key, and `reverse` is a question that names the key, with its answer.
    Keys of one `family` are things of one kind. A card that is not `sure` to single its key out
    only lends it to others as a rival. One that is not `unique` singles it out from the
    article's others, but not from all that a student might type.
    """

    fact: Fact
    sort: Sort
    before: str
    key: str
    after: str
    worth: float
    question: str = ""
    reverse: tuple[str, str] | None = None
    spellings: tuple[str, ...] = ()
    family: str = ""
    sure: bool = True
    unique: bool = True

    @property
    def clue(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def statement(self) -> str:
        return capitalised(f"{self.before}{self.key}{self.after}.")

    @property
    def blanked(self) -> str:
        """With "a(n)", since "an" is a hint."""
        return f"{_ARTICLE.sub(r'\1(n) ', self.before)}{BLANK}{self.after}."

    def swapped(self, key: str) -> str:
        n = "n" if re.match(r"(?!uni|us[eu]|eu|one)[aeiou]", key.lower()) else ""
        return capitalised(f"{_ARTICLE.sub(rf'\g<1>{n} ', self.before)}{key}{self.after}.")
