"""What a page is once it has been read. Titles, headings and prose may hold `markup` fences."""

from dataclasses import dataclass
from typing import Literal

from autofaq_crawler.markup import plain


@dataclass(frozen=True)
class Block:
    """A paragraph, a quotation, a list, a code listing or a displayed formula (TeX).

    A list holds one item a line. Code and formulas are raw text, without fences.
    """

    kind: Literal["paragraph", "quote", "bullets", "numbers", "code", "formula"]
    text: str

    def plain(self) -> str:
        lines = plain(self.text).split("\n")
        match self.kind:
            case "bullets":
                return "\n".join(f"- {line}" for line in lines)
            case "numbers":
                return "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))
            case "formula":
                return rf"\[{self.text}\]"
            case _:
                return plain(self.text)


@dataclass(frozen=True)
class Section:
    """The blocks under one heading. The lead has no heading and level 1; main sections have 2.

    An entry of an API reference or a glossary is a section too. Its heading is the name that it
    defines, and `term` is that name as the page shows it, with any signature.
    """

    heading: str
    anchor: str
    level: int
    blocks: tuple[Block, ...]
    term: str = ""


@dataclass(frozen=True)
class Table:
    """A plain grid under one row of column names, or an infobox, which has no `columns`.

    An infobox's rows are a label and the lines of its value. `heading` and `anchor` are those of
    the section or reference entry that the table stands in.
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    heading: str = ""
    anchor: str = ""


@dataclass(frozen=True)
class Article:
    """`url` is where readers find the page. The title is plain text. No section holds `tables`."""

    url: str
    title: str
    sections: tuple[Section, ...]
    tables: tuple[Table, ...] = ()

    def plain(self) -> str:
        parts = [self.title]
        for section in self.sections:
            parts.append(plain(section.term or section.heading))
            parts.extend(block.plain() for block in section.blocks)
        return "\n\n".join(part for part in parts if part)
