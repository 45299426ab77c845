"""Workers on a Dask cluster, which itself gives a dead worker's task to another."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from threading import Lock
from typing import Any
from uuid import uuid4

from autofaq.errors import AutoFaqError, UsageError
from autofaq.models.hardware import cores
from autofaq.models.store import first_cause
from autofaq.workers.task import DIED, PageError, Task, Written, write

# Seconds without any worker, after which a build gives up.
PATIENCE = 120
MAX_TASKS = 1024


class Cluster:
    def __init__(self, address: str) -> None:
        if not address.strip():
            raise UsageError("scheduler must be an address, such as tcp://127.0.0.1:8786.")
        if not find_spec("distributed"):
            raise UsageError("A scheduler needs Dask: pip install 'autofaq[dask]'.")
        self._address, self._lock = address, Lock()
        self._client: Any = None
        self._waiters = ThreadPoolExecutor(MAX_TASKS)
        self._workers, self._counted, self._staffed = 1, 0.0, 0.0

    def room(self) -> int:
        return min(4 * max(self._workers, 1), MAX_TASKS)

    def prepare(self) -> None:
        pass  # Its workers outlive a build, and keep their models.

    def submit(self, task: Task) -> Future[Written]:
        if self._client is None:
            self._connect()
        return self._waiters.submit(self._write, task)

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
        self._waiters.shutdown()

    def _connect(self) -> None:
        import distributed

        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # We say it in a line.
        try:
            self._client = distributed.Client(self._address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise self._unusable(first_cause(error)) from error
        self._staffed = time.monotonic()

    def _write(self, task: Task) -> Written:
        from distributed import KilledWorker

        try:
            # As an argument, the task would be searched field by field for futures.
            future = self._client.submit(partial(_on_worker, task), key=f"autofaq-{uuid4().hex}")
            while True:
                self._count_workers()
                try:
                    written: Written = future.result(timeout=1)
                    return written
                except TimeoutError:
                    if future.status == "error":
                        raise
        except AutoFaqError, PageError:
            raise
        except KilledWorker:
            raise PageError(DIED) from None
        except Exception as error:  # A lost scheduler, or a worker that lacks AutoFAQ.
            raise self._unusable(first_cause(error)) from error

    def _count_workers(self) -> None:
        with self._lock:
            if (now := time.monotonic()) - self._counted > 1:
                self._workers, self._counted = len(self._client.nthreads()), now
                if self._workers:
                    self._staffed = now
            if not self._workers and now - self._staffed > PATIENCE:
                raise self._unusable(f"it has had no worker for {PATIENCE} seconds")

    def _unusable(self, cause: str) -> AutoFaqError:
        return AutoFaqError(f"The Dask scheduler at {self._address} cannot be used ({cause}).")


def _on_worker(task: Task) -> Written:
    from distributed import get_worker

    return write(task, min(get_worker().state.nthreads, cores()))
