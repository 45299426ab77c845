"""One walk over an element, giving its headings and blocks in reading order."""

import re
import textwrap
from dataclasses import dataclass, replace

from bs4 import NavigableString, Tag

from autofaq_crawler import formulas, markup
from autofaq_crawler.article import Block
from autofaq_crawler.dom import HEADINGS, attribute, children, descendants, names, squeeze
from autofaq_crawler.outline import Heading, Mark, Part

_BREAKS = frozenset(
    {"p", "div", "section", "article", "main", "header", "aside", "details", "summary", "center"}
    | {"address", "form", "fieldset", "hr", "li", "dd", "dt", "tr", "td", "th", "body"}
)
_CODE = frozenset({"code", "tt", "kbd", "samp", ".literal"})
_PICTURES = frozenset({"img", "svg", "canvas", "video", "iframe", "object", "embed"})
_FIGURES = frozenset({"figure", ".figure", ".imageblock", ".mermaid"})
_DOMAINS = frozenset({".py", ".std", ".c", ".cpp", ".js", ".rst", ".describe", ".glossary"})
_OLD_DOMAINS = frozenset({".function", ".class", ".method", ".attribute", ".data", ".exception"})
_HIDDEN = re.compile(r"display:\s*none")
_NOTE_MARKER = re.compile(r"\[.{1,30}\]|[\d*†‡,\s]{1,9}")
_LABEL = re.compile(r"\(.{1,12}\)|\S{1,12}[.:)]")


@dataclass
class Reader:
    """`clutter` names the elements to leave out; `tex` says to look for TeX in all text."""

    clutter: frozenset[str]
    tex: bool = False

    def __post_init__(self) -> None:
        self._parts: list[Part] = []
        self._pending: list[str] = []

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
        return _joined(self.read(tag))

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
        for piece in formulas.split_tex(text) if tex else (text,):
            if isinstance(piece, str):
                self._pending.append(markup.clean(piece))
            else:
                self._formula(piece)

    def _formula(self, formula: formulas.Formula) -> None:
        tex = markup.clean(formula.tex)
        if tex := squeeze(re.sub(r"(?<!\\)%.*\n", " ", tex) if "\n" in tex else tex):
            if formula.display:
                self._add(Block("formula", tex))
            else:
                self._pending.append(markup.math(tex))

    def _element(self, tag: Tag) -> None:
        name, known = tag.name, names(tag)
        if _is_formula(tag, known) and (formula := formulas.rendered(tag)):
            self._formula(formula)
        elif known & self.clutter or _is_hidden(tag) or _is_note_marker(tag):
            return
        elif known & {".math", ".arithmatex"} and tag.string:
            self._text(tag.string, tex=True)
        elif name in HEADINGS:
            self._add(Heading(self.line(tag), _anchor(tag), int(name[1])))
        elif name in _PICTURES:
            if not "".join(self._pending[-3:]).strip():
                self._add(Mark.GAP)
        elif known & _FIGURES and not tag.find(("pre", "blockquote")):
            self._add(Mark.GAP)
        elif name == "pre":
            text = textwrap.dedent(self._raw(tag).replace("\r\n", "\n")).strip("\n").rstrip()
            self._add(Block("code", text) if text else Mark.GAP)
        elif known & _CODE and not tag.find("pre"):
            text = self._raw(tag)
            self._pending.append(re.sub(r"\S(?:.*\S)?", _fence, text, count=1, flags=re.DOTALL))
        elif name in ("sup", "sub"):
            self._pending.append(formulas.script(self.line(tag), raised=name == "sup"))
        elif name == "br":
            self._pending.append(" ")
        elif name == "q":
            self._pending.append(f"“{self.line(tag)}”")
        elif name == "blockquote":
            self._add(*map(_quoted, self.read(tag)))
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

    def _raw(self, tag: Tag) -> str:
        """Text with its line breaks, which some highlighters write as elements."""
        pieces = []
        for node in tag.contents:
            if type(node) is NavigableString:
                pieces.append(markup.clean(node))
            elif isinstance(node, Tag) and not names(node) & self.clutter:
                text = self._raw(node)
                ends_line = node.name in ("br", "div") and not text.endswith("\n")
                pieces.append(f"{text}\n" if ends_line else text)
        return "".join(pieces)

    def _list(self, tag: Tag) -> None:
        tags = [item for item in children(tag) if not names(item) & self.clutter]
        if any(item.name != "li" for item in tags):  # Invalid but common: read it as it comes.
            return self._add(*self.read(tag))
        items = [parts for item in tags if (parts := self.read(item))]
        parts = [part for item in items for part in item]
        if any(map(_needs_own_lines, parts)):
            self._add(*parts)
        elif lines := [line for item in items if (line := _joined(item))]:
            self._add(_list_block(tag, lines))
        else:
            self._add(Mark.GAP)

    def _definitions(self, tag: Tag, known: set[str]) -> None:
        is_reference = bool(known & (_DOMAINS | _OLD_DOMAINS))
        terms: list[Tag] = []
        for child in children(tag):
            if child.name == "dt":
                terms.append(child)
                continue
            body = self.read(child)
            if terms and is_reference:
                self._add(self._entry(terms, is_glossary=".glossary" in known), *body, Mark.END)
            else:
                self._add(*_labelled(", ".join(map(self.line, terms)), body))
            terms = []
        self._add(*self.read(*terms))

    def _entry(self, terms: list[Tag], is_glossary: bool) -> Heading:
        anchor = next(filter(None, map(_own_anchor, terms)), "")
        if is_glossary:
            words = [squeeze(self._raw(term)) for term in terms]
            return Heading(words[0], anchor, 0, term=", ".join(words))
        shown = [squeeze(self._raw(term)) for term in terms]
        first = terms[0]
        name = "".join(map(self._raw, first.find_all(class_=("descclassname", "descname"))[:2]))
        own_name = first.find(class_="descname")
        if own_name and attribute(first, "id").endswith(f".{own_name.get_text()}"):
            name = attribute(first, "id").removeprefix("c.")
        if own_name and name.startswith("-"):
            name = own_name.get_text()
        if first.find(class_="sig-paren") and not first.find(string="class"):
            name += "()"
        heading = markup.code(squeeze(name if own_name else shown[0]))
        return Heading(heading, anchor, 0, term=", ".join(map(markup.code, shown)))

    def _table(self, tag: Tag) -> None:
        groups = [tag, *(child for child in children(tag) if child.name in ("thead", "tbody"))]
        rows = [children(row) for group in groups for row in children(group) if row.name == "tr"]
        cells = [cell for row in rows for cell in row]
        if any(cell.name == "th" for cell in cells):
            self._add(Mark.GAP)
        elif all(len(row) == 1 for row in rows) or tag.find((*HEADINGS, "pre")):  # Page layout.
            self._add(*self.read(*(cell for cell in cells if not names(cell) & self.clutter)))
        elif all(len(row) == 2 and _LABEL.fullmatch(row[0].get_text().strip()) for row in rows):
            for label, example in rows:
                self._add(Block("quote", f"{self.line(label)} {self.line(example)}".strip()))
        else:
            self._add(Mark.GAP)


