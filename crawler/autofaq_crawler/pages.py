"""One page of a site, downloaded and extracted only as far as it has changed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from scrapy.http import HtmlResponse, Response

from autofaq_crawler import macros
from autofaq_crawler.article import Article
from autofaq_crawler.directives import NOINDEX, header_directives, meta_directives
from autofaq_crawler.download import MAX_MEGABYTES, RETRY_STATUSES, header, status_cause
from autofaq_crawler.errors import NotAnArticle, SourceError
from autofaq_crawler.extract import extract_html
from autofaq_crawler.fetch import Fetcher, Trail
from autofaq_crawler.links import canonical, links
from autofaq_crawler.politeness import timestamp
from autofaq_crawler.reading import read, time_limit
from autofaq_crawler.visits import Record, digest, method

# Last-Modified counts whole seconds, as do the ETags of some servers, so an edit just after our
# download may leave both the same. A second more allows for a Date that was stamped late.
_SETTLED_SECONDS = 2


@dataclass(frozen=True)
class Page:
    """`article` is None if the page has none, and also if it was not extracted again."""

    url: str
    record: Record
    article: Article | None = None


class Pages:
    def __init__(self, fetcher: Fetcher, selector: str | None, known: Mapping[str, bytes]) -> None:
        self._fetcher, self._selector, self._known = fetcher, selector, known

    def last(self, url: str) -> Record | None:
        return Record.unpack(self._known[url]) if url in self._known else None

    async def load(self, url: str, trail: Trail, *, afresh: bool = False) -> Page:
        """Raises NotAnArticle for a page that we choose not to read, SourceError for a failure."""
        current: dict[str, Record] = {}

        def conditions(target: str) -> dict[str, str]:
            last = self.last(target)
            if afresh or not last or last.method != method(self._selector):
                return {}
            current[target] = last
            headers = {"If-None-Match": last.etag, "If-Modified-Since": last.modified}
            return {name: value for name, value in headers.items() if value}

        response = await self._fetcher.page(url, trail, conditions)
        url = trail.urls[-1]
        rules = header_directives(response.headers.getlist("X-Robots-Tag"))
        if response.status == 304:
            return await self.load(url, Trail(), afresh=True) if rules else Page(url, current[url])

        assert isinstance(response, HtmlResponse)
        about = f"{response.encoding} {sorted(rules)} {response.headers.getlist('Link')}"
        body = digest(about.encode() + response.body)
        # A 304 would not say that an X-Robots-Tag has been lifted.
        etag, modified = ("", "") if rules else _validators(response)
        if url in current and current[url].body == body:
            return Page(url, replace(current[url], etag=etag, modified=modified))
        listed = url in current and current[url].listed
        record = Record(method(self._selector), body, listed=listed, etag=etag, modified=modified)
        return await self._read(url, response, record, rules)

    async def _script(self, page: Response) -> str:
        if macros.SCRIPT_TAG.search(page.body):
            with suppress(NotAnArticle):
                response = await self._fetcher.file(urljoin(page.url, macros.SCRIPT), MAX_MEGABYTES)
                if response.status in RETRY_STATUSES:  # Going without would change the article.
                    raise SourceError(f"{status_cause(response)} (while fetching {macros.SCRIPT})")
                return response.body.decode(errors="replace") if response.status == 200 else ""
        return ""

    async def _read(
        self, url: str, response: HtmlResponse, record: Record, rules: set[str]
    ) -> Page:
        script = await self._script(response)
        with time_limit():
            rules = rules | meta_directives(response.selector.root)
            found = () if "nofollow" in rules else links(response)
            record = replace(record, links=found, canonical=canonical(response))
        article, record = read(
            lambda: extract_html(response.text, url, self._selector, script), record
        )
        if record.stand_in:  # Before noindex, which login pages have too.
            if (last := self.last(url)) and not last.stand_in:
                raise SourceError(record.reason)
        elif "noindex" in rules:
            return Page(url, replace(record, text="", reason=NOINDEX, kind="gone"))
        return Page(url, record, article)


def _validators(response: Response) -> tuple[str, str]:
    etag, modified = (header(response.headers, name) for name in ("ETag", "Last-Modified"))
    then, now = timestamp(modified), timestamp(header(response.headers, "Date"))
    etag = etag if etag.isascii() else ""
    if not (then and now):
        return etag, ""
    return (etag, modified) if now - then >= _SETTLED_SECONDS else ("", "")
