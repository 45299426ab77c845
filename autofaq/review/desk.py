"""The entries as an editor sees them: what is decided on each, and which comes next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from autofaq import edits
from autofaq.edits.finding import Text
from autofaq.errors import AutoFaqError
from autofaq.faq import Entry, Faq
from autofaq.passages import Passage, text_key
from autofaq_crawler.article import Article

Show = Literal["undecided", "all", "approved", "hidden"]

# All of an edit but its line, which moves whenever an earlier edit grows.
_MEANING = attrgetter("key", "status", "pin", "question", "original", "answer", "quote")


@dataclass(frozen=True, slots=True)
class Card:
    """`entry` is as edited, and `written` as the build wrote it, if it did."""

    id: str
    faq: Faq
    number: int
    entry: Entry
    written: Entry | None
    status: Literal["undecided", "approved", "hidden"]

    @property
    def wording(self) -> str:
        """A hash of its text, so that a page left open cannot decide on other words."""
        return text_key(self.entry.question + self.entry.plain_answer())


class _Page(NamedTuple):
    meaning: Sequence[object]
    cards: list[Card]
    stale: int


class Desk:
    """Follows the edits file, whoever changes it."""

    def __init__(
        self, faqs: Sequence[Faq], article: Callable[[str], Article | None], path: Path
    ) -> None:
        self.faqs, self.path = faqs, path
        self._article = lru_cache(8)(article)
        self._text = lru_cache(8)(lambda url, ids: Text(self._article(url), ids))
        self._pages: dict[str, _Page] = {}
        self._stamp: object = None
        self._refresh()

    def cards(self, url: str = "") -> list[Card]:
        """Those of the article at `url`, or else of all."""
        self._refresh()
        return [card for at, page in self._pages.items() if url in ("", at) for card in page.cards]

    def card(self, id: str, wording: str) -> Card:
        card = next((card for card in self.cards() if card.id == id), None)
        if not card or card.wording != wording:
            raise AutoFaqError("This entry has changed since it was shown; reload the page.")
        return card

    def passage(self, card: Card) -> Passage | None:
        if card.entry.kind != "passage":
            return None
        text = self._text(card.faq.url, frozenset(entry.id for entry in card.faq.entries))
        words = (card.written or card.entry).plain_answer()
        # An entry that an editor added has no passage's id, and is found by its words.
        return text.passage(card.entry.id, words) or next(iter(text.quoted(words)), None)

    def stale_count(self) -> int:
        return sum(page.stale for page in self._pages.values()) + len(self._strays)

    def stale(self) -> list[tuple[edits.Stale, edits.Edit]]:
        self._refresh()
        faqs = (faq for faq in self.faqs if self._pages[faq.url].stale)
        found = [stale for faq in faqs for stale in self._apply(faq).stale] + self._strays
        by_line = {edit.line: edit for edit in self._edits}
        return [(stale, by_line[stale.line]) for stale in found]

    def _refresh(self) -> None:
        stat = self.path.stat() if self.path.exists() else None
        stamp = (stat.st_ino, stat.st_mtime_ns, stat.st_size) if stat else ()
        if stamp == self._stamp:
            return
        self._edits = edits.load(self.path if stat else None).among(f.url for f in self.faqs)
        for faq in self.faqs:
            meaning = [self._edits.hidden_anywhere, *map(_MEANING, self._edits.of_page(faq.url))]
            if faq.url not in self._pages or self._pages[faq.url].meaning != meaning:
                applied = self._apply(faq)
                cards = self._cards(faq, applied)
                self._pages[faq.url] = _Page(meaning, cards, len(applied.stale))
        self._strays = edits.strays(self._edits, self._pages)
        self._stamp = stamp

    def _apply(self, faq: Faq) -> edits.Applied:
        return edits.apply(faq, self._edits, lambda: self._article(faq.url), keep_hidden=True)

    def _cards(self, faq: Faq, applied: edits.Applied) -> list[Card]:
        stale = {stale.line for stale in applied.stale}
        live = {edit.key: edit for edit in self._edits.of_page(faq.url) if edit.line not in stale}
        written = {entry.id: entry for entry in faq.entries}
        # In the build's order, so that pinning an entry does not change which one comes next.
        ranks = {id: rank for rank, id in enumerate(written)}
        entries = sorted(applied.faq.entries, key=lambda entry: ranks.get(entry.id, len(ranks)))
        return [
            Card(
                edits.entry_id(faq.url, entry),
                applied.faq,
                number,
                entry,
                written.get(entry.id),
                (live[entry.id].status or "approved") if entry.id in live else "undecided",
            )
            for number, entry in enumerate(entries, 1)
        ]


def move(cards: list[Card], at: str, step: int, show: Show) -> Card | None:
    """The card with the id `at` or, with a `step`, the nearest in that direction that is shown.

    It goes round, and starts from the first if there is no such id.
    """
    cards = cards[::-1] if step < 0 else cards
    here = next((n for n, card in enumerate(cards) if card.id == at), -1)
    if here >= 0 and not step:
        return cards[here]
    onward = cards[here + 1 :] + cards[: here + 1]
    return next((card for card in onward if show in ("all", card.status)), None)
