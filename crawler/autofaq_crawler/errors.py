"""Why a source gave no article."""

from dataclasses import dataclass


class SourceError(Exception):
    """A source cannot be read. The message is one sentence that names the cause."""


class NotAnArticle(SourceError):
    """A page is to be skipped. The message is a lower-case clause that fits after "URL: "."""


@dataclass(frozen=True)
class Unread:
    """A page that gave no article: through an error if `failed`, otherwise on purpose."""

    url: str
    reason: str
    failed: bool
