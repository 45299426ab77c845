"""What every filter takes and gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    """A question and the passage that should answer it, as plain text.

    `span` is the exact answer that the question was written for, if there was one.
    """

    question: str
    passage: str
    span: str = ""


@dataclass(frozen=True)
class Verdict:
    """`score` runs from 0 (worst) to 1. `reason` is a lower-case clause, given for a pass too."""

    passed: bool
    score: float
    reason: str
