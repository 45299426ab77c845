"""What builds published, and the articles that they were made from."""

import json
from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from autofaq.errors import AutoFaqError
from autofaq.output import REPORT
from autofaq.render.layout import section_url
from autofaq.render.site import ENTRIES
from autofaq.source import Source, read_pages
from autofaq_crawler.article import Article, Section
from autofaq_crawler.markup import plain
from eval.corpus import rows


@dataclass(frozen=True)
class Entry:
    """A line of faq.jsonl. A control has no section, rank or score."""

    id: str
    url: str
    title: str
    question: str
    answer: str
    section: str = ""
    source: str = ""
    rank: int | None = None
    score: float | None = None


@dataclass(frozen=True)
class Page:
    """An article's entries, best first. There may be none."""

    url: str
    entries: tuple[Entry, ...]


def read_builds(folder: Path) -> list[Page]:
    """The pages of every build beneath `folder`."""
    pages = [page for path in sorted(folder.rglob(ENTRIES)) for page in _read_build(path)]
    if not pages:
        raise AutoFaqError(f"There is no {ENTRIES} with an article beneath {folder}.")
    return pages


def _read_build(path: Path) -> list[Page]:
    found: dict[str, list[Entry]] = defaultdict(list)
    # Only the report knows of the articles that got no entry.
    if (report := path.with_name(REPORT)).exists():
        for page in json.loads(report.read_text(encoding="utf-8"))["pages"]:
            if page["status"] in ("built", "unchanged"):
                found[page["url"]] = []
    for row in sorted(rows(path), key=lambda row: row["rank"]):
        found[row["url"]].append(Entry(**{field.name: row[field.name] for field in fields(Entry)}))
    return [Page(url, tuple(entries)) for url, entries in found.items()]


@cache
def reread(url: str) -> Article:
    """The article at `url`, which must still be served."""
    pages = read_pages(Source(url=url), follow=False)
    return next(page for page in pages if isinstance(page, Article))


def sections_of(entry: Entry, article: Article) -> list[Section]:
    """The section that `entry` came from: several, if subsections interrupt it."""
    named = [s for s in article.sections if plain(s.heading) == entry.section]
    if not named:
        raise AutoFaqError(f"{entry.url} has no section {entry.section!r}; build it again.")
    return [s for s in named if section_url(entry.url, s.anchor) == entry.source] or named
