"""Extraction as a crawl or a folder needs it: limited in time, with its outcome on record."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from autofaq_crawler.article import Article
from autofaq_crawler.errors import OwnOutput, PastLimit, StandIn, unread
from autofaq_crawler.visits import Record, digest

MAX_SECONDS = 20.0


def read(extract: Callable[[], Article], record: Record) -> tuple[Article | None, Record]:
    """The article, if there is one, and `record` with the outcome."""
    try:
        with time_limit():
            article = extract()
    except Exception as error:
        why = unread("", error)
        links = () if isinstance(error, OwnOutput) else record.links
        stand_in = isinstance(error, StandIn)
        return None, replace(
            record, reason=why.reason, kind=why.kind, stand_in=stand_in, links=links
        )
    return article, replace(record, text=digest(article.plain().encode()))


class _TimeUp(BaseException):
    """Not an Exception, which libraries catch and carry on from."""


@contextmanager
def time_limit(seconds: float | None = None) -> Iterator[None]:
    """Counts processor time, so a busy machine fails no page. Needs Unix and the main thread."""
    seconds = seconds or MAX_SECONDS
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise _TimeUp

    before = signal.signal(signal.SIGVTALRM, stop)
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1.0)
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _TimeUp:
        raise PastLimit(f"reading the page took longer than {seconds:g} seconds") from None
    finally:
        signal.signal(signal.SIGVTALRM, before)
