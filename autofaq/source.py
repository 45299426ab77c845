"""What to read, and reading it."""

import json
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from os.path import realpath
from pathlib import Path
from urllib.parse import urlsplit

from autofaq.errors import AutoFaqError, UsageError
from autofaq_crawler.article import Article
from autofaq_crawler.crawl import crawl
from autofaq_crawler.errors import SourceError, Unread
from autofaq_crawler.extract import check_selector
from autofaq_crawler.files import read_paths
from autofaq_crawler.scope import check_url, page_key
from autofaq_crawler.visits import End, Unchanged, Visit


@dataclass(frozen=True, kw_only=True)
class Source:
    """The pages beneath `url`, or the files and folders in `paths`.

    `source_url` is where readers find those files, `selector` is CSS for an article's body, and
    `max_pages` counts articles.
    """

    url: str | None = None
    paths: Sequence[str | Path] = ()
    source_url: str | None = None
    selector: str | None = None
    max_pages: int | None = None

    def __post_init__(self) -> None:
        if bool(self.url) == bool(self.paths):
            raise UsageError("Give either a URL or local paths to read.")
        if isinstance(self.paths, str | Path):
            raise UsageError("paths must be a list of paths.")
        if any(str(path).startswith(("http:/", "https:/")) for path in self.paths):
            raise UsageError("A web address is not a path: give it with --url.")
        if self.url and self.source_url:
            raise UsageError("A source URL goes with local paths, not with a URL to crawl.")
        if self.max_pages is not None and self.max_pages < 1:
            raise UsageError(f"The page limit must be at least 1, not {self.max_pages}.")
        try:
            for url in filter(None, (self.url, self.source_url)):
                check_url(url)
            if self.selector is not None:
                check_selector(self.selector)
        except ValueError as error:
            raise UsageError(f"{error}.") from error

    def key(self) -> str:
        """What tells this source from the others in one state."""
        if self.url:
            url = check_url(self.url)
            return urlsplit(url).netloc + page_key(url)
        paths = sorted({realpath(path) for path in self.paths})
        return json.dumps([paths, self.source_url])


def read_pages(
    source: Source, *, follow: bool = True, exclude: Sequence[Path] = ()
) -> Generator[Article | Unread, None, None]:
    """Each page's article, or the reason for none. Raises AutoFaqError if no page has one.

    Without `follow`, a URL means that page alone. The folders in `exclude` are passed over.
    """
    articles, unread = 0, list[Unread]()
    try:
        for page in _pages(source, follow, exclude):
            yield page
            if isinstance(page, Unread):
                unread.append(page)
            elif (articles := articles + 1) == source.max_pages:
                return
    except SourceError as error:
        raise AutoFaqError(str(error)) from error
    if not articles:
        raise AutoFaqError(_why_nothing(source, unread))


def _pages(source: Source, follow: bool, exclude: Sequence[Path]) -> Iterator[Article | Unread]:
    if source.url:
        visits: Iterator[Visit | End] = crawl(
            source.url, max_pages=source.max_pages, selector=source.selector, follow=follow
        )
    else:
        base = source.source_url and check_url(source.source_url)
        paths = [Path(path) for path in source.paths]
        visits = read_paths(paths, base, source.selector, passed_over=exclude)
    pages = (visit.page for visit in visits if isinstance(visit, Visit))
    return (page for page in pages if not isinstance(page, Unchanged))


def _why_nothing(source: Source, unread: list[Unread]) -> str:
    if not unread:
        return f"There is no HTML, Markdown or text file in {', '.join(map(str, source.paths))}."
    if len(unread) == 1:
        return f"There is no article in {unread[0].url}: {unread[0].reason}."
    [(reason, count)] = Counter(page.reason for page in unread).most_common(1)
    return f"None of the {len(unread)} pages gave an article; for {count} of them, {reason}."
