"""What a crawl or a reading of files yields, and what it remembers of each page."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Self

from autofaq_crawler.article import Article
from autofaq_crawler.errors import Kind, Unread

# Taken from the code, because a number kept by hand would be forgotten.
EXTRACTION_VERSION = sha256(
    b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:16]

# Each URL of the last run, with its `Visit.record`.
Known = Iterable[tuple[str, bytes]]


@dataclass(frozen=True)
class Unchanged:
    """The article that the caller was last given for `url` still stands."""

    url: str


@dataclass(frozen=True)
class Visit:
    """`record` is for the next run's `known`. A failed page has none, and keeps its last."""

    page: Article | Unchanged | Unread
    record: bytes | None = None


@dataclass(frozen=True)
class End:
    """If `complete`, a page that had no visit cannot be reached. If not, `reason` says why."""

    complete: bool
    reason: str = ""


@dataclass(frozen=True)
class Record:
    """All that is needed of a page while it stays the same."""

    method: str = ""  # See `method`: by another, the same bytes may give another article.
    body: str = ""  # A digest.
    text: str = ""  # A digest of the article. Without one, `reason` and `kind` say why.
    reason: str = ""
    kind: Kind = "skipped"
    stand_in: bool = False
    given: bool = False  # Whether the caller holds the article: it gets none for a duplicate.
    listed: bool = False  # Whether it took a sitemap to find the page.
    etag: str = ""
    modified: str = ""
    canonical: str = ""
    links: tuple[str, ...] = ()

    def pack(self) -> bytes:
        return zlib.compress(json.dumps(vars(self)).encode(), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        record = cls(**json.loads(zlib.decompress(packed)))
        return replace(record, links=tuple(record.links))


def method(selector: str | None) -> str:
    return f"{EXTRACTION_VERSION} {selector or ''}"


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()
