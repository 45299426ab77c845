"""The summariser's network, after BERTSUM (Liu, 2019).

MiniLM reads a paragraph with a marker before each sentence and gives a vector per sentence. A small
inter-sentence model then scores each vector beside its neighbours and the paragraph's mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit
from tokenizers import Tokenizer

from autofaq.models.embedder import WIDTH
from autofaq.models.encoder import Encoder, Floats, averaging
from autofaq.models.hardware import Hardware
from autofaq.passages import Paragraph

_CLS, _SEP = 101, 102
# Of a long sentence, the start says what it leans on and the end what it announces.
_HEAD_TOKENS, _TAIL_TOKENS = 32, 8
_TITLE_TOKENS = 18


@dataclass(frozen=True)
class SentenceScores:
    """Probabilities, one for each sentence of a paragraph."""

    asked: Floats  # People ask about it.
    opens: Floats  # It reads well with nothing before it.
    starts: Floats  # A good answer starts here.
    continues: Floats  # An answer that holds the sentence before holds this one too.
    promise: Floats  # An answer from here gets a question that an editor would publish.
    meaning: Floats  # Not a probability: a row for each sentence, close to its embedding.


def layout(tokenizer: Tokenizer, paragraph: Paragraph) -> tuple[list[int], Floats]:
    """The token ids of a paragraph, and the matrix that averages them into sentences."""
    title = f"{paragraph.title}: {paragraph.heading}" if paragraph.heading else paragraph.title
    texts = [title, *(sentence.text for sentence in paragraph.sentences)]
    first, *rest = (tokenizer.encode(text, add_special_tokens=False).ids for text in texts)
    ids, bounds = [_CLS, *first[-_TITLE_TOKENS:]], []
    for sentence, tokens in zip(paragraph.sentences, rest, strict=True):
        tokens = tokens[:_HEAD_TOKENS] + tokens[_HEAD_TOKENS:][-_TAIL_TOKENS:]
        bounds.append((len(ids), len(ids) + len(tokens) + 1))
        ids += [_CLS if sentence.opens_paragraph else _SEP, *tokens]
    return ids, averaging(bounds, len(ids))


def context(paragraph: Paragraph) -> tuple[Floats, Floats]:
    """What the inter-sentence model sees: matrices that pick each sentence, the one before, the one
    after and the mean; and each sentence's place and length."""
    count = len(paragraph.sentences)
    views = [np.eye(count, k=k) for k in (0, -1, 1)] + [np.full((count, count), 1 / count)]
    places = [
        [n == 0, n / 6, n == count - 1, np.log1p(sentence.words) - 3, len(sentence.blocks) > 1]
        for n, sentence in enumerate(paragraph.sentences)
    ]
    return np.array(views, np.float32), np.array(places, np.float32)


class Summariser:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._encoder = Encoder(folder, hardware)

    def features(self, paragraphs: Sequence[Paragraph]) -> list[Floats]:
        """A row for each sentence: what the inter-sentence model sees, then its four logits."""
        head = self._encoder.head
        inputs = [layout(self._encoder.tokenizer, paragraph) for paragraph in paragraphs]
        sentences = self._encoder.run([ids for ids, _ in inputs], lambda n, v: inputs[n][1] @ v)
        features = []
        for paragraph, vectors in zip(paragraphs, sentences, strict=True):
            views, places = context(paragraph)
            seen = np.hstack([*(views @ vectors), places])
            hidden = np.maximum(seen @ head["0.weight"].T + head["0.bias"], 0)
            features.append(np.hstack([seen, hidden @ head["2.weight"].T + head["2.bias"]]))
        return features

    def score(self, paragraphs: Sequence[Paragraph]) -> list[SentenceScores]:
        head, scores = self._encoder.head, []
        for rows in self.features(paragraphs):
            promise = rows @ head["promise.weight"][0] + head["promise.bias"]
            meaning = rows[:, :WIDTH] @ head["meaning.weight"].T + head["meaning.bias"]
            asked, opens, starts, continues = expit(rows[:, -4:]).T
            scores.append(SentenceScores(asked, opens, starts, continues, expit(promise), meaning))
        return scores
