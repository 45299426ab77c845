"""Timing whole commands, as users run them, against a site on loopback."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import psutil

SAMPLING_SECONDS = 0.2


@dataclass(frozen=True)
class Cost:
    """Of all a command's processes. `peak` is the most resident memory held at once, in GB."""

    seconds: float
    cpu_seconds: float
    peak: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} CPU s, {self.peak:.2f} GB"


def timed(module: str, *arguments: object, folder: Path | None = None) -> Cost:
    command, silent = [sys.executable, "-m", module, *map(str, arguments)], subprocess.DEVNULL
    began, before, ended = time.perf_counter(), _cpu_of_children(), Event()
    with (
        subprocess.Popen(command, cwd=folder, stdout=silent, stderr=silent) as process,
        ThreadPoolExecutor(1) as watcher,
    ):
        peak = watcher.submit(_peak, psutil.Process(process.pid), ended)
        try:
            status, seconds = process.wait(), time.perf_counter() - began
        finally:
            ended.set()
    if status:
        raise subprocess.CalledProcessError(status, command)
    return Cost(seconds, _cpu_of_children() - before, peak.result() / 1e9)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _peak(process: psutil.Process, ended: Event) -> int:
    peak, pause = 0, SAMPLING_SECONDS / 8  # Sooner at first, for the commands that end at once.
    while not ended.wait(pause := min(1.2 * pause, SAMPLING_SECONDS)):
        with suppress(psutil.NoSuchProcess):
            family = process, *process.children(recursive=True)
            peak = max(peak, sum(member.memory_info().rss for member in family))
    return peak


def build(url: str, work: Path) -> Cost:
    return timed("autofaq", "build", "--url", url, "--out", work / "faq", "--state", work / "state")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The folder's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
