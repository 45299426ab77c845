"""The terms and reasons of a sentence that can be asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from autofaq.quiz import frames
from autofaq.quiz.facts import Fact
from autofaq.quiz.item import BLANK
from autofaq.quiz.terms import Mention, Term
from autofaq.quiz.words import initials, roots, share, stems

# Content words that the rest of a sentence needs, besides the title's, to single anything out.
# A mere statement needs one more.
MIN_CLUES = 4

LEAD_SENTENCES = 12
# An article tells its subject's own history first. Later dates are those of its details.
HISTORY_SENTENCES = 50

_WEIGHTS = dict.fromkeys(("definition", "naming", "reason"), 1.2)
_WEIGHTS |= {"description": 0.9, "entry": 0.9, "count": 1.0, frames.STATEMENT: 0.7}
_LANDMARK = re.compile(
    r"\b(?:the first|founded|established|invented|discovered|patented|formulated|coined|signed"
    r"|introduced|developed|proposed|proved|conquered|defeated|abolished|independen\w+|proclaimed"
    r"|crowned|elected|throne|enacted|issued|adopted|launched|was born|was formed|was created"
    r"|died|won|became|began|built|published)\b"
)
_REASONS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!not)(?<!just)(?<!only)(?<!partly)(?<!and)(?<!but)(?<!,)"
        r"(?<! is)(?<! are)(?<! was)(?<! were)(?<! be)(?<! being)(?<! been),? "
        r"((?:because|as a result of|due to) [^,;:()—]{12,120})\.$",
        r"^((?:Because|As a result of|Due to) [^,;:()—]{12,120}), (?!which|and)[^,;:]+\.$",
        r"^([^,;:]{20,120}?),? and,? as a result,? (?!of\b)[^;:]+\.$",
    )
]


@dataclass(frozen=True, eq=False)
class Gap:
    """The key is `fact.text[start:end]`."""

    fact: Fact
    term: Term
    start: int
    end: int
    frame: str

    @property
    def key(self) -> str:
        return self.fact.text[self.start : self.end]

    @property
    def rest(self) -> str:
        return self.filled(" ")

    def filled(self, text: str) -> str:
        before, after = self.fact.text[: self.start], self.fact.text[self.end :]
        return before + (text if before else text[0].upper() + text[1:]) + after

    @property
    def blanked(self) -> str:
        """With "a(n)", since "an" is a clue."""
        return re.sub(rf"\b([Aa])n?( [“\"‘]?{BLANK})", r"\1(n)\2", self.filled(BLANK))

    @property
    def score(self) -> float:
        return self.fact.score * _weight(self)


def gaps(fact: Fact, parse: Doc, mentions: Sequence[Mention]) -> Iterator[Gap]:
    title = fact.passage.paragraph.title
    for mention in mentions:
        span = mention.span
        frame = (
            "entry" * (span.start == 1) if fact.is_entry else frames.frame(span, mention.term.type)
        )
        if frame and mention.term.form:
            gap = Gap(fact, mention.term, span.start_char, frames.end_of(span), frame)
            clues = stems(gap.rest) - stems(title)
            if len(clues) >= MIN_CLUES + (frame == frames.STATEMENT) and not _given_away(
                gap, title
            ):
                yield gap
    for reason in filter(None, (pattern.search(parse.text) for pattern in _REASONS)):
        start, end = reason.span(1)
        yield Gap(fact, Term(fact.text[start:end], "reason", "reason"), start, end, "reason")


def _weight(gap: Gap) -> float:
    """How much a key matters. A name met in passing and a date of no note are trivia."""
    uses = len(gap.term.uses)
    position = gap.fact.passage.positions.start
    # Undefined, a lone word such as "problem" or "Earth" is one that anybody would guess.
    is_term = uses > 1 and gap.term.is_technical and len(stems(gap.key)) > 1
    if gap.frame in ("description", frames.STATEMENT) and not is_term:
        return 0.0
    if gap.term.type == "year" and position >= HISTORY_SENTENCES:
        return 0.0
    if gap.frame == "definition" and gap.start > len("The ") and uses < 2:  # An aside.
        return 0.0
    if gap.frame in _WEIGHTS:
        return _WEIGHTS[gap.frame]
    if gap.frame == "use":
        return 1.0 if uses > 1 else 0.6
    if position < LEAD_SENTENCES or _LANDMARK.search(gap.rest):
        return 1.2 if uses > 1 or gap.term.type == "year" else 0.7
    if gap.term.type == "person":
        return (0.0, 0.6, 0.9)[min(uses, 3) - 1]
    return 0.7 if uses >= 5 and gap.term.type != "year" else 0.0


def _given_away(gap: Gap, title: str) -> bool:
    shown = f"{title} {gap.rest}"
    if gap.term.type == "count":
        return gap.key in gap.rest
    if gap.term.type == "person":
        return share(gap.key, shown) > 0
    echoed = len(roots(gap.key) & roots(shown)) > 0.6 * len(roots(gap.key))
    return echoed or initials(gap.key).upper() in re.findall(r"[A-Z]{2,}", shown)
