"""From a URL to an HTML page, by way of robots.txt and redirects that stay on the site."""

from collections.abc import Awaitable, Callable
from urllib.parse import urljoin

from protego import Protego
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from autofaq_crawler.download import Downloader, media_type, status_cause
from autofaq_crawler.errors import NotAnArticle, SourceError
from autofaq_crawler.links import redirect_target
from autofaq_crawler.politeness import ROBOT_NAME, Pace
from autofaq_crawler.scope import check_url, stays_on_site

MAX_REDIRECTS = 10


class OffSite(NotAnArticle):
    """A redirect leads to where the crawl may not go."""


class TooManyRedirects(SourceError):
    pass


class Fetcher:
    """Raises NotAnArticle for a page that we choose not to read, and SourceError for a failure."""

    def __init__(self, crawler: Crawler, url: str, timeout: float) -> None:
        self._pace = Pace(url)
        self._downloader = Downloader(crawler, self._pace, timeout)
        # By address, because the www and https forms of a site each have their own.
        self._robots: dict[str, Protego | str] = {}

    async def page(self, url: str, check: Callable[[str], None]) -> HtmlResponse:
        """`check` sees each URL before it is requested, and raises to refuse it."""

        async def get(url: str) -> Response:
            check(url)
            if not (await self._rules(url)).can_fetch(url, ROBOT_NAME):
                raise NotAnArticle("the site's robots.txt forbids reading it")
            return await self._downloader.get(url, html_only=True)

        response = await _follow(url, get)
        if response.status not in (200, 203):
            raise SourceError(status_cause(response))
        if not isinstance(response, HtmlResponse):
            kind = media_type(response.headers) or "data of no stated type"
            raise NotAnArticle(f"it is not HTML but {kind}")
        return response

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
        self._pace.slow_to(rules.crawl_delay(ROBOT_NAME) or 0.0)
        return rules

    async def _robots_text(self, address: str) -> str:
        """By RFC 9309: a file that is missing sets no rules, and one that fails forbids all."""
        try:
            response = await _follow(address, lambda u: self._downloader.get(u, html_only=False))
        except (OffSite, TooManyRedirects):
            return ""
        if response.status >= 500:
            raise SourceError(status_cause(response))
        return response.body.decode("utf-8-sig", "replace") if response.status < 300 else ""


async def _follow(url: str, get: Callable[[str], Awaitable[Response]]) -> Response:
    for _ in range(MAX_REDIRECTS + 1):
        response = await get(url)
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
