"""A child process that holds the models, and both ends of the pipes to it.

The usual process pools give a process one task at a time, and their children outlive a driver
that is killed.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Lock, Thread
from typing import Any

from autofaq.errors import AutoFaqError
from autofaq.models.startup import import_spacy
from autofaq.models.store import first_cause
from autofaq.settings import Settings
from autofaq.workers.task import PageError, Task, Written, lanes, load, unload, write

# Unlike multiprocessing, this never imports the caller's script.
_CHILD = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:];"
    "from autofaq.workers.process import main; main()"
)
_ENVIRONMENT = {
    # NumPy's products are small here, and its idle threads would spin on the models' cores.
    "OPENBLAS_NUM_THREADS": "1",
    # Or glibc hands each batch's buffers back to the system, and faults them in for the next.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
    "MALLOC_TOP_PAD_": str(64 << 20),
}
# For a process to stop its grammar server. One that is stuck never answers.
_SECONDS_TO_CLOSE = 10


class Died(Exception):
    """The process ended before it answered."""


class Process:
    def __init__(self, settings: Settings, threads: int) -> None:
        command = [sys.executable, "-P", "-c", _CHILD, *sys.path]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_ENVIRONMENT | os.environ
        )
        self._numbers, self._sending = count(), Lock()
        self._waiting: dict[int, Future[Any]] = {}
        self.alive = True
        level = logging.getLogger("autofaq").getEffectiveLevel()
        self.loaded: Future[None] = self._send((settings, threads, level))
        self._reader = Thread(target=self._receive, daemon=True)
        self._reader.start()

    def write(self, task: Task) -> Written:
        written: Written = self._send(task).result()
        return written

    def close(self) -> None:
        self._child.terminate()
        self._reader.join(_SECONDS_TO_CLOSE)
        self._child.kill()
        self._reader.join()

    def _send(self, message: object) -> Future[Any]:
        assert self._child.stdin
        with self._sending:
            if not self.alive:
                raise Died
            number, future = next(self._numbers), Future[Any]()
            self._waiting[number] = future
            with suppress(OSError, ValueError):  # The reader will find the child dead.
                pickle.dump((number, message), self._child.stdin)
                self._child.stdin.flush()
        return future

    def _receive(self) -> None:
        assert self._child.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._child:
            while True:
                number, answer = pickle.load(self._child.stdout)
                future = self._waiting.pop(number)
                failed = isinstance(answer, Exception)
                (future.set_exception if failed else future.set_result)(answer)
        with self._sending:
            self.alive = False
        for future in self._waiting.values():
            future.set_exception(Died())


def main() -> None:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    pipe, sending = os.fdopen(os.dup(1), "wb"), Lock()
    os.dup2(2, 1)  # A library that prints must not write into the results.

    def answer(number: int, task: Task | None) -> None:
        result: object = None
        try:
            if task:
                result = write(task, threads)
            else:
                import_spacy()
                load(settings, threads)
        except (AutoFaqError, PageError) as error:
            result = error
        except Exception as error:
            result = AutoFaqError(f"The models cannot be loaded ({first_cause(error)}).")
        with sending:
            pickle.dump((number, result), pipe)
            pipe.flush()

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        number, (settings, threads, level) = pickle.load(sys.stdin.buffer)
        log = logging.getLogger("autofaq")
        log.handlers, log.propagate = [logging.StreamHandler()], False
        log.setLevel(level)
        pool = ThreadPoolExecutor(lanes(settings))
        pool.submit(answer, number, None)
        while True:
            pool.submit(answer, *pickle.load(sys.stdin.buffer))
    finally:  # The driver is done, or dead.
        try:
            unload()
        finally:
            os._exit(0)  # Does not wait for the articles in hand.
