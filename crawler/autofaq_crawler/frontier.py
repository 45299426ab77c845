"""The pages still to be read, breadth-first, with endless families of URLs cut short."""

import re
from collections import Counter, deque
from urllib.parse import urlsplit

from autofaq_crawler.errors import Unread
from autofaq_crawler.scope import page_key, segments

MAX_URLS = 50_000
MAX_DEPTH = 100
MAX_VARIANTS = 200
MAX_REPEATS = 3
MAX_URL_LENGTH = 2_000

_DATE = re.compile(r"\b\d{4}([-/]\d\d?){1,2}(?=/?$|\.html?$)")


class Frontier:
    def __init__(self) -> None:
        self.queue: deque[tuple[str, int]] = deque()
        self._seen: set[str] = set()
        self._variants: Counter[str] = Counter()
        self._reported: set[str] = set()

    def add(self, url: str, depth: int, *, listed: bool = False) -> Unread | None:
        """Queues a new URL. The first one that each limit refuses comes back, to be reported.

        One that is `listed` in a sitemap belongs to no endless family.
        """
        key = page_key(url)
        if key in self._seen:
            return None
        limit = self._limit(url, depth, listed)
        if limit is None:
            self._seen.add(key)
            self.queue.append((url, depth))
        elif limit not in self._reported:
            self._reported.add(limit)
            return Unread(url, f"this and others like it are left out: {limit}", "skipped")
        return None

    def _limit(self, url: str, depth: int, listed: bool) -> str | None:
        if len(self._seen) >= MAX_URLS:
            return f"the crawl has reached {MAX_URLS:,} URLs"
        if depth > MAX_DEPTH:
            return f"it is more than {MAX_DEPTH} links from the start"
        if len(url) > MAX_URL_LENGTH:
            return f"the URL is longer than {MAX_URL_LENGTH:,} characters"
        if max(Counter(segments(url)).values(), default=0) > MAX_REPEATS:
            return f"the path has one segment more than {MAX_REPEATS} times"
        parts = urlsplit(url)
        family = _DATE.sub("DATE", parts.path) + ("?QUERY" if parts.query else "")
        if family != parts.path and not listed:
            self._variants[family] += 1
            if self._variants[family] > MAX_VARIANTS:
                return f"there are more than {MAX_VARIANTS} URLs of the form {family}"
        return None
