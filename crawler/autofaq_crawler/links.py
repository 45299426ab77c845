"""Where a page tells a crawler to go next."""

import re

from scrapy.http import HtmlResponse, Response
from scrapy.utils.misc import rel_has_nofollow

from autofaq_crawler.marks import FRAGMENT_ATTRIBUTE
from autofaq_crawler.scope import check_url, host

# A slower refresh is a session's time-out or a slide show, not a page that has moved.
MAX_REFRESH_SECONDS = 10

_CANONICAL = re.compile(r'<([^<>]*)>[^,<]*;\s*rel="?canonical\b', re.IGNORECASE)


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
