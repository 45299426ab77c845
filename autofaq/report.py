"""What a build did."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from autofaq.edits import Stale
from autofaq.timing import Stopwatch

Status = Literal["built", "unchanged", "skipped", "failed"]

# Pages that their owner keeps from readers or from search engines.
_UNLISTED = re.compile(r"noindex|robots\.txt|\b40[137]\b|log ?in|sign ?in|draft|exclude")
_ID = re.compile(r"[a-z0-9-]*[0-9a-f]{16}")
_ADDRESS = re.compile(r"\b\w+://[^\s,]+")


@dataclass(frozen=True)
class Page:
    """`reason` says why a page was skipped or failed, and `note` why it has few entries.

    `file` is its page in the output folder, if it has one.
    """

    url: str
    status: Status
    title: str = ""
    entries: int = 0
    file: str = ""
    reason: str = ""
    note: str = ""


@dataclass(frozen=True)
class Change:
    """An entry that differs from what was last published. `id` is the one in faq.jsonl."""

    change: Literal["added", "changed", "removed"]
    id: str
    url: str
    question: str


@dataclass
class Report:
    """`entries` counts all that is published. `drops` and `seconds` cover this run's work.

    `kept` and `removed` hold the URLs of earlier articles that this run did not get again, and
    `partial` says why it did not see the whole source.
    """

    pages: list[Page] = field(default_factory=list)
    entries: int = 0
    changes: list[Change] = field(default_factory=list)
    stale_edits: list[Stale] = field(default_factory=list)
    partial: str = ""
    kept: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    drops: Counter[str] = field(default_factory=Counter)
    seconds: Stopwatch = field(default_factory=Stopwatch)

    def counts(self) -> dict[Status, int]:
        found = Counter(page.status for page in self.pages)
        return {status: found[status] for status in get_args(Status)}

    def articles(self) -> int:
        """How many pages have an FAQ that is up to date."""
        return sum(page.status in ("built", "unchanged") for page in self.pages)

    def failures(self) -> list[Page]:
        return [page for page in self.pages if page.status == "failed"]

    def tally(self, drops: Mapping[str, int], seconds: Mapping[str, float]) -> None:
        self.drops.update(drops)
        for stage, spent in seconds.items():
            self.seconds.add(stage, spent)

    def for_readers(self, shown: set[str], is_private: bool) -> Report:
        """A copy fit to publish, where `shown` holds the URLs that have a page in the output.

        It quotes no question that is not published, no error and no address beyond the source,
        and names no page that may be secret. With `is_private`, every page not shown may be.
        """

        def scrub(text: str) -> str:
            text = re.sub(r"raised \w+\(.*", "raised an error", text, flags=re.DOTALL)
            return _ADDRESS.sub(lambda url: url[0] if url[0] in shown else "another address", text)

        def page_for_readers(page: Page) -> Page:
            if page.url not in shown and (is_private or _UNLISTED.search(page.reason)):
                page = replace(page, url="", title="")
            return replace(page, reason=scrub(page.reason))

        pages = list(map(page_for_readers, self.pages))
        secret = {old.url for old, new in zip(self.pages, pages, strict=True) if not new.url}

        def named(url: str) -> str:
            return url if url in shown or not (is_private or url in secret) else ""

        def change_for_readers(change: Change) -> Change:
            if not named(change.url):
                return Change(change.change, "", "", "")
            return replace(change, question="") if change.change == "removed" else change

        def stale_for_readers(stale: Stale) -> Stale:
            if stale.url not in shown:
                return replace(stale, edit="", url="")
            return stale if _ID.fullmatch(stale.edit) else replace(stale, edit="")

        return replace(
            self,
            pages=pages,
            changes=list(map(change_for_readers, self.changes)),
            stale_edits=list(map(stale_for_readers, self.stale_edits)),
            partial=scrub(self.partial),
            kept=list(map(named, self.kept)),
            removed=list(map(named, self.removed)),
        )

    def to_json(self) -> bytes:
        fields = {
            "counts": self.counts(),
            "entries": self.entries,
            "drops": dict(self.drops.most_common()),
            "seconds": {stage: round(seconds, 3) for stage, seconds in self.seconds.items()},
            "partial": self.partial,
            "kept": self.kept,
            "removed": self.removed,
            "stale_edits": [vars(stale) for stale in self.stale_edits],
            "changes": [vars(change) for change in self.changes],
            "pages": [vars(page) for page in self.pages],
        }
        return (json.dumps(fields, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")
