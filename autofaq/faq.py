"""What the pipeline makes of an article. Text may hold `autofaq_crawler.markup` fences."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from autofaq_crawler.article import Block
from autofaq_heuristics.verdict import Verdict

Kind = Literal["passage", "table"]


@dataclass(frozen=True)
class Piece:
    """A sentence of an answer, or a list, listing, formula or quotation that one introduces.

    A piece that `joins` goes on in the paragraph of the one before. `key` marks the key sentence.
    """

    block: Block
    joins: bool = False
    key: bool = False


@dataclass(frozen=True)
class Entry:
    """`id` is a hash of the answer's passage, unique in its article, whatever the question.

    `position` counts the article's sentences before the answer, and `part` is the heading of its
    main section, which is empty in the lead. An editor wrote the question of one that is
    `edited`, and the answer of one that is not `quoted`. A follow-up has the id of its `parent`.
    """

    id: str
    question: str
    answer: tuple[Piece, ...]
    section: str
    anchor: str
    score: float
    position: int = 0
    part: str = ""
    edited: bool = False
    quoted: bool = True
    pinned: bool = False
    kind: Kind = "passage"
    parent: str = ""

    def plain_answer(self) -> str:
        """As edits and ratings record it."""
        return self._joined(Block.plain)

    def published_answer(self) -> str:
        """In plain text, where only quotation marks can show whose words are not the author's."""
        return self._joined(_with_quotation_marks)

    def _joined(self, text: Callable[[Block], str]) -> str:
        parts = ((" " if piece.joins else "\n\n") + text(piece.block) for piece in self.answer)
        return "".join(parts).lstrip("\n")


def _with_quotation_marks(block: Block) -> str:
    text = block.plain()
    is_marked = text.startswith(("“", '"', "‘", "«")) and text.endswith(("”", '"', "’", "»"))
    return f"“{text}”" if block.kind == "quote" and not is_marked else text


@dataclass(frozen=True)
class Faq:
    """An article's entries, best first. `note` says why there are fewer than were asked for."""

    url: str
    title: str
    entries: tuple[Entry, ...]
    note: str = ""


@dataclass(frozen=True)
class Judgement:
    """What became of one candidate, in plain text. `dropped_by` is empty if it was published."""

    question: str
    passage: str
    section: str
    scores: dict[str, float]
    verdicts: dict[str, Verdict]
    dropped_by: str
    reason: str


@dataclass(frozen=True)
class Outcome:
    """An FAQ, with every candidate that was weighed and the seconds that each stage took.

    If it is `exhausted`, asking for more questions would add none.
    """

    faq: Faq
    judgements: tuple[Judgement, ...] = ()
    seconds: dict[str, float] = field(default_factory=dict)
    exhausted: bool = False
