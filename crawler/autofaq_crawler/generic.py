"""Finding the article on a page of no known kind.

trafilatura says which text is the article. It loses anchors, formulas and some headings and list
items, so the page is then cut down to that text and read like any other.
"""

import re
from collections import Counter
from collections.abc import Iterator

from bs4 import Tag
from bs4.element import NavigableString
lazy from trafilatura import extract  # Slow to import, and known kinds of site do without it.

from autofaq_crawler.blocks import table_rows
from autofaq_crawler.dom import HEADINGS, children, descendants, names
from autofaq_crawler.profiles import CLUTTER

_CONTAINERS = frozenset(
    {"p", "div", "section", "article", "main", "header", "aside", "form", "body", "html", "td"}
    | {"center", "blockquote", "ul", "ol", "dl", "pre", "table", "figure", "[document]", *HEADINGS}
)
_STRUCTURE = frozenset({"ul", "ol", "dl", "pre", "table", "figure", "blockquote", *HEADINGS})
_NOT_BODIES = _STRUCTURE - {"table"} | {"p"}
_OPAQUE = CLUTTER | {"math", ".katex", "svg"}
_WORD = re.compile(r"\w+")
_RUN = 4
# The body is the innermost element that holds this share of the article's text.
_BODY_SHARE = 0.9


def find_body(page: Tag) -> Tag | None:
    """The element that holds the article, with everything else in it removed."""
    found = extract(str(page), include_comments=False, include_tables=True) or ""
    words = _WORD.findall(found)
    wanted = set(_runs(words)) | {tuple(_WORD.findall(line)) for line in found.split("\n")}

    weights: Counter[int] = Counter()
    unwanted: list[Tag] = []
    for tag in descendants(page):
        if tag.name in _CONTAINERS and (runs := list(_runs(_WORD.findall(_own_text(tag))))):
            hits = sum(run in wanted for run in runs)
            if 2 * hits >= len(runs):
                weights.update({id(holder): hits for holder in (tag, *tag.parents)})
            else:
                unwanted.append(tag)
    if not weights:
        return None

    body = page
    while inner := [
        child
        for child in children(body)
        if weights[id(child)] >= _BODY_SHARE * weights[id(page)] and child.name not in _NOT_BODIES
    ]:
        body = inner[0]
    body = _with_introduction(body, weights)
    # trafilatura's words do not show that a short cell is wanted, and a grid is kept whole.
    grids = (table for table in body.find_all("table") if _has_header(table))
    cells = {id(tag) for table in grids for tag in descendants(table)}
    for tag in unwanted:
        if not weights[id(tag)] and id(tag) not in cells and not _belongs(tag):
            tag.clear()
            tag.name = "figure"  # The reader marks the gap.
    return body


def _with_introduction(body: Tag, weights: Counter[int]) -> Tag:
    """Widens `body` to take in the opening paragraphs or other sections that stand beside it."""
    for holder in body.parents:
        if body.name in ("article", "main") or body.find("h1"):
            break
        beside = [tag for tag in children(holder) if tag is not body and weights[id(tag)]]
        if beside and not any(
            tag.name == "p" or names(tag) & (names(body) - {"div"}) or tag.find(HEADINGS[1:])
            for tag in beside
        ):
            break
        body = holder
    return body


def _has_header(table: Tag) -> bool:
    return any(cell.name == "th" for row in table_rows(table, CLUTTER) for cell in row)


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    if words:
        yield from (tuple(words[i : i + _RUN]) for i in range(max(1, len(words) - _RUN + 1)))


def _own_text(tag: Tag) -> str:
    """The text that is in no container further down."""
    pieces = []
    for node in tag.contents:
        if type(node) is NavigableString:
            pieces.append(str(node))
        elif isinstance(node, Tag) and not names(node) & _OPAQUE:
            text = "" if node.name in _CONTAINERS else _own_text(node)
            pieces.append(f"{text} " if node.name in ("br", "li", "dt", "dd") or not text else text)
    return "".join(pieces)


def _belongs(tag: Tag) -> bool:
    """Whether this is something that trafilatura is known to lose, and no set of links."""
    if tag.name in HEADINGS or tag.name == "pre":
        return True
    if tag.find(("pre", "math", "code")) or "\\(" in tag.text or "\\[" in tag.text:
        return True
    linked = sum(len(link.get_text()) for link in tag.find_all("a"))
    text = tag.get_text().strip()
    is_sentence = tag.name == "p" and text.endswith((":", "."))
    return (is_sentence or tag.name in _STRUCTURE) and 2 * linked < len(text)
