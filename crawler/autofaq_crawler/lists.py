"""Fitting lists, definitions and quotations, which nest in HTML, into flat blocks."""

import re
from string import ascii_lowercase

from bs4 import Tag

from autofaq_crawler import markup
from autofaq_crawler.article import Block
from autofaq_crawler.dom import attribute, squeeze
from autofaq_crawler.outline import Heading, Mark, Part

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ALPHABETS = {
    "a": tuple(ascii_lowercase),
    "i": tuple("x" * (n // 10) + _UNITS[n % 10] for n in range(1, 40)),
}


def joined(parts: list[Part]) -> str:
    """Blocks run together. The items of a list are set off by a colon and semicolons."""
    pieces: list[str] = []
    for part in parts:
        if isinstance(part, Mark) or not part.text:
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
    return " ".join(pieces)


def block(tag: Tag, lines: list[str]) -> Block:
    """Prose refers to items by their labels, so any but 1, 2, 3 are written out."""
    start, style = attribute(tag, "start"), attribute(tag, "type")
    first = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
    alphabet = _ALPHABETS.get(style.lower(), ())
    if tag.name == "ul" or (first == 1 and not alphabet):
        return Block("bullets" if tag.name == "ul" else "numbers", "\n".join(lines))
    numbers = range(first, first + len(lines))
    labels = (alphabet[n - 1] if 0 < n <= len(alphabet) else str(n) for n in numbers)
    items = (
        f"({label.upper() if style.isupper() else label}) {line}"
        for label, line in zip(labels, lines, strict=True)
    )
    return Block("bullets", "\n".join(items))


def labelled(term: str, body: list[Part]) -> list[Part]:
    """A definition with its term in front."""
    if not term:
        return body
    label = term if term[-1] in ".:?!)" else f"{term}:"
    if body and isinstance(body[0], Block) and body[0].kind in ("paragraph", "quote"):
        return [Block("paragraph", f"{label} {body[0].text}"), *body[1:]]
    return [Block("paragraph", label), *body]


def quoted(part: Part) -> Part:
    if isinstance(part, Block) and part.kind == "paragraph":
        return Block("quote", part.text)
    return part


def is_menu(tag: Tag, introduced: bool) -> bool:
    """Whether a list holds only links: within the page, or that no sentence leads up to."""
    links = tag.find_all("a", href=True)
    linked = "".join("".join(link.get_text() for link in links).split())
    if len(links) < 2 or linked != "".join(tag.get_text().split()):
        return False
    return not introduced or all(attribute(link, "href").startswith("#") for link in links)
