"""What to read, and reading it."""

import os
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from os.path import commonpath, realpath
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from autofaq.errors import AutoFaqError, UsageError
from autofaq.fingerprint import digest
from autofaq_crawler import headers
from autofaq_crawler.article import Article
from autofaq_crawler.errors import SourceError, Unread
from autofaq_crawler.globs import check_glob
from autofaq_crawler.scope import check_url, page_key
from autofaq_crawler.visits import End, Known, Unchanged, Visit
lazy from autofaq_crawler.crawl import crawl
lazy from autofaq_crawler.extract import check_selector
lazy from autofaq_crawler.files import read_paths


@dataclass(frozen=True, kw_only=True)
class Source:
    """The pages beneath `url`, or the files and folders in `paths`.

    `source_url` is where readers find those files, `selector` is CSS for an article's body, and
    `max_pages` counts articles. `include` and `exclude` are patterns that choose among the pages.
    """

    url: str | None = None
    paths: Sequence[str | Path] = ()
    source_url: str | None = None
    selector: str | None = None
    max_pages: int | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()

    def __post_init__(self) -> None:
        if bool(self.url) == bool(self.paths):
            raise UsageError("Give either a URL or local paths to read.")
        for name in ("paths", "include", "exclude"):
            if isinstance(getattr(self, name), str | Path):
                raise UsageError(f"{name} must be a list, even of one.")
        if any(str(path).startswith(("http:/", "https:/")) for path in self.paths):
            raise UsageError("A web address is not a path: give it with --url.")
        if self.url and self.source_url:
            raise UsageError("A source URL goes with local paths, not with a URL to crawl.")
        if self.max_pages is not None and self.max_pages < 1:
            raise UsageError(f"The page limit must be at least 1, not {self.max_pages}.")
        try:
            for url in filter(None, (self.url, self.source_url)):
                check_url(url)
            for glob in (*self.include, *self.exclude):
                check_glob(glob)
            if self.selector is not None:
                check_selector(self.selector)
        except ValueError as error:
            raise UsageError(f"{error}.") from error

    def key(self) -> str:
        """What tells this source from the others in one state."""
        if self.url:
            url = check_url(self.url)
            return digest(urlsplit(url).netloc.removeprefix("www."), page_key(url))
        # The folder, not the list, since `docs/*.md` gives another list with each new file.
        paths = [Path(realpath(path)) for path in self.paths]
        folder = commonpath([path if path.is_dir() else path.parent for path in paths])
        return digest(folder, self.source_url)

    def crawl_key(self) -> str:
        """The same for crawls that pick the same pages, and the same of each. Files have none."""
        choice = self.selector, [*self.include], [*self.exclude]
        return digest(self.key(), *choice) if self.url else ""

    def is_files_of(self, other: Source) -> bool:
        """Whether this names only files, all of them within the folders that `other` names."""
        ours, theirs = ([Path(realpath(path)) for path in s.paths] for s in (self, other))
        if not ours or self.source_url != other.source_url or not all(map(Path.exists, theirs)):
            return False
        return all(file.is_file() and not set(theirs).isdisjoint(file.parents) for file in ours)

    def is_private(self) -> bool:
        return bool(self.url and os.environ.get(headers.VARIABLE))


def read_pages(
    source: Source, *, follow: bool = True, passed_over: Sequence[Path] = ()
) -> Generator[Article | Unread]:
    """Each page's article, or the reason for none. Raises AutoFaqError if no page has one.

    Without `follow`, a URL means that page alone. The folders in `passed_over` are not entered.
    """
    with closing(visit_pages(source, follow=follow, passed_over=passed_over)) as visits:
        for visit in visits:
            if isinstance(visit, Visit) and not isinstance(visit.page, Unchanged):
                yield visit.page


def visit_pages(
    source: Source,
    *,
    follow: bool = True,
    passed_over: Sequence[Path] = (),
    known: Known = (),
    only: Sequence[str | Path] = (),
) -> Generator[Visit | End]:
    """As `read_pages`, but a page in `known` may come as Unchanged, and an End comes last.

    `only` picks files from within the source's folders.
    """
    articles, unread = 0, list[Unread]()
    try:
        for visit in _visits(source, follow, passed_over, known, only):
            if isinstance(visit, End):
                if not articles:
                    raise AutoFaqError(_why_nothing(source, unread))
            elif articles == source.max_pages and not source.url:
                yield End(False, "the page limit was reached")
                return
            elif isinstance(visit.page, Unread):
                unread.append(visit.page)
            else:
                articles += 1
            yield visit
    except SourceError as error:
        raise AutoFaqError(str(error)) from error


def _visits(
    source: Source,
    follow: bool,
    passed_over: Sequence[Path],
    known: Known,
    only: Sequence[str | Path],
) -> Iterator[Visit | End]:
    choice: dict[str, Any] = {"include": source.include, "exclude": source.exclude, "known": known}
    if source.url:
        limit, selector = source.max_pages, source.selector
        return crawl(source.url, max_pages=limit, selector=selector, follow=follow, **choice)
    base = source.source_url and check_url(source.source_url)
    paths = [Path(path) for path in source.paths]
    choice["only"] = [Path(path) for path in only]
    return read_paths(paths, base, source.selector, passed_over=passed_over, **choice)


def _why_nothing(source: Source, unread: list[Unread]) -> str:
    if not unread:
        return f"There is no HTML, Markdown or text file in {', '.join(map(str, source.paths))}."
    if len(unread) == 1:
        return f"There is no article in {unread[0].url}: {unread[0].reason}."
    [(reason, count)] = Counter(page.reason for page in unread).most_common(1)
    return f"None of the {len(unread)} pages gave an article; for {count} of them, {reason}."
