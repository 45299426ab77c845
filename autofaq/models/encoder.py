"""A BERT-like model in int8: token ids in, a vector for each token out."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from autofaq.models.hardware import Hardware

Floats = NDArray[np.float32]

MAX_TOKENS = 512
# Small enough for a batch's activations to stay in the processor's cache.
BATCH_TOKENS = 512


class Encoder:
    def __init__(self, folder: Path, hardware: Hardware | None = None) -> None:
        self._hardware = hardware or Hardware.choose()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.head: dict[str, Floats] = load_file(folder / "head.safetensors")
        self._model = ctranslate2.Encoder(str(folder), **self._hardware.options())

    def run(
        self, inputs: Sequence[Sequence[int]], reduce: Callable[[int, Floats], Floats]
    ) -> list[Floats]:
        """`reduce(n, token vectors)` for each input n, so that the vectors need not be kept."""

        def forward(batch: list[int]) -> list[tuple[int, Floats]]:
            output = self._model.forward_batch([list(inputs[n]) for n in batch])
            on_cpu = output.last_hidden_state.to_device(ctranslate2.Device.cpu)
            states = zip(batch, np.array(on_cpu), strict=True)
            return [(n, reduce(n, vectors[: len(inputs[n])])) for n, vectors in states]

        with ThreadPoolExecutor(self._hardware.lanes) as pool:
            done = pool.map(forward, batches([len(ids) for ids in inputs], BATCH_TOKENS))
            results = dict(pair for batch in done for pair in batch)
        return [results[n] for n in range(len(inputs))]


def batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Indexes, longest first, in groups that hold about `tokens` tokens once padded."""
    order = sorted(range(len(lengths)), key=lambda n: -lengths[n])
    start = 0
    while start < len(order):
        size = max(1, tokens // lengths[order[start]])
        yield order[start : start + size]
        start += size


def averaging(bounds: Sequence[tuple[int, int]], length: int) -> Floats:
    """The matrix that takes the mean of the token vectors within each pair of `bounds`."""
    matrix = np.zeros((len(bounds), length), np.float32)
    for row, (start, stop) in zip(matrix, bounds, strict=True):
        row[start:stop] = 1 / (stop - start)
    return matrix
