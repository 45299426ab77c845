"""One walk over an element, giving its headings and blocks in reading order."""

import re
import textwrap
from dataclasses import dataclass, field, replace

from bs4 import Tag
from bs4.element import NavigableString

from autofaq_crawler import formulas, headings, lists, markup
from autofaq_crawler.article import Block
from autofaq_crawler.dom import (
    HEADINGS,
    attribute,
    children,
    is_hidden,
    is_marker,
    names,
    raw_text,
    squeeze,
)
from autofaq_crawler.macros import Macros
from autofaq_crawler.outline import Heading, Mark, Part

_BREAKS = frozenset(
    {"p", "div", "section", "article", "main", "header", "aside", "details", "summary", "center"}
    | {"address", "form", "fieldset", "hr", "li", "dd", "dt", "tr", "td", "th", "body"}
)
_CODE = frozenset({"code", "tt", "kbd", "samp", ".literal"})
_PICTURES = frozenset({"img", "svg", "canvas", "video", "iframe", "object", "embed"})
_FIGURES = frozenset({"figure", ".figure", ".imageblock", ".mermaid"})
# White space that stands for <br>, two of which end a paragraph.
_BREAK = "\u2028"
_CLOSING = re.compile(r"\s*[,.;:)]")
_TAG = re.compile(r"\(.{1,12}\)")
_LABEL = re.compile(r"\(.{1,12}\)|\S{1,12}[.:)]")


