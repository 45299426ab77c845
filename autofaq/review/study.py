"""The paper's study: which entry a rater sees next."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from autofaq.errors import AutoFaqError
from autofaq.faq import Entry, Faq
from autofaq.review.ratings import Marks, Rated, Rating, RatingsFile
from autofaq_crawler.markup import plain

RATERS = 3
# For this long an entry on someone's screen counts as rated, so that a fourth rater gets another.
HELD_SECONDS = 600


class Item(NamedTuple):
    """An entry to rate. `key` is a hash of its text, so a page left open cannot rate another."""

    key: str
    faq: Faq
    entry: Entry
    rated: Rated


class Progress(NamedTuple):
    total: int
    finished: int
    mine: int


class Study:
    def __init__(self, faqs: Sequence[Faq], file: RatingsFile) -> None:
        self._faqs, self._file = faqs, file
        self._held: dict[str, tuple[str, float]] = {}

    @cached_property
    def _items(self) -> dict[str, Item]:
        # Shuffled, so that a rater cannot tell an entry's rank, but the same for everyone, so
        # that entries get finished; and by article, which a rater then reads only once.
        return {
            item.key: item
            for faq in sorted(self._faqs, key=lambda faq: _hash(faq.url))
            for item in sorted((_item(faq, entry) for entry in faq.entries), key=lambda i: i.key)
        }

    def next(self, rater: str, url: str = "") -> Item | None:
        """An entry that still needs this rater: of the article at `url`, or else of any."""
        now = time.monotonic()
        self._held.pop(rater, None)
        held = Counter(key for key, until in self._held.values() if until > now)
        found = None
        for item, raters in self._raters(url):
            if rater not in raters and len(raters) < RATERS:
                if len(raters) + held[item.key] < RATERS:
                    found = item
                    break
                found = found or item  # Those who hold it may have left.
        if found:
            self._held[rater] = found.key, now + HELD_SECONDS
        return found

    def progress(self, rater: str, url: str = "") -> Progress:
        every = [raters for _, raters in self._raters(url)]
        finished = sum(len(raters) >= RATERS for raters in every)
        return Progress(len(every), finished, sum(rater in raters for raters in every))

    def item(self, key: str) -> Item:
        if key not in self._items:
            raise AutoFaqError("This entry has changed since it was shown; reload the page.")
        return self._items[key]

    def rate(self, key: str, marks: Marks) -> None:
        item = self.item(key)
        fields = marks.model_dump() | item.rated._asdict()
        self._file.add(Rating(version=1, time=datetime.now(UTC), title=item.faq.title, **fields))

    def _raters(self, url: str) -> Iterator[tuple[Item, dict[str, Rating]]]:
        ratings, items = self._file.read(), self._items.values()
        return ((i, ratings.get(i.rated, {})) for i in items if url in ("", i.faq.url))


def _item(faq: Faq, entry: Entry) -> Item:
    rated = Rated(faq.url, plain(entry.question), entry.plain_answer())
    return Item(_hash("\0".join(rated)), faq, entry, rated)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
