"""From headings and blocks in reading order to an article's sections."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from autofaq_crawler.article import Block, Section
from autofaq_crawler.citations import strip_citations
from autofaq_crawler.markup import masked, plain

_NUMBER = re.compile(
    r"§? ?(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}[.)]|[A-Z](?:\.\d{1,2})+\.?|[IVX]+\.) "
)
_APPARATUS = (
    "(?:(?:select(?:ed)?|annotated|general|explanatory) )?(?:bibliography|references|sources|notes)"
    "|footnotes|endnotes|citations|works cited|see also|further reading|external links"
    "|academic tools|other internet resources|related (?:entries|articles|posts|pages)"
    "|acknowledge?ments?|(?:table of )?contents|on this page|indices and tables"
)
APPARATUS = re.compile(rf"(?:{_APPARATUS})(?:(?:,| and| &) (?:{_APPARATUS}))*:?", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?:Source code:|(?:New|Added|Changed) in (?:version|Django) \d|(?:Main|Related) articles?:"
    r"|See also:|Footnotes$|\[?Return to |Note$|Warning$|Tip$)"
)


@dataclass(frozen=True)
class Heading:
    """`rank` is the n of <hn>. An entry of a reference has a `term` instead, and ends at END."""

    text: str
    anchor: str
    rank: int
    term: str = ""


class Mark(Enum):
    GAP = auto()  # A table or picture was left out here.
    END = auto()


Part = Heading | Block | Mark


def unnumbered(heading: str) -> str:
    number = _NUMBER.match(heading)
    return heading[number.end() if number else 0 :].rstrip("¶ ").removesuffix(" #")


def sections(parts: Iterable[Part], authors: frozenset[str] = frozenset()) -> tuple[Section, ...]:
    """The sections that hold text, and the headings above them, without the scholarly apparatus."""
    path = [Heading("", "", 0)]
    found: list[tuple[Section, list[Block]]] = []
    resumed, after_gap = True, False

    def start() -> None:
        here = path[-1]
        anchor = next((heading.anchor for heading in reversed(path) if heading.anchor), "")
        found.append((Section(here.text, anchor, len(path), (), here.term), []))

    for part in parts:
        if part is Mark.GAP:
            after_gap = True
        elif part is Mark.END:
            while len(path) > 1 and not path.pop().term:
                pass
            resumed = True
        elif isinstance(part, Heading):
            text = part.text if part.term else unnumbered(part.text)
            if not text:
                continue
            while not part.term and path[-1].rank >= part.rank:
                path.pop()
            path.append(replace(part, text=text))
            if not _in_apparatus(path):
                start()
            resumed = False
        elif not _in_apparatus(path) and (block := _edited(part, authors)):
            # A new section keeps "as the table shows:" from introducing the listing after it.
            if resumed or (after_gap and block.kind != "paragraph" and found[-1][1]):
                start()
            found[-1][1].append(block)
            resumed = after_gap = False
    return _without_empty([replace(section, blocks=tuple(blocks)) for section, blocks in found])


def _in_apparatus(path: list[Heading]) -> bool:
    return any(not heading.term and APPARATUS.fullmatch(heading.text) for heading in path)


def _edited(block: Block, authors: frozenset[str]) -> Block | None:
    if block.kind in ("code", "formula"):
        return block
    if block.kind == "paragraph" and _ASIDE.match(masked(block.text)):
        return None
    lines = (strip_citations(line, authors) for line in block.text.split("\n"))
    text = "\n".join(line for line in lines if any(map(str.isalnum, plain(line))))
    return replace(block, text=text) if text else None


def _without_empty(found: list[Section]) -> tuple[Section, ...]:
    kept: list[Section] = []
    for section in reversed(found):
        if section.blocks or (kept and kept[-1].level > section.level):
            kept.append(section)
    return tuple(reversed(kept))
