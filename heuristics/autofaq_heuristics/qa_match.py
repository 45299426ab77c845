"""QA match: a reading model must find the question's answer in the passage."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autofaq_heuristics.verdict import Candidate, Verdict

# The 7th percentile of 400 of our labelled pairs. It fails 85% of 200 questions put to another
# paragraph of their article. SQuAD's 0 would fail twice as many good pairs.
MIN_MARGIN = -2.0
# Word F1 at which two spans are one answer: a word more or less in three, by judgement.
MIN_OVERLAP = 0.8
# Margins run from about -15 to 15; this spreads them over the scores.
MARGIN_SCALE = 4.0


@dataclass(frozen=True)
class Answer:
    """The best span, `passage[start:end]`, and how far its logit lies above "no answer"."""

    text: str
    start: int
    end: int
    margin: float


def check(candidates: Sequence[Candidate], answers: Sequence[Answer]) -> list[Verdict]:
    return [_judge(*pair) for pair in zip(candidates, answers, strict=True)]


def _judge(candidate: Candidate, answer: Answer) -> Verdict:
    score = 0.5 + 0.5 * math.tanh((answer.margin - MIN_MARGIN) / MARGIN_SCALE / 2)
    if answer.margin < MIN_MARGIN or not answer.text.strip():
        return Verdict(False, min(score, 0.5), "the passage does not answer it")
    overlap = _overlap(answer.text, candidate.span) if candidate.span else 1.0
    if overlap < MIN_OVERLAP:
        return Verdict(False, score * overlap / 2, "its answer is not the span it was written for")
    return Verdict(True, score, "the passage answers it")


def _overlap(found: str, wanted: str) -> float:
    """SQuAD's word F1, which ignores case, punctuation and articles."""
    one, other = (
        Counter(w for w in re.findall(r"\w+", text.casefold()) if w not in ("a", "an", "the"))
        for text in (found, wanted)
    )
    total = one.total() + other.total()
    return 2 * (one & other).total() / total if total else float(found == wanted)