@dataclass
class Reader:
    """`clutter` names the elements to leave out; `tex` says to look for TeX in all text."""

    clutter: frozenset[str]
    tex: bool = False
    macros: Macros = field(default_factory=Macros)

    def __post_init__(self) -> None:
        self._parts: list[Part] = []
        self._pending: list[str] = []
        self._after_removal = False

    def read(self, *roots: Tag) -> list[Part]:
        """The parts inside `roots`."""
        inner = replace(self)
        for root in roots:
            inner._contents(root)
            inner._add()
        return inner._parts

    def read_whole(self, roots: list[Tag]) -> list[Part]:
        """The parts of `roots`, which may themselves be lists or listings, but are not clutter."""
        inner = replace(self)
        for root in roots:
            is_block = root.name in ("pre", "ul", "ol", "dl", "blockquote", "table", *HEADINGS)
            (inner._element if is_block else inner._contents)(root)
            inner._add()
        return inner._parts

    def line(self, tag: Tag) -> str:
        """The text inside `tag` on one line."""
        return lists.joined(self.read(tag))

    def _add(self, *parts: Part) -> None:
        """Ends the paragraph in progress, then adds `parts`."""
        if text := squeeze("".join(self._pending)):
            lone = markup.FENCED.fullmatch(text.rstrip(" .,;"))
            self._parts.append(
                Block("formula", lone[2]) if lone and lone[2] else Block("paragraph", text)
            )
        self._pending.clear()
        self._parts.extend(parts)

    def _contents(self, tag: Tag) -> None:
        for node in tag.contents:
            if isinstance(node, Tag):
                self._element(node)
            elif type(node) is NavigableString:  # Its subclasses are comments and the like.
                self._text(node, self.tex)

    def _text(self, text: str, tex: bool) -> None:
        if self._after_removal and self._pending and _CLOSING.match(text):
            self._pending[-1], text = self._pending[-1].rstrip(), text.lstrip()
        self._after_removal = False
        for piece in formulas.split_tex(text) if tex else (text,):
            if isinstance(piece, str):
                self._pending.append(markup.clean(piece))
            else:
                self._formula(piece)

    def _formula(self, formula: formulas.Formula) -> None:
        tex = formula.tex
        tex = re.sub(r"(?<!\\)%.*", " ", tex) if "\n" in tex else tex
        if tex := squeeze(markup.clean(self.macros.expand(tex))):
            if formula.display:
                self._add(Block("formula", tex))
            else:
                self._pending.append(markup.math(tex))

    def _element(self, tag: Tag) -> None:
        name, known = tag.name, names(tag)
        if _is_formula(tag, known) and (formula := formulas.rendered(tag)):
            self._formula(formula)
        elif known & self.clutter or is_hidden(tag) or is_marker(tag):
            self._after_removal = True
            if self.tex and is_hidden(tag):  # Where pages put their definitions.
                self.read(tag)
        elif known & {".math", ".arithmatex"} and tag.string:
            self._text(tag.string, tex=True)
        elif name in HEADINGS:
            self._add(Heading(self.line(tag), headings.anchor(tag), int(name[1])))
        elif name in _PICTURES:
            if not "".join(self._pending[-3:]).strip():
                self._add(Mark.GAP)
        elif known & _FIGURES and not tag.find(("pre", "blockquote")):
            self._add(Mark.GAP)
        elif name == "pre":
            text = (
                textwrap.dedent(raw_text(tag, self.clutter).replace("\r\n", "\n"))
                .strip("\n")
                .rstrip()
            )
            self._add(Block("code", text) if text else Mark.GAP)
        elif known & _CODE and not tag.find("pre"):
            text = raw_text(tag, self.clutter)
            code = text.strip()
            self._pending.append(text.replace(code, markup.code(code)) if code else text)
        elif name in ("sup", "sub"):
            self._pending.append(formulas.script(self.line(tag), raised=name == "sup"))
        elif name == "br":
            if "".join(self._pending[-2:]).rstrip(" \t\r\n").endswith(_BREAK):
                self._add()
            self._pending.append(_BREAK)
        elif name == "q":
            self._pending.append(f"“{self.line(tag)}”")
        elif name == "blockquote":
            self._add(*map(lists.quoted, self.read(tag)))
        elif name in ("ul", "ol"):
            self._list(tag)
        elif name == "dl":
            self._definitions(tag, known)
        elif name == "table":
            self._table(tag)
        elif name in _BREAKS:
            self._add()
            self._contents(tag)
            self._add()
        else:
            self._contents(tag)
            if (
                tag.string
                and _TAG.fullmatch(tag.string)
                and not "".join(self._pending[:-1][-3:]).strip()
            ):
                self._pending.append(" ")  # A label that only a style sheet sets off from its item.

    def _list(self, tag: Tag) -> None:
        self._add()
        last = self._parts[-1] if self._parts else None
        if lists.is_menu(tag, introduced=isinstance(last, Block) and last.text.endswith(":")):
            return self._add(Mark.GAP)
        tags = [item for item in children(tag) if not names(item) & self.clutter]
        if any(item.name != "li" for item in tags):  # Invalid but common: read it as it comes.
            return self._add(*self.read(tag))
        items = [parts for item in tags if (parts := self.read(item))]
        parts = [part for item in items for part in item]
        if any(map(_needs_own_lines, parts)):
            self._add(*parts)
        elif lines := [line for item in items if (line := lists.joined(item))]:
            self._add(lists.block(tag, lines))
        else:
            self._add(Mark.GAP)

    def _definitions(self, tag: Tag, known: set[str]) -> None:
        is_reference = bool(known & headings.REFERENCES)
        terms: list[Tag] = []
        for child in children(tag):
            if child.name == "dt":
                terms.append(child)
                continue
            body = self.read(child)
            if terms and is_reference:
                entry = headings.entry(terms, self.clutter, is_glossary=".glossary" in known)
                self._add(entry, *body, Mark.END)
            else:
                self._add(*lists.labelled(", ".join(map(self.line, terms)), body))
            terms = []
        self._add(*self.read(*terms))

    def _table(self, tag: Tag) -> None:
        rows = table_rows(tag, self.clutter)
        cells = [cell for row in rows for cell in row]
        if any(cell.name == "th" for cell in cells):
            self._add(Mark.GAP)
        elif all(len(row) == 1 for row in rows) or tag.find((*HEADINGS, "pre")):  # Page layout.
            self._add(*self.read(*cells))
        elif all(len(row) == 2 and _LABEL.fullmatch(row[0].get_text().strip()) for row in rows):
            for label, example in rows:
                self._add(Block("quote", f"{self.line(label)} {self.line(example)}".strip()))
        else:
            self._add(Mark.GAP)


def table_rows(table: Tag, clutter: frozenset[str]) -> list[list[Tag]]:
    groups = [table, *(child for child in children(table) if child.name in ("thead", "tbody"))]
    return [
        [cell for cell in children(row) if not names(cell) & clutter]
        for group in groups
        for row in children(group)
        if row.name == "tr"
    ]


def _is_formula(tag: Tag, known: set[str]) -> bool:
    if tag.name == "script":
        return attribute(tag, "type").startswith("math/tex")
    return bool(known & formulas.RENDERED or (known & {".math", ".tex"} and not tag.get_text()))


def _needs_own_lines(part: Part) -> bool:
    return isinstance(part, Heading) or (isinstance(part, Block) and part.kind == "code")
