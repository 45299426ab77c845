"""Who we say we are, and how long we wait between requests."""

import asyncio
import time
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from ipaddress import ip_address
from urllib.parse import urlsplit

from autofaq_crawler.directives import ROBOT_NAME

USER_AGENT = f"{ROBOT_NAME}/{version('autofaq')} (FAQ generator)"
DEFAULT_DELAY = 1.0
MAX_WAIT = 120.0


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def retry_after(header: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    if header.isdecimal():
        return float(header)
    return max(0.0, (timestamp(header) or 0.0) - time.time())


def timestamp(header: str) -> float | None:
    """The time that a header names, if it is a valid date."""
    try:
        date = parsedate_tz(header)
        return mktime_tz(date) if date else None
    except ValueError, OverflowError:
        return None


class Pace:
    """Keeps a pause between the end of one request and the start of the next."""

    def __init__(self, url: str) -> None:
        self._delay = 0.0 if is_loopback(url) else DEFAULT_DELAY
        self._asked = 0.0
        self._ended = float("-inf")

    def slow_to(self, delay: float) -> None:
        self._delay = max(self._delay, delay)

    def rest(self, asked: float = 0.0) -> None:
        """Starts the pause, which is longer if the server has `asked` for that."""
        self._ended, self._asked = time.monotonic(), asked

    def remaining(self) -> float:
        return max(0.0, self._ended + max(self._delay, self._asked) - time.monotonic())

    async def wait(self) -> None:
        await asyncio.sleep(self.remaining())
