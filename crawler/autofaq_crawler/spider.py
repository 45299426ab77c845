"""The crawl itself, which `crawl` runs in a child process.

It reads one page at a time. So the order never depends on the network's timing, and no download
is waiting to time out while a slow consumer keeps the pipe full.
"""

import os
import pickle
import signal
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from hashlib import sha256
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.http import HtmlResponse

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import Job, Message
from autofaq_crawler.download import SETTINGS
from autofaq_crawler.errors import NotAnArticle, SourceError, Unread
from autofaq_crawler.extract import extract_html
from autofaq_crawler.fetch import Fetcher, OffSite
from autofaq_crawler.frontier import Frontier
from autofaq_crawler.links import directives, links
from autofaq_crawler.scope import Scope, page_key

# A server that answers every URL with one page would multiply its relative links for ever.
MAX_COPIES_FOLLOWED = 10


class AlreadyRead(Exception):
    """A link or a redirect leads to a page that has had its turn."""


class Walk:
    """One breadth-first pass over a job's pages."""

    def __init__(self, job: Job, crawler: Crawler) -> None:
        self._job = job
        self._fetcher = Fetcher(crawler, job.url, job.timeout)
        self._frontier = Frontier()
        self._scope: Scope | None = None  # Known once the start page's redirects have ended.
        self._requested: set[str] = set()
        self._articles: dict[bytes, str] = {}
        self._copies: Counter[bytes] = Counter()

    async def results(self) -> AsyncIterator[Article | Unread]:
        self._frontier.queue.append((self._job.url, 0))
        while self._frontier.queue and len(self._articles) != self._job.max_pages:
            url, depth = self._frontier.queue.popleft()
            try:
                page = await self._fetch(url)
                self._scope = self._scope or Scope(url, page.url)
                rules = directives(page)
                follow = self._job.follow and "nofollow" not in rules
                refused = self._queue_links(page, depth + 1) if follow else []
            except AlreadyRead:
                continue
            except Exception as error:
                unread = _unread(url, error)
                if self._scope is None:
                    raise SourceError(f"Cannot read {url}: {unread.reason}.") from error
                yield unread
                continue
            for result in (self._read(page, rules), *refused):
                yield result

    async def _fetch(self, url: str) -> HtmlResponse:
        # Kept apart until the end, since /a/index.html may redirect to /a/, which has its key.
        chain: set[str] = set()

        def check(target: str) -> None:
            if self._scope and target not in self._scope:
                raise OffSite(f"it redirects to {target}, which is outside the crawl")
            if (key := page_key(target)) in self._requested:
                raise AlreadyRead
            chain.add(key)

        try:
            return await self._fetcher.page(url, check)
        finally:
            self._requested |= chain

    def _queue_links(self, page: HtmlResponse, depth: int) -> list[Unread]:
        assert self._scope
        digest = sha256(page.body).digest()
        self._copies[digest] += 1
        if self._copies[digest] > MAX_COPIES_FOLLOWED:
            return []
        urls = filter(None, map(self._scope.admit, links(page)))
        return [refused for url in urls if (refused := self._frontier.add(url, depth))]

    def _read(self, page: HtmlResponse, rules: set[str]) -> Article | Unread:
        if "noindex" in rules:
            return Unread(page.url, "the page is marked noindex", "skipped")
        try:
            article = extract_html(page.text, page.url, self._job.selector)
        except Exception as error:
            return _unread(page.url, error)
        first = self._articles.setdefault(sha256(article.plain().encode()).digest(), page.url)
        if first != page.url:
            return Unread(page.url, f"it has the same text as {first}", "skipped")
        return article


def _unread(url: str, error: Exception) -> Unread:
    reason = str(error) if isinstance(error, SourceError) else f"reading it raised {error!r}"
    return Unread(url, reason, "skipped" if isinstance(error, NotAnArticle) else "failed")


class SiteSpider(Spider):
    name = "autofaq"
    job: Job
    send: Callable[[Message], None]

    async def start(self) -> AsyncIterator[Any]:
        try:
            async for result in Walk(self.job, self.crawler).results():
                self.send(result)
        except SourceError as error:
            self.send(error)
        else:
            self.send(None)
        return
        yield  # Scrapy wants a generator, but its scheduler, whose order varies, gets nothing.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Twisted could swallow a KeyboardInterrupt.
    job = pickle.load(sys.stdin.buffer)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library that prints must not write into the results.

    def send(message: Message) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    process = AsyncCrawlerProcess(SETTINGS)
    process.crawl(SiteSpider, job=job, send=send)
    process.start(install_signal_handlers=False)
