"""Sentence embeddings from the sentence-transformers model all-MiniLM-L6-v2."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from autofaq.models.encoder import Encoder, Floats
from autofaq.models.hardware import Hardware

_MAX_TOKENS, WIDTH = 128, 384


class Embedder:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._encoder = Encoder(folder, hardware)
        self._encoder.tokenizer.enable_truncation(_MAX_TOKENS)

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text: the mean of its tokens, as the model was trained to give."""
        inputs = [encoding.ids for encoding in self._encoder.tokenizer.encode_batch(list(texts))]
        means = self._encoder.run(inputs, lambda _, vectors: vectors.mean(axis=0))
        vectors = np.array(means, np.float32).reshape(len(texts), WIDTH)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def is_common(self, word: str) -> bool:
        """The vocabulary doubles as a list of the 20,000 commonest English words."""
        return self._encoder.tokenizer.token_to_id(word) is not None
