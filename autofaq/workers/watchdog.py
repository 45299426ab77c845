"""Ending a worker that is stuck, so that the driver can treat it as one that died."""

import faulthandler
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

_lock = Lock()
_deadlines: list[float] = []


@contextmanager
def exit_after(seconds: float) -> Iterator[None]:
    """Ends the whole process if the block takes longer. Several threads may each have a limit."""
    deadline = time.monotonic() + seconds
    with _lock:
        _deadlines.append(deadline)
        _set_timer()
    try:
        yield
    finally:
        with _lock:
            _deadlines.remove(deadline)
            _set_timer()


def _set_timer() -> None:
    # A timer in Python would never run beside a regular expression that does not end.
    if _deadlines:
        left = max(min(_deadlines) - time.monotonic(), 0.001)
        faulthandler.dump_traceback_later(left, file=_nowhere(), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
