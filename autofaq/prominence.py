"""How much an entry matters to an article's readers, which the ranker, seeing one passage, can only
guess. It orders the page, and drops nothing."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.special import expit, logit
from spacy.lang.en.stop_words import STOP_WORDS

from autofaq.passages import Paragraph, Passage, readable
from autofaq_heuristics.inflections import singular

# A logistic regression, as printed by `python -m eval.ranker`.
WEIGHTS, BIAS = (1.52, -0.78, 0.63, 0.69, 0.73, -0.4, -1.54, 0.99), -3.32
# Someone who is named fewer times than this is a side figure.
MIN_MENTIONS = 5


class Prominence:
    def __init__(self, text: Sequence[Paragraph]) -> None:
        sentences = [sentence for paragraph in text for sentence in paragraph.sentences]
        self._uses = Counter(word for sentence in sentences for word in _words(sentence.text))
        self._length = len(sentences)

    def chance(self, question: str, passage: Passage, centrality: float, guess: float) -> float:
        """The chance that an editor would put a sound entry among the page's first five."""
        evidence = self.evidence(question, passage, centrality, guess)
        return float(expit(BIAS + np.dot(WEIGHTS, evidence)))

    def evidence(
        self, question: str, passage: Passage, centrality: float, guess: float
    ) -> tuple[float, ...]:
        asked, title = _words(readable(question)), set(_words(passage.paragraph.title))
        names = _words(" ".join(re.findall(r"(?<= )[A-Z][a-z]+", question)))
        return (
            centrality,
            passage.positions.start / self._length,
            passage.paragraph.opens_section and passage.start == 0,
            len(title.intersection(asked)) / max(1, len(title)),
            fmean([math.log1p(self._uses[word]) for word in asked] or [0]),
            any(self._uses[name] < MIN_MENTIONS for name in names),
            bool(passage.term),
            logit(guess),
        )


def _words(text: str) -> list[str]:
    words = re.findall(r"\w\w+", text.lower())
    return [singular(word) for word in words if word not in STOP_WORDS]
