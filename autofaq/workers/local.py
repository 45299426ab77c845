"""Workers on this machine. They are apart from the driver, so that a crash costs one page."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Lock, Semaphore

from autofaq.errors import AutoFaqError
from autofaq.models.hardware import cores
from autofaq.settings import Settings
from autofaq.workers.process import Died, Process
from autofaq.workers.task import DIED, PageError, Task, Written, lanes

# spaCy keeps every word that it meets, so a process is renewed after this much text.
RENEW_AFTER_CHARACTERS = 10_000_000


class Processes:
    def __init__(self, settings: Settings, count: int) -> None:
        self._workers = [_Worker(settings, count) for _ in range(count)]
        self._free: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers * lanes(settings):
            self._free.put(worker)
        self._lanes = self._free.qsize()
        self._threads = ThreadPoolExecutor(self._lanes)

    def room(self) -> int:
        return 2 * self._lanes

    def prepare(self) -> None:
        self._workers[0].start()  # A small site may never need the others.

    def submit(self, task: Task) -> Future[Written]:
        return self._threads.submit(self._write, task)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _write(self, task: Task) -> Written:
        worker = self._free.get()
        try:
            return worker.write(task)
        finally:
            self._free.put(worker)


class _Worker:
    """One of `among` processes, started when it is needed and again if it dies."""

    def __init__(self, settings: Settings, among: int) -> None:
        self._settings, self._among, self._lanes = settings, among, lanes(settings)
        self._turn, self._open_lanes, self._starting = Lock(), Semaphore(self._lanes), Lock()
        self._process: Process | None = None
        self._characters, self._closed = 0, False

    def start(self) -> Process:
        with self._starting:
            if self._closed:
                raise Died
            if self._process is None or not self._process.alive:
                threads = min(cores(), -(-cores(limit=None) // self._among))
                self._process = Process(self._settings, threads)
            return self._process

    def write(self, task: Task) -> Written:
        if self._characters > RENEW_AFTER_CHARACTERS:
            with self._taking(self._lanes):
                if self._process and self._characters > RENEW_AFTER_CHARACTERS:
                    self._process.close()
                    self._characters = 0
        self._characters += len(task.article.plain())
        with suppress(Died), self._taking(1):
            return self._started().write(task)
        # Alone this time, since the cause may have been the other article in hand.
        with self._taking(self._lanes):
            process = self._started()
            try:
                return process.write(task)
            except Died:
                if process.loaded.exception():
                    raise AutoFaqError(
                        "A worker died while it loaded the models; each needs about 2 GB of memory."
                    ) from None
                raise PageError(DIED) from None

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process:
            self._process.close()

    @contextmanager
    def _taking(self, count: int) -> Iterator[None]:
        with self._turn:
            for _ in range(count):
                self._open_lanes.acquire()
        try:
            yield
        finally:
            self._open_lanes.release(count)

    def _started(self) -> Process:
        process = self.start()
        if isinstance(error := process.loaded.exception(), AutoFaqError):
            raise error
        return process
