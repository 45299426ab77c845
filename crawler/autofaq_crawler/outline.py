"""From headings and blocks in reading order to an article's sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from autofaq_crawler.article import Block, Section
from autofaq_crawler.citations import strip_citations
from autofaq_crawler.markup import masked

_NUMBER = re.compile(
    r"§? ?(?:\d{1,2}[.)]|(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+(?:\.|(?! [a-z(–-]))"
    r"|[IVX]{2,4}\.|I\.(?! \w\.)) "
)
_ALWAYS = (
    "(?:(?:select|selected|annotated) )?bibliography|footnotes|endnotes|works cited|see also"
    "|further readings?|external links|academic tools|other internet resources|acknowledge?ments?"
    "|related (?:entries|articles|posts|pages)|table of contents|on this page|indices and tables"
)
# These may also be what a section is about.
_USUALLY = "(?:general |explanatory )?(?:references|sources|notes|citations|contents)"
_APPARATUS = re.compile(
    rf"(?:{_ALWAYS}|{_USUALLY})(?:(?:,| and| &) (?:{_ALWAYS}|{_USUALLY}))*:?", re.IGNORECASE
)
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d")
_LONG_PARAGRAPH = 12
_ASIDE = re.compile(
    r"(?:Source code:|(?:New|Added|Changed) in (?:version|Django) \d|(?:Main|Related) articles?:"
    r"|See also:|Footnotes$|\[?Return to |(?i:note|warning|tip|info|caution|danger)$)"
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
    return heading[number.end() if number else 0 :].rstrip("¶ ")


def sections(parts: Sequence[Part], authors: frozenset[str] = frozenset()) -> tuple[Section, ...]:
    """The sections that hold text, and the headings above them, without the scholarly apparatus."""
    path = [Heading("", "", 0)]
    found: list[tuple[Section, list[Block]]] = []
    resumed, after_gap = True, False
    # A bare number is a section's only where they count up: "3 ways to start" keeps its own.
    counted = {"1 ", "2 "} <= {part.text[:2] for part in parts if isinstance(part, Heading)}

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
            text = re.sub(r"^\d{1,2} ", "", text) if counted else text
            if not text:
                continue
            while not part.term and path[-1].rank >= part.rank:
                path.pop()
            path.append(replace(part, text=text))
            start()
            resumed = False
        elif block := _edited(part, authors):
            # A new section keeps "as the table shows:" from introducing the listing after it.
            if resumed or (after_gap and block.kind != "paragraph" and found[-1][1]):
                start()
            found[-1][1].append(block)
            resumed = after_gap = False
    filled = (replace(section, blocks=tuple(blocks)) for section, blocks in found)
    return _without_empty(list(_without_apparatus(filled)))


def is_prose(part: Part) -> bool:
    """Whether this is a paragraph too long to be a label or a caption."""
    return (
        isinstance(part, Block)
        and part.kind == "paragraph"
        and part.text.count(" ") >= _LONG_PARAGRAPH
    )


def is_apparatus(heading: str, parts: Iterable[Part]) -> bool:
    """Whether this is a bibliography or the like, and not, say, prose about Rust's references."""
    if not re.fullmatch(_USUALLY, heading, re.IGNORECASE):
        return bool(_APPARATUS.fullmatch(heading))
    paragraphs = [part.text for part in parts if isinstance(part, Block) and is_prose(part)]
    return 2 * sum(bool(_YEAR.search(text)) for text in paragraphs) >= len(paragraphs)


def _without_apparatus(found: Iterable[Section]) -> Iterator[Section]:
    dropped: Section | None = None
    for section in found:
        if dropped and section.level > dropped.level:
            continue
        dropped = (
            section if not section.term and is_apparatus(section.heading, section.blocks) else None
        )
        if not dropped:
            yield section


def _edited(block: Block, authors: frozenset[str]) -> Block | None:
    if block.kind in ("code", "formula"):
        return block
    if block.kind == "paragraph" and _ASIDE.match(masked(block.text)):
        return None
    lines = (strip_citations(line, authors) for line in block.text.split("\n"))
    text = "\n".join(line for line in lines if line.strip(" ."))
    return replace(block, text=text) if text else None


def _without_empty(found: list[Section]) -> tuple[Section, ...]:
    kept: list[Section] = []
    for section in reversed(found):
        if section.blocks or (kept and kept[-1].level > section.level):
            kept.append(section)
    return tuple(reversed(kept))
