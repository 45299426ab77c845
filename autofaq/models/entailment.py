"""An entailment model, which says whether a text supports a claim, refutes it or does neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import softmax

from autofaq.models.encoder import MAX_TOKENS, Encoder
from autofaq.models.hardware import Hardware


@dataclass(frozen=True)
class Support:
    """Chances that add up to 1, in the order of the model's outputs."""

    refuted: float
    supported: float
    unsettled: float


class Entailment:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._encoder = Encoder(folder, hardware)
        self._encoder.tokenizer.enable_truncation(MAX_TOKENS)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Support]:
        """For each (text, claim)."""
        head = {name.removeprefix("classifier."): v for name, v in self._encoder.head.items()}
        inputs = [encoding.ids for encoding in self._encoder.tokenizer.encode_batch(list(pairs))]
        found = []
        for first in self._encoder.run(inputs, lambda _, vectors: vectors[0].copy()):
            hidden = np.tanh(head["dense.weight"] @ first + head["dense.bias"])
            logits = head["out_proj.weight"] @ hidden + head["out_proj.bias"]
            found.append(Support(*map(float, softmax(logits))))
        return found
