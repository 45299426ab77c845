"""The ranker: a cross-encoder that predicts whether an editor would publish an entry.

It reads all the questions for a passage in one input, so the passage is encoded once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scipy.special import expit
from tokenizers import Tokenizer

from autofaq.models.encoder import Encoder, Floats, averaging
from autofaq.models.hardware import Hardware

# The columns of the model's output. Row 0 judges the answer alone, the others a question each.
GOOD = 0
FAULTS = ("dangling", "trivial", "premise", "unanswered", "grammar")
FIRST_FIVE = 1 + len(FAULTS)

_START, _END = 0, 2
_TITLE_TOKENS, _QUESTION_TOKENS, _ANSWER_TOKENS = 24, 36, 240
MAX_QUESTIONS = 6


@dataclass(frozen=True)
class Choice:
    """An answer under its article's title, and the questions that might stand over it."""

    title: str
    answer: str
    questions: Sequence[str]


@dataclass(frozen=True)
class Rating:
    """The chances that the answer reads well alone, that the question suits it, and that an
    editor who passed the entry would put it among the page's first five."""

    answer: float
    question: float
    first_five: float
    likeliest_fault: str


def layout(tokenizer: Tokenizer, choice: Choice) -> tuple[list[int], Floats]:
    """The token ids, and the matrix that averages them into the answer and each question."""

    def tokens(text: str, limit: int) -> list[int]:
        return [*tokenizer.encode(text, add_special_tokens=False).ids[:limit], _END]

    ids, bounds = [_START, *tokens(choice.title, _TITLE_TOKENS)], []
    for question in choice.questions:
        start = len(ids)
        ids += tokens(question, _QUESTION_TOKENS)
        bounds.append((start, len(ids)))
    start = len(ids)
    ids += [_END, *tokens(choice.answer, _ANSWER_TOKENS)]
    return ids, averaging([(start, len(ids)), *bounds], len(ids))


class Ranker:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._encoder = Encoder(folder, hardware)

    def rate(self, choices: Sequence[Choice]) -> list[list[Rating]]:
        head = self._encoder.head
        inputs = [layout(self._encoder.tokenizer, choice) for choice in choices]
        ratings = []
        for rows in self._encoder.run([ids for ids, _ in inputs], lambda n, v: inputs[n][1] @ v):
            answer = float(expit(rows[:1] @ head["answer.weight"].T + head["answer.bias"])[0, 0])
            questions = expit(rows[1:] @ head["question.weight"].T + head["question.bias"])
            ratings.append([_rating(answer, chances) for chances in questions])
        return ratings


def _rating(answer: float, chances: Floats) -> Rating:
    fault = FAULTS[chances[1:FIRST_FIVE].argmax()]
    return Rating(answer, float(chances[GOOD]), float(chances[FIRST_FIVE]), fault)
