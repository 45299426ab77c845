"""Parsing HTML within limits, and small questions about its elements."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from autofaq_crawler.errors import PastLimit
from autofaq_crawler.markup import clean

MAX_BYTES = 10_000_000
# Readers recurse, a few frames for each level, and Python allows a thousand.
MAX_DEPTH = 200
TOO_DEEP = f"the markup is nested more than {MAX_DEPTH} levels deep"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_IN_HEAD = ("base", "link", "meta", "noscript", "script", "style", "template", "title")
_HIDDEN = re.compile(r"display:\s*none")
_NOTE_MARKER = re.compile(r"\[.{1,30}\]|[\d*†‡, ]{1,9}")


class _Page(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:
        if len(self.tagStack) > MAX_DEPTH:
            raise PastLimit(TOO_DEEP)
        super().pushTag(tag)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PastLimit(f"the page is larger than {MAX_BYTES // 1_000_000} MB")


def parse(html: str) -> BeautifulSoup:
    # The doctype keeps Beautiful Soup from warning that a page looks like XML or a file name.
    page = _Page(f"<!DOCTYPE html>{html}", "lxml")
    _close_head(page)
    return page


def _close_head(page: BeautifulSoup) -> None:
    """<body> may be left out, and libxml2 then keeps in the head what HTML 4 lacked, as <main>."""
    root = page.find("html", recursive=False)
    if not (root and (head := root.find("head", recursive=False))):
        return
    if stray := next((tag for tag in children(head) if tag.name not in _IN_HEAD), None):
        if not (body := root.find("body", recursive=False)):
            root.append(body := page.new_tag("body"))
        body.insert(0, stray, *stray.next_siblings)


def attribute(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name, "")
    return value if isinstance(value, str) else " ".join(value)


def names(tag: Tag) -> set[str]:
    """What an element answers to: `p`, `.class`, `#id`, `@role`, and for a script `/file.js`."""
    found = {tag.name}
    if attrs := tag.attrs:
        found.update(f".{name}" for name in attrs.get("class", ()))
        if "id" in attrs:
            found.add(f"#{attrs['id']}")
        if "role" in attrs:
            found.add(f"@{attrs['role']}")
        if tag.name == "script":
            found.add(f"/{attribute(tag, 'src').partition('?')[0].rpartition('/')[2]}")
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


def is_hidden(tag: Tag) -> bool:
    return "hidden" in tag.attrs or bool(_HIDDEN.search(attribute(tag, "style")))


def is_marker(tag: Tag) -> bool:
    """Whether this is a permalink's sign, a raised "[1]", or a raised number that is a link."""
    if tag.name == "a":
        # A footnote's way back is a sign, but Sphinx makes a heading's own words its way back.
        if tag.get("role") == "doc-backlink":
            return not tag.find_parent((*HEADINGS, "dt"))
        return tag.string in ("#", "¶", "🔗") and attribute(tag, "href").startswith("#")
    if tag.name != "sup" or not _NOTE_MARKER.fullmatch(text := squeeze(tag.get_text())):
        return False
    return bool(text[0] == "[" or tag.find("a") or (tag.parent and tag.parent.name == "a"))


def raw_text(tag: Tag, clutter: frozenset[str]) -> str:
    """Text with its line breaks, which some highlighters write as elements."""
    pieces = []
    for node in tag.contents:
        if type(node) is NavigableString:
            pieces.append(clean(node))
        elif isinstance(node, Tag) and not names(node) & clutter:
            text = raw_text(node, clutter)
            ends_line = node.name in ("br", "div") and not text.endswith("\n")
            pieces.append(f"{text}\n" if ends_line else text)
    return "".join(pieces)
