"""A SQuAD 2 model, which marks the answer to a question in a passage, or finds none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from autofaq.models.encoder import MAX_TOKENS, Encoder, Floats
from autofaq.models.hardware import Hardware
from autofaq_heuristics.qa_match import Answer

# The first two are what the model was trained with. Answers to "why" and "how" run longer than
# the 30 tokens that are usual for SQuAD.
QUESTION_TOKENS = 64
OVERLAP_TOKENS = 128
ANSWER_TOKENS = 64

_NO_ANSWER = Answer("", 0, 0, float("-inf"))


@dataclass(frozen=True)
class _Window:
    """One input for pair number `pair`. `offsets` place the passage's tokens, which end it."""

    pair: int
    ids: list[int]
    offsets: list[tuple[int, int]]


class Reader:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._encoder = Encoder(folder, hardware)

    def answer(self, pairs: Sequence[tuple[str, str]]) -> list[Answer]:
        """The best span of each (question, passage). A long passage is read in windows."""
        windows = [window for n, pair in enumerate(pairs) for window in self._windows(n, *pair)]
        weight, bias = (self._encoder.head[f"qa_outputs.{part}"] for part in ("weight", "bias"))
        logits = self._encoder.run([w.ids for w in windows], lambda _, v: v @ weight.T + bias)
        answers = [_NO_ANSWER] * len(pairs)
        for window, scores in zip(windows, logits, strict=True):
            found = _best_span(pairs[window.pair][1], window.offsets, scores)
            if found.margin > answers[window.pair].margin:
                answers[window.pair] = found
        return answers

    def _windows(self, pair: int, question: str, passage: str) -> Iterator[_Window]:
        tokenizer = self._encoder.tokenizer
        first, separator = tokenizer.encode("").ids
        asked, read = (tokenizer.encode(t, add_special_tokens=False) for t in (question, passage))
        opening = [first, *asked.ids[:QUESTION_TOKENS], separator, separator]
        room = MAX_TOKENS - len(opening) - 1
        for start in range(0, len(read), room - OVERLAP_TOKENS):
            part = slice(start, start + room)
            yield _Window(pair, [*opening, *read.ids[part], separator], read.offsets[part])
            if part.stop >= len(read):
                break


def _best_span(passage: str, offsets: Sequence[tuple[int, int]], logits: Floats) -> Answer:
    starts, ends = logits[-1 - len(offsets) : -1].T
    positions = np.arange(len(offsets))
    lengths = positions - positions[:, None]
    spans = np.where((lengths >= 0) & (lengths < ANSWER_TOKENS), starts[:, None] + ends, -np.inf)
    first, last = divmod(int(spans.argmax()), len(offsets))
    start, end = offsets[first][0], offsets[last][1]
    # The model says "no answer" by pointing at the input's first token.
    return Answer(passage[start:end], start, end, float(spans[first, last] - logits[0].sum()))
