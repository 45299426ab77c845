"""What a page tells a crawler: where to go next, and what to leave alone."""

import re
from collections.abc import Iterator
from contextlib import suppress

from scrapy.http import HtmlResponse, Response
from scrapy.utils.misc import rel_has_nofollow

from autofaq_crawler.politeness import ROBOT_NAME

# A slower refresh is a session's time-out or a slide show, not a page that has moved.
MAX_REFRESH_SECONDS = 10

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


def directives(page: HtmlResponse) -> set[str]:
    """Words such as noindex, from the meta tags and X-Robots-Tag headers that apply to us."""
    us = ("robots", ROBOT_NAME.lower())
    values = [
        meta.attrib.get("content", "").lower()
        for meta in page.xpath("//meta[@name]")
        if meta.attrib["name"].lower() in us
    ]
    for header in page.headers.getlist("X-Robots-Tag"):
        robot = "robots"
        for value in header.decode("latin-1").lower().split(","):
            if addressed := _ADDRESSEE.match(value):
                robot, value = addressed.groups()
            if robot in us:
                values.append(value)
    # Settings go first, because "max-image-preview: none" is not the directive "none".
    words = set(re.findall(r"\w+", re.sub(r":\s*\w+", "", ",".join(values))))
    return words | {"noindex", "nofollow"} if "none" in words else words


def links(page: HtmlResponse) -> Iterator[str]:
    """The absolute URLs that may be followed, in the page's order."""
    hrefs = (
        anchor.get("href", "").strip().partition("#")[0]
        for anchor in page.selector.root.iter("a", "area")
        if not rel_has_nofollow(anchor.get("rel", "").lower())
    )
    for href in dict.fromkeys(filter(None, hrefs)):
        with suppress(ValueError):
            yield page.urljoin(href)
