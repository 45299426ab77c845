"""Parsing HTML within limits, and small questions about its elements."""

from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

from autofaq_crawler.errors import NotAnArticle

MAX_BYTES = 10_000_000
# Readers recurse, a few frames for each level, and Python allows a thousand.
MAX_DEPTH = 200
TOO_DEEP = f"the markup is nested more than {MAX_DEPTH} levels deep"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class _Page(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise NotAnArticle(TOO_DEEP)
        super().pushTag(tag)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotAnArticle(f"the page is larger than {MAX_BYTES // 1_000_000} MB")


def parse(html: str) -> BeautifulSoup:
    # The doctype keeps Beautiful Soup from warning that a page looks like XML or a file name.
    return _Page(f"<!DOCTYPE html>{html}", "lxml")


def attribute(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name, "")
    return value if isinstance(value, str) else " ".join(value)


def names(tag: Tag) -> set[str]:
    """The simple selectors that match: `p`, `.class`, `#id`, and `@role` for an ARIA role."""
    found = {tag.name}
    if attrs := tag.attrs:
        found.update(f".{name}" for name in attrs.get("class", ()))
        if "id" in attrs:
            found.add(f"#{attrs['id']}")
        if "role" in attrs:
            found.add(f"@{attrs['role']}")
    return found


def children(tag: Tag) -> list[Tag]:
    return [child for child in tag.contents if isinstance(child, Tag)]


def descendants(tag: Tag) -> Iterator[Tag]:
    return (node for node in tag.descendants if isinstance(node, Tag))


def index(page: Tag) -> dict[str, Tag]:
    """The first element for each of the `names`. One pass answers all that profiles ask."""
    first: dict[str, Tag] = {}
    for tag in descendants(page):
        for name in names(tag):
            first.setdefault(name, tag)
    return first


def squeeze(text: str) -> str:
    return " ".join(text.split())
