"""Why a source gave no article."""

from dataclasses import dataclass
from typing import Literal

# Left out on purpose; taken down by its owner; or not to be had this time.
Kind = Literal["skipped", "gone", "failed"]


class SourceError(Exception):
    """A source cannot be read. The message is one sentence that names the cause."""

    kind: Kind = "failed"


class NotAnArticle(SourceError):
    """A page gives no article. The message is a lower-case clause that fits after "URL: "."""

    kind: Kind = "skipped"


class Gone(NotAnArticle):
    kind: Kind = "gone"


class PastLimit(NotAnArticle):
    """A page is too large, too deep or too slow to read."""

    kind: Kind = "failed"


class StandIn(NotAnArticle):
    """A login form, a notice or a blank: a failure, if a real page was there before."""


class OwnOutput(NotAnArticle):
    def __init__(self) -> None:
        super().__init__("the page was written by AutoFAQ")


@dataclass(frozen=True)
class Unread:
    """A page that gave no article."""

    url: str
    reason: str
    kind: Kind

    @property
    def failed(self) -> bool:
        return self.kind == "failed"


def unread(url: str, error: Exception) -> Unread:
    if isinstance(error, SourceError):
        return Unread(url, str(error), error.kind)
    return Unread(url, f"reading it raised {error!r}", "failed")