def _fence(match: re.Match[str]) -> str:
    return markup.code(match[0])


def _is_formula(tag: Tag, known: set[str]) -> bool:
    if tag.name == "script":
        return attribute(tag, "type").startswith("math/tex")
    return bool(known & formulas.RENDERED or (known & {".math", ".tex"} and not tag.get_text()))


def _is_hidden(tag: Tag) -> bool:
    return "hidden" in tag.attrs or bool(_HIDDEN.search(attribute(tag, "style")))


def _is_note_marker(tag: Tag) -> bool:
    """Whether this is a raised "[1]", or a raised number that is a link."""
    if tag.name != "sup" or not _NOTE_MARKER.fullmatch(text := squeeze(tag.get_text())):
        return False
    return bool(text[0] == "[" or tag.find("a") or (tag.parent and tag.parent.name == "a"))


def _own_anchor(tag: Tag) -> str:
    return attribute(tag, "id") or (attribute(tag, "name") if tag.name == "a" else "")


def _anchor(heading: Tag) -> str:
    """The id of the heading's permalink, itself, its content, or what it directly follows."""
    if link := heading.find("a", class_="headerlink", href=re.compile("^#.")):
        return attribute(link, "href")[1:]
    candidates = [*heading.find_all(class_="mw-headline"), heading, *descendants(heading)]
    before = heading.find_previous_sibling()
    if before and not before.get_text().strip():
        candidates += [before, *descendants(before)]
    if heading.parent and not (before and before.get_text().strip()):
        candidates.append(heading.parent)
    return next(filter(None, map(_own_anchor, candidates)), "")


def _needs_own_lines(part: Part) -> bool:
    return isinstance(part, Heading) or (isinstance(part, Block) and part.kind == "code")


def _joined(parts: list[Part]) -> str:
    """Blocks run together. The items of a list are set off by a colon and semicolons."""
    pieces: list[str] = []
    for part in parts:
        if isinstance(part, Mark):
            continue
        if isinstance(part, Heading):
            pieces.append(part.text)
        elif part.kind in ("code", "formula"):
            pieces.append((markup.code if part.kind == "code" else markup.math)(squeeze(part.text)))
        else:
            for number, line in enumerate(part.text.split("\n")):
                if (
                    part.kind in ("bullets", "numbers")
                    and pieces
                    and pieces[-1][-1] not in ".,;:?!"
                ):
                    pieces[-1] += ";" if number else ":"
                pieces.append(line)
        pieces = pieces if pieces[-1] else pieces[:-1]
    return " ".join(pieces)


def _list_block(tag: Tag, lines: list[str]) -> Block:
    """Prose refers to items by their labels, so any but 1, 2, 3 are written out."""
    start, style = attribute(tag, "start"), attribute(tag, "type")
    first = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
    if tag.name == "ul" or (first == 1 and style not in ("a", "A")):
        return Block("bullets" if tag.name == "ul" else "numbers", "\n".join(lines))
    lettered = style in ("a", "A") and first > 0 and first + len(lines) <= 27
    labelled = (
        f"({chr(ord(style) + number - 1) if lettered else number}) {line}"
        for number, line in enumerate(lines, first)
    )
    return Block("bullets", "\n".join(labelled))


def _labelled(term: str, body: list[Part]) -> list[Part]:
    """A definition with its term in front."""
    if not term:
        return body
    label = term if term[-1] in ".:?!)" else f"{term}:"
    if body and isinstance(body[0], Block) and body[0].kind in ("paragraph", "quote"):
        return [Block("paragraph", f"{label} {body[0].text}"), *body[1:]]
    return [Block("paragraph", label), *body]


def _quoted(part: Part) -> Part:
    is_paragraph = isinstance(part, Block) and part.kind == "paragraph"
    return Block("quote", part.text) if isinstance(part, Block) and is_paragraph else part
