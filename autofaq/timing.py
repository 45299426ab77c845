"""Seconds spent, by stage."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch(dict[str, float]):
    """`with watch("stage"):` adds the block's time to that stage."""

    def add(self, stage: str, seconds: float) -> None:
        self[stage] = self.get(stage, 0) + seconds

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.add(stage, time.perf_counter() - began)
