"""What a page tells a crawler: where to go next, and what to leave alone."""

import re
from collections.abc import Iterable

from scrapy.http import HtmlResponse, Response
from scrapy.utils.misc import rel_has_nofollow

from autofaq_crawler.marks import FRAGMENT_ATTRIBUTE
from autofaq_crawler.politeness import ROBOT_NAME
from autofaq_crawler.scope import check_url, host

# A slower refresh is a session's time-out or a slide show, not a page that has moved.
MAX_REFRESH_SECONDS = 10

_US = ("robots", ROBOT_NAME.lower())
_CANONICAL = re.compile(r'<([^<>]*)>[^,<]*;\s*rel="?canonical\b', re.IGNORECASE)
_ADDRESSEE = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:(.*)")


def redirect_target(response: Response) -> str | None:
    """Where a redirect or a meta refresh leads."""
    if response.status in (301, 302, 303, 307, 308):
        location = response.headers.get("Location")
        return response.urljoin(location.decode(errors="replace")) if location else None
    if response.status == 200 and isinstance(response, HtmlResponse):
        refresh = response.meta_refresh
        moved = refresh and refresh.url.partition("#")[0] != response.url
        if refresh and moved and refresh.delay <= MAX_REFRESH_SECONDS:
            return refresh.url
    return None


def meta_directives(page: HtmlResponse) -> set[str]:
    metas = page.selector.root.iter("meta")
    return _directives(m.get("content", "") for m in metas if m.get("name", "").lower() in _US)


def header_directives(response: Response) -> set[str]:
    values = []
    for header in response.headers.getlist("X-Robots-Tag"):
        robot = "robots"
        for value in header.decode("latin-1").lower().split(","):
            if addressed := _ADDRESSEE.match(value):
                robot, value = addressed.groups()
            if robot in _US:
                values.append(value)
    return _directives(values)


def _directives(values: Iterable[str]) -> set[str]:
    """Which of noindex and nofollow `values` ask for."""
    # Settings go first, because "max-image-preview: none" is not the directive "none".
    words = set(re.findall(r"\w+", re.sub(r":\s*\w+", "", ",".join(values).lower())))
    return {word for word in ("noindex", "nofollow") if words & {word, "none"}}


def links(page: HtmlResponse) -> tuple[str, ...]:
    """The URLs on the page's host that may be followed, in the page's order."""
    root = page.selector.root
    ours = {a for part in root.xpath(f"//*[@{FRAGMENT_ATTRIBUTE}]") for a in part.iter("a")}
    hrefs = (
        anchor.get("href", "").strip().partition("#")[0]
        for anchor in root.iter("a", "area")
        if anchor not in ours and not rel_has_nofollow(anchor.get("rel", "").lower())
    )
    urls = (_on_host(page, href) for href in dict.fromkeys(hrefs) if href)
    return tuple(dict.fromkeys(filter(None, urls)))


def canonical(page: HtmlResponse) -> str:
    """The URL on the page's host that it calls canonical, in its markup or its headers."""
    tags = page.selector.root.iter("link")
    hrefs = [
        tag.get("href", "") for tag in tags if "canonical" in tag.get("rel", "").lower().split()
    ]
    hrefs += _CANONICAL.findall(b",".join(page.headers.getlist("Link")).decode("latin-1"))
    return _on_host(page, hrefs[0].strip()) if hrefs else ""


def _on_host(page: HtmlResponse, href: str) -> str:
    try:
        url = check_url(page.urljoin(href))
    except ValueError:
        return ""
    return url if host(url) == host(page.url) else ""
