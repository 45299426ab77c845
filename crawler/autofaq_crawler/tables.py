"""The tables and infoboxes whose shape leaves no doubt about what a cell says of what."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from bs4 import Tag

from autofaq_crawler import headings, outline
from autofaq_crawler.article import Article, Block, Table
from autofaq_crawler.blocks import Reader, table_rows
from autofaq_crawler.dom import HEADINGS, attribute, children, descendants, is_hidden, names
from autofaq_crawler.markup import plain
from autofaq_crawler.outline import Heading

# A longer or wider table is for looking things up, and no row of it is asked about often.
MOST_ROWS, MOST_COLUMNS = 40, 6
_LABEL = re.compile("note|tip|caution|warning|important", re.IGNORECASE)
_LINES = ("br", "ul", "ol", "li")
_STRUCTURE = frozenset({"table", "pre", "ul", "ol", "dl", "img", "svg"})


def with_tables(article: Article, roots: Sequence[Tag], reader: Reader) -> Article:
    found: list[Table] = []

    def walk(tags: Sequence[Tag], under: Heading) -> Heading:
        """Returns the heading that holds after `tags`."""
        for tag in tags:
            known = names(tag)
            if tag.name == "table" and ".infobox" in known:
                # A later one is about some other thing that the article mentions.
                if not found and not under.text:
                    found.append(Table((), _fields(tag, reader)))
            elif (known & reader.clutter and tag not in roots) or is_hidden(tag):
                continue
            elif tag.name in HEADINGS:
                text = outline.unnumbered(reader.line(tag))
                if not _LABEL.fullmatch(text):
                    own = "" if plain(text) == article.title else text
                    under = Heading(own, headings.anchor(tag), 0)
            elif tag.name == "table" and (grid := _grid(tag, reader)):
                found.append(Table(grid[0], tuple(grid[1:]), under.text, under.anchor))
            elif tag.name == "dl" and known & headings.REFERENCES and (term := tag.find("dt")):
                walk(children(tag), headings.entry([term], reader.clutter, ".glossary" in known))
            else:
                under = walk(children(tag), under)
        return under

    walk(roots, Heading("", "", 0))
    return replace(article, tables=tuple(table for table in found if table.rows))


def _grid(table: Tag, reader: Reader) -> list[tuple[str, ...]]:
    """Nothing, unless only the first row is all headers and every row has a cell per column."""
    rows = table_rows(table, reader.clutter)
    if not 2 < len(rows) <= MOST_ROWS or not 2 <= len(rows[0]) <= MOST_COLUMNS:
        return []
    for n, row in enumerate(rows):
        if len(row) != len(rows[0]) or any(map(_spans, row)):
            return []
        if any((cell.name == "th") != (n == 0) for cell in row[bool(n) :]):
            return []
    return [tuple(_cell(cell, reader) for cell in row) for row in rows]


def _spans(cell: Tag) -> bool:
    return any(attribute(cell, name).strip() not in ("", "1") for name in ("colspan", "rowspan"))


def _cell(cell: Tag, reader: Reader) -> str:
    """Empty for one that cannot be set on a line."""
    if any(tag.name in _STRUCTURE for tag in descendants(cell)):
        return ""
    texts = [part.text for part in reader.read(cell) if isinstance(part, Block)]
    return " ".join(texts) if all(text.endswith(".") for text in texts[:-1]) else ""


def _fields(box: Tag, reader: Reader) -> tuple[tuple[str, ...], ...]:
    pairs = (row for row in table_rows(box, reader.clutter) if len(row) == 2)
    fields = [(reader.line(a), *_lines(b, reader)) for a, b in pairs if a.name == "th"]
    return tuple(field for field in fields if field[0] and field[1:])


def _lines(cell: Tag, reader: Reader) -> list[str]:
    cell = copy(cell)
    for tag in cell.find_all(_LINES):
        tag.name = "p"
    for tag in cell.select(".geo-inline, .geo-default, .geo-nondefault, .geo-multi-punct"):
        tag.clear()
    blocks = (part for part in reader.read(cell) if isinstance(part, Block))
    return [] if cell.find("table") else [block.text for block in blocks]
