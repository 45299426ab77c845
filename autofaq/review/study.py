"""The paper's study: which entry a rater sees next."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from autofaq.errors import AutoFaqError
from autofaq.faq import Entry, Faq
from autofaq.review.ratings import Marks, Rated, Rating, RatingsFile
from autofaq_crawler.markup import plain

RATERS = 3
# For this long an entry on someone's screen counts as rated, so that a fourth rater gets another.
HELD_SECONDS = 600


@dataclass(frozen=True)
class Item:
    """An entry to rate. `key` is a hash of its text, so a page left open cannot rate another."""

    key: str
    faq: Faq
    entry: Entry
    rated: Rated


class Study:
    def __init__(self, faqs: Iterable[Faq], file: RatingsFile) -> None:
        self.file = file
        # Shuffled, so that a rater cannot tell an entry's rank, but the same for everyone, so
        # that entries are finished; and by article, which a rater then has to read only once.
        self.items = {
            item.key: item
            for faq in sorted(faqs, key=lambda faq: _hash(faq.url))
            for item in sorted((_item(faq, entry) for entry in faq.entries), key=lambda i: i.key)
        }
        self._held: dict[str, tuple[str, float]] = {}

    def next(self, rater: str, url: str = "") -> Item | None:
        """An entry that still needs this rater, from the article at `url` if there is one."""
        ratings, now = self.file.read(), time.monotonic()
        self._held.pop(rater, None)
        held = Counter(key for key, until in self._held.values() if until > now)
        found = None
        for item in self.items.values():
            raters = ratings.get(item.rated, {})
            if url in ("", item.faq.url) and rater not in raters and len(raters) < RATERS:
                if len(raters) + held[item.key] < RATERS:
                    found = item
                    break
                found = found or item  # Those who hold it may have left.
        if found:
            self._held[rater] = found.key, now + HELD_SECONDS
        return found

    def item(self, key: str) -> Item:
        if key not in self.items:
            raise AutoFaqError("This entry has changed since it was shown; reload the page.")
        return self.items[key]

    def rate(self, key: str, marks: Marks) -> None:
        item = self.item(key)
        fields = marks.model_dump() | item.rated._asdict()
        self.file.add(Rating(version=1, time=datetime.now(UTC), title=item.faq.title, **fields))


def _item(faq: Faq, entry: Entry) -> Item:
    rated = Rated(faq.url, plain(entry.question), entry.plain_answer())
    return Item(_hash("\0".join(rated)), faq, entry, rated)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
