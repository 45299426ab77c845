"""The anchors of headings, and the headings of entries in API references and glossaries."""

import re

from bs4 import Tag

from autofaq_crawler.dom import attribute, descendants, raw_text, squeeze
from autofaq_crawler.markup import code
from autofaq_crawler.outline import Heading

# Sphinx marks a <dl> with its domain; before version 3, only with the kind of object.
REFERENCES = frozenset(
    {".py", ".std", ".c", ".cpp", ".js", ".rst", ".describe", ".glossary"}
    | {".function", ".class", ".method", ".attribute", ".data", ".exception"}
)


def anchor(heading: Tag) -> str:
    """The id of the heading's permalink, itself, its content, or what it directly follows."""
    if link := heading.find("a", class_="headerlink", href=re.compile("^#.")):
        return attribute(link, "href")[1:]
    candidates = [*heading.find_all(class_="mw-headline"), heading, *descendants(heading)]
    before = next((tag for tag in heading.previous_siblings if isinstance(tag, Tag)), None)
    if before is None or not before.get_text().strip():
        candidates += [before, *descendants(before)] if before else []
        candidates += [heading.parent] if heading.parent else []
    return _first_id(candidates)


def entry(terms: list[Tag], clutter: frozenset[str], is_glossary: bool) -> Heading:
    """The heading for the <dt> elements that share a description."""

    def text(tag: Tag | None) -> str:
        return squeeze(raw_text(tag, clutter)) if tag else ""

    shown, first = [text(term) for term in terms], terms[0]
    if is_glossary:
        return Heading(shown[0], _first_id(terms), 0, term=", ".join(shown))
    name = text(first.find(class_="descname"))
    identifier = attribute(first, "id")
    if name and identifier.endswith(f".{name}"):
        name = identifier.removeprefix("c.")
    elif name and not name.startswith("-"):  # An option's "descclassname" is its argument.
        name = text(first.find(class_="descclassname")) + name
    if (
        name
        and first.find(class_="sig-paren")
        and not shown[0].startswith(("class ", "exception "))
    ):
        name += "()"
    return Heading(code(name or shown[0]), _first_id(terms), 0, term=", ".join(map(code, shown)))


def _first_id(tags: list[Tag]) -> str:
    ids = (
        attribute(tag, "id") or attribute(tag, "name" if tag.name == "a" else "id") for tag in tags
    )
    return next(filter(None, ids), "")
