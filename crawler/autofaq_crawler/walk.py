"""One pass over a site: its links, then its sitemaps, then what only the last run knew.

It reads one page at a time, so the order never depends on the network's timing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urljoin

from autofaq_crawler import sitemaps
from autofaq_crawler.crawl import Job
from autofaq_crawler.errors import SourceError, Unread, unread
from autofaq_crawler.fetch import Fetcher, OffSite, Trail
from autofaq_crawler.frontier import MAX_DEPTH, Frontier
from autofaq_crawler.globs import Globs
from autofaq_crawler.pages import Page, Pages
from autofaq_crawler.scope import Scope, page_key, segments
from autofaq_crawler.visits import End, Record, Unchanged, Visit

# A server that answers every URL with one page would multiply its relative links for ever.
MAX_COPIES_FOLLOWED = 10
# In characters. Articles that turn into one and the same text this short have met a notice.
_LONGEST_NOTICE = 1000
_NOT_CHOSEN = "the patterns to include and exclude leave it out"

# What became of a page: the URL of the article that stands for it, or why there is none.
Fate = str | Unread


class AlreadyRead(Exception):
    """A link or a redirect leads to a page that has had its turn."""


class Walk:
    def __init__(self, job: Job, fetcher: Fetcher, send: Callable[[Visit], None]) -> None:
        self._job, self._fetcher, self._send = job, fetcher, send
        self._pages = Pages(fetcher, job.selector, job.known)
        self._frontier = Frontier()
        root = urljoin(job.url, ".") if sitemaps.is_sitemap(job.url) else job.url
        self._scope = Scope(root, root, Globs(job.include), Globs(job.exclude))
        self._fates: dict[str, Fate] = {}  # By `page_key`.
        self._told: set[str] = set()
        self._articles: dict[str, str] = {}  # From a text's digest to its URL.
        self._copies: Counter[str] = Counter()
        self._gap = ""  # The first reason to think that pages were missed.
        self._following = job.follow
        self._in_sitemaps = self._only_checking = False
        self._left_out: list[Unread] = []

    async def run(self) -> End:
        if not (self._following and sitemaps.is_sitemap(self._job.url)):
            await self._start()
            await self._drain()
        if not self._following:
            self._gap = "only one page was asked for"
        elif not self._stopped():
            await self._queue_sitemaps()
            await self._drain()
            await self._ask_for_missed()
        self._account_for_the_rest()
        return End(not self._gap, self._gap)

    async def _start(self) -> None:
        url, trail = self._job.url, Trail()
        try:
            page = await self._pages.load(url, trail)
            if page.record.stand_in and page.url != url and url in self._job.known:
                raise SourceError(page.record.reason)
            self._scope = replace(self._scope, landed=page.url)
            self._settle(trail.urls, page.url)
            self._settle(trail.urls, await self._take(page, 0))
        except Exception as error:
            raise SourceError(f"Cannot read {url}: {unread(url, error).reason}.") from error

    def _stopped(self) -> str:
        is_full = len(self._articles) == self._job.max_pages
        return "the page limit was reached" if is_full else self._fetcher.gave_up

    async def _drain(self) -> None:
        while self._frontier.queue and not self._stopped():
            await self._visit(*self._frontier.queue.popleft())
        self._gap = self._stopped() or self._gap

    async def _queue_sitemaps(self) -> None:
        start, self._in_sitemaps = self._job.url, True
        expected = any(record.listed for _, record in self._missed())
        async for entry in sitemaps.listed(self._fetcher, self._scope, start, expected=expected):
            if isinstance(entry, str):
                if (url := self._scope.admit(entry)) and self._scope.wants(url):
                    self._miss(self._frontier.add(url, 1, listed=True))
            elif entry.url == start and not self._frontier.queue:
                raise SourceError(f"Cannot read {start}: {entry.reason}.")
            else:
                self._miss(entry)
        if not (self._fates or self._frontier.queue):
            raise SourceError(f"The sitemap {start} gives no page beneath {self._scope.named}.")

    def _missed(self) -> Iterator[tuple[str, Record]]:
        """The known articles that the crawl has not come to."""
        for url in sorted(self._job.known):
            if page_key(url) not in self._fates and url in self._scope and self._scope.wants(url):
                record = Record.unpack(self._job.known[url])
                if record.given:
                    yield url, record

    async def _ask_for_missed(self) -> None:
        missed = [(url, 1) for url, _ in self._missed()]
        self._following, self._only_checking = False, not self._gap
        # Even if nothing failed: with half the site out of reach, the start may have been a notice.
        if self._gap or len(missed) >= len(self._articles):
            self._frontier.queue.extend(missed)
            await self._drain()

    def _account_for_the_rest(self) -> None:
        """Reports what limits left out, and known URLs that lead elsewhere or are not wanted."""
        for page in self._left_out:
            if page_key(page.url) not in self._fates and page.url not in self._job.known:
                self._tell(Visit(page))
        for url in sorted(self._job.known.keys() - self._told):
            fate = self._fates.get(page_key(url))
            if isinstance(fate, Unread):
                self._tell(Visit(replace(fate, url=url)))
            elif fate and fate != url:
                self._tell(Visit(Unread(url, f"it now leads to {fate}", "skipped")))
            elif not self._scope.wants(url):
                self._tell(Visit(Unread(url, _NOT_CHOSEN, "skipped")))

    async def _visit(self, url: str, depth: int) -> None:
        trail, lost = Trail(self._check), None
        try:
            fate = await self._take(await self._pages.load(url, trail), depth)
        except AlreadyRead:
            fate = self._fates[page_key(trail.urls[-1])]
        except Exception as error:
            fate = lost = unread(url, error)
        self._settle(trail.urls, fate)
        if trail.temporary and url in self._job.known and self._is_detour(fate):
            lost = Unread(url, "it redirects, for now, to a page that cannot replace it", "failed")
            self._settle([url], lost)
        if lost and lost.failed:
            self._miss(lost)
            for last in filter(None, map(self._pages.last, trail.urls)):
                self._follow(last, depth)
        elif lost:
            self._tell(Visit(lost))

    def _settle(self, urls: list[str], fate: Fate) -> None:
        self._fates |= dict.fromkeys(map(page_key, urls), fate)

    def _check(self, url: str) -> None:
        if page_key(url) in self._fates:
            raise AlreadyRead
        if url not in self._scope:
            raise OffSite(f"it redirects to {url}, which is outside the crawl")

    def _is_detour(self, fate: Fate) -> bool:
        """Whether a temporary redirect has ended as those to a login do, and not at an article."""
        return self._is_home(fate) if isinstance(fate, str) else fate.kind != "failed"

    def _is_home(self, url: str) -> bool:
        return segments(url) in ([], segments(self._scope.landed))

    async def _take(self, page: Page, depth: int) -> Fate:
        """Follows and reports a page that has been read."""
        url, record = page.url, page.record
        self._follow(record, depth)
        self._settle([url], url)  # For now, so that a circle of canonical URLs ends here.
        if not record.text:
            return self._pass(page, Unread(url, record.reason, record.kind))
        if not self._scope.wants(url):
            return self._pass(page, Unread(url, _NOT_CHOSEN, "skipped"))
        if original := await self._canonical(page, depth):
            self._pass(page, Unread(url, f"its canonical URL is {original}", "skipped"))
            return original
        if twin := self._articles.get(record.text):
            if self._has_met_notice(page):
                raise SourceError(f"it now has the same text as {twin}")
            self._pass(page, Unread(url, f"it has the same text as {twin}", "skipped"))
            return twin
        if not (page.article or record.given):  # Last time it gave way to another.
            return await self._take(await self._pages.load(url, Trail(), afresh=True), depth)
        self._articles[record.text] = url
        if not self._only_checking:
            listed = self._in_sitemaps if self._following else record.listed
            record = replace(record, given=True, listed=listed)
            self._tell(Visit(page.article or Unchanged(url), record.pack()))
        return url

    async def _canonical(self, page: Page, depth: int) -> str | None:
        """The article that a page names as its original, if there is one."""
        url = self._scope.admit(page.record.canonical)
        if not (url and self._following and depth < MAX_DEPTH):
            return None
        # A theme that names the home page on every page is a common mistake.
        if self._is_home(url) and segments(url) != segments(page.url):
            return None
        await self._visit(url, depth + 1)
        fate = self._fates[page_key(url)]
        if isinstance(fate, Unread):
            return url if fate.failed and url in self._job.known else None
        return None if fate == page.url else fate

    def _has_met_notice(self, page: Page) -> bool:
        last = self._pages.last(page.url)
        if not (page.article and last and last.given and last.text != page.record.text):
            return False
        return not self._following or len(page.article.plain()) < _LONGEST_NOTICE

    def _pass(self, page: Page, why: Unread) -> Unread:
        self._tell(Visit(why, None if why.failed else replace(page.record, given=False).pack()))
        return why

    def _follow(self, record: Record, depth: int) -> None:
        self._copies[record.body] += 1
        if self._following and self._copies[record.body] <= MAX_COPIES_FOLLOWED:
            for url in filter(None, map(self._scope.admit, record.links)):
                self._miss(self._frontier.add(url, depth + 1))

    def _miss(self, page: Unread | None) -> None:
        """Notes a page behind which others may lie."""
        if page:
            self._gap = self._gap or f"{page.url} was not read: {page.reason}"
            if page.failed:
                self._tell(Visit(page))
            else:
                self._left_out.append(page)  # Unless a sitemap or the last run brings it in.

    def _tell(self, visit: Visit) -> None:
        if visit.page.url not in self._told:
            self._told.add(visit.page.url)
            self._send(visit)
