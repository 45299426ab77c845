"""From a URL to an HTML page, by way of robots.txt and redirects that stay on the site."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from urllib.parse import urljoin

from protego import Protego
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from autofaq_crawler.directives import ROBOT_NAME
from autofaq_crawler.download import HTML_TYPES, Downloader, media_type, status_cause
from autofaq_crawler.errors import Gone, NotAnArticle, SourceError
from autofaq_crawler.links import redirect_target
from autofaq_crawler.politeness import MAX_WAIT, Pace
from autofaq_crawler.scope import check_url, stays_on_site

MAX_REDIRECTS = 10


class OffSite(NotAnArticle):
    """A redirect leads to where the crawl may not go."""


class TooManyRedirects(SourceError):
    pass


@dataclass
class Trail:
    """The URLs that a request has led to. `check` sees each first, and raises to refuse it."""

    check: Callable[[str], None] = lambda _: None
    urls: list[str] = field(default_factory=list)
    temporary: bool = False  # Whether any of the redirects was.


class Fetcher:
    """Raises NotAnArticle for a page that we choose not to read, and SourceError for a failure."""

    def __init__(self, crawler: Crawler, url: str, timeout: float) -> None:
        self._pace = Pace(url)
        self._downloader = Downloader(crawler, self._pace, timeout)
        # By address, because the www and https forms of a site each have their own.
        self._robots: dict[str, Protego | str] = {}

    @property
    def gave_up(self) -> str:
        return self._downloader.gave_up

    async def page(
        self, url: str, trail: Trail, conditions: Callable[[str], dict[str, str]]
    ) -> Response:
        """An HTML page, or a 304 if `conditions` gave headers for its URL."""
        headers: dict[str, str] = {}

        async def get(url: str) -> Response:
            nonlocal headers
            await self._ask_robots(url)
            headers = conditions(url)
            return await self._downloader.get(url, headers, html_only=True)

        response = await _follow(url, get, trail)
        if response.status == 304 and headers:
            return response
        if response.status not in (200, 203):
            raise (Gone if response.status in (404, 410) else SourceError)(status_cause(response))
        if not response.body and media_type(response.headers) in ("", *HTML_TYPES):
            raise SourceError("the server's answer was empty")
        if not isinstance(response, HtmlResponse):
            kind = media_type(response.headers) or "data of no stated type"
            raise NotAnArticle(f"it is not HTML but {kind}")
        return response

    async def file(self, url: str, megabytes: int) -> Response:
        async def get(url: str) -> Response:
            await self._ask_robots(url)
            return await self._downloader.get(url, megabytes=megabytes)

        return await _follow(url, get, Trail())

    async def sitemaps(self, url: str) -> list[str]:
        """Those that the site's robots.txt names, which some do by a path."""
        named = (await self._rules(url)).sitemaps
        return [urljoin(url, "/") + link[1:] if re.match("/[^/]", link) else link for link in named]

    async def _ask_robots(self, url: str) -> None:
        if not (await self._rules(url)).can_fetch(url, ROBOT_NAME):
            raise NotAnArticle("the site's robots.txt forbids reading it")

    async def _rules(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                self._robots[address] = Protego.parse(await self._robots_text(address))
            except SourceError as error:
                self._robots[address] = f"{error} (while fetching robots.txt)"
        rules = self._robots[address]
        if isinstance(rules, str):
            raise SourceError(rules)
        if (delay := rules.crawl_delay(ROBOT_NAME) or 0.0) > MAX_WAIT:
            raise SourceError(f"robots.txt sets a Crawl-delay of more than {MAX_WAIT:g} seconds")
        self._pace.slow_to(delay)
        return rules

    async def _robots_text(self, address: str) -> str:
        """By RFC 9309: a file that is missing sets no rules, and one that fails forbids all."""
        try:
            response = await _follow(address, self._downloader.get, Trail())
        except OffSite, TooManyRedirects:
            return ""
        if response.status >= 500 or response.status == 429:
            raise SourceError(status_cause(response))
        return response.body.decode("utf-8-sig", "replace") if response.status < 300 else ""


async def _follow(url: str, get: Callable[[str], Awaitable[Response]], trail: Trail) -> Response:
    for _ in range(MAX_REDIRECTS + 1):
        trail.urls.append(url)
        trail.check(url)
        response = await get(url)
        trail.temporary |= response.status in (302, 303, 307)
        try:
            if (target := redirect_target(response)) is None:
                return response
            target = check_url(target)
        except ValueError as error:
            raise OffSite(f"it redirects to an address that cannot be used: {error}") from error
        if not stays_on_site(url, target):
            fault = "not https" if stays_on_site(target, url) else "off the site"
            raise OffSite(f"it redirects to {target}, which is {fault}")
        url = target
    raise TooManyRedirects(f"it redirects in a loop or more than {MAX_REDIRECTS} times")
