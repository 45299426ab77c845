"""What a page's owner asks of robots, in its meta tags or its headers."""

import re
from collections.abc import Iterable

from lxml import etree

from autofaq_crawler.errors import Gone

ROBOT_NAME = "AutoFAQ"
NOINDEX = "the page is marked noindex"

_US = ("robots", ROBOT_NAME.lower())
_ADDRESSEE = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:(.*)")


def meta_directives(root: etree._Element) -> set[str]:
    metas = root.iter("meta")
    return _directives(m.get("content", "") for m in metas if m.get("name", "").lower() in _US)


def header_directives(headers: Iterable[bytes]) -> set[str]:
    """`headers` are the values of X-Robots-Tag."""
    values = []
    for header in headers:
        robot = "robots"
        for value in header.decode("latin-1").lower().split(","):
            if addressed := _ADDRESSEE.match(value):
                robot, value = addressed.groups()
            if robot in _US:
                values.append(value)
    return _directives(values)


def check_indexable(html: bytes) -> None:
    """Raises Gone if the markup says noindex."""
    root = etree.HTML(html)
    if root is not None and "noindex" in meta_directives(root):
        raise Gone(NOINDEX)


def _directives(values: Iterable[str]) -> set[str]:
    """Which of noindex and nofollow `values` ask for."""
    # Settings go first, because "max-image-preview: none" is not the directive "none".
    words = set(re.findall(r"\w+", re.sub(r":\s*\w+", "", ",".join(values).lower())))
    return {word for word in ("noindex", "nofollow") if words & {word, "none"}}
