"""What a build did."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Literal, get_args

from autofaq.faq import Outcome
from autofaq.timing import Stopwatch

Status = Literal["built", "unchanged", "skipped", "failed"]


@dataclass(frozen=True)
class Page:
    """`reason` says why a page was skipped or failed, and `note` why it has few entries.

    `file` is its HTML page in the output folder, if it has one.
    """

    url: str
    status: Status
    title: str = ""
    entries: int = 0
    file: str = ""
    reason: str = ""
    note: str = ""


@dataclass
class Report:
    """`entries` counts all that is published. `drops` and `seconds` cover this run's work.

    `kept` and `removed` hold the URLs of earlier articles that this run did not get again.
    """

    pages: list[Page] = field(default_factory=list)
    entries: int = 0
    kept: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    drops: Counter[str] = field(default_factory=Counter)
    seconds: Stopwatch = field(default_factory=Stopwatch)

    def counts(self) -> dict[Status, int]:
        found = Counter(page.status for page in self.pages)
        return {status: found[status] for status in get_args(Status)}

    def tally(self, outcome: Outcome) -> None:
        self.drops.update(j.dropped_by for j in outcome.judgements if j.dropped_by)
        for stage, seconds in outcome.seconds.items():
            self.seconds.add(stage, seconds)

    def to_json(self) -> str:
        fields = {
            "counts": self.counts(),
            "entries": self.entries,
            "drops": dict(self.drops.most_common()),
            "seconds": {stage: round(seconds, 3) for stage, seconds in self.seconds.items()},
            "kept": self.kept,
            "removed": self.removed,
            "pages": [asdict(page) for page in self.pages],
        }
        return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
