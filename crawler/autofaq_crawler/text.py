"""Plain text files, whose structure shows only in blank lines, underlines and indentation."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from autofaq_crawler.article import Article, Block
from autofaq_crawler.dom import squeeze
from autofaq_crawler.extract import assemble, plain_title
from autofaq_crawler.markup import clean
from autofaq_crawler.outline import Heading, Part

_RULE = re.compile(r"\s*([-=~*_^#])\1{2,}")
_ITEM = re.compile(r"\s*(?:([-*+•–])|\d{1,3}[.)])\s+")
_HASHES = re.compile(r"(#{1,6}) +")
_ENDS = tuple('.,;:!”"’')
_HEADING_WORDS = 10
# Nobody wraps lines this wide, so each is a paragraph.
_UNWRAPPED = 160


def extract_text(text: str, url: str) -> Article:
    lines = [line.rstrip() for line in textwrap.dedent(clean(text).expandtabs(4)).splitlines()]
    parts: list[Part] = []
    for filled, chunk in groupby(lines, key=bool):
        for part in _parts(list(chunk), parts[-1] if parts else None) if filled else ():
            last = parts[-1] if parts else None
            if (
                isinstance(part, Block)
                and isinstance(last, Block)
                and part.kind == last.kind != "paragraph"
            ):
                gap = "\n\n" if part.kind == "code" else "\n"  # Blank lines divide neither.
                parts[-1] = Block(part.kind, last.text + gap + part.text)
            else:
                parts.append(part)
    parts = [
        Block("code", textwrap.dedent(p.text)) if isinstance(p, Block) and p.kind == "code" else p
        for p in parts
    ]
    title = plain_title(parts[0].text) if parts and isinstance(parts[0], Heading) else ""
    return assemble(url, title, parts)


def _parts(lines: list[str], previous: Part | None) -> Iterator[Part]:
    """What a run of lines between blank ones holds."""
    if _RULE.fullmatch(lines[0]):
        lines = lines[1:]
    if not lines:
        return
    first = squeeze(lines[0])
    if lines[1:] and (rule := _RULE.fullmatch(lines[1])):
        yield Heading(first, "", {"=": 2, "-": 3}.get(rule[1], 4))
        lines = lines[2:]
    elif _is_code(lines, previous):
        yield Block("code", "\n".join(lines))
        return
    elif hashes := _HASHES.match(first):
        yield Heading(first[hashes.end() :], "", len(hashes[1]))
        lines = lines[1:]
    elif _is_heading(first, previous) and (len(lines) == 1 or len(lines[1]) > _UNWRAPPED):
        yield Heading(first, "", 3 if re.match(r"\d+\.\d", first) else 2)
        lines = lines[1:]
    yield from _prose(lines)


def _is_code(lines: list[str], previous: Part | None) -> bool:
    if not all(line.startswith("  ") for line in lines) or _ITEM.match(lines[0]):
        return False
    is_sentence = lines[-1].endswith((".", "?")) and lines[0].lstrip()[0].isupper()
    introduced = isinstance(previous, Block) and (
        previous.kind == "code" or previous.text[-1] == ":"
    )
    return introduced and not is_sentence


def _is_heading(line: str, previous: Part | None) -> bool:
    if isinstance(previous, Block) and previous.text.endswith(":"):
        return False
    if (item := _ITEM.match(line)) and (item[1] or getattr(previous, "kind", "") == "numbers"):
        return False
    return len(line.split()) <= _HEADING_WORDS and not (line.endswith(_ENDS) or line[0].islower())


def _prose(lines: list[str]) -> Iterator[Block]:
    paragraphs: list[list[str]] = []
    items: list[list[str]] = []
    numbered = False
    unwrapped = any(len(line) > _UNWRAPPED for line in lines)
    for line in lines:
        item = _ITEM.match(line)
        # Wrapping can put a dash or "12." at the start of a line in mid-sentence.
        if item and (items or not paragraphs or paragraphs[-1][-1].endswith((":", "."))):
            numbered = numbered if items else not item[1]
            items.append([line[item.end() :]])
        elif items:
            items[-1].append(line)
        elif paragraphs and not (unwrapped and paragraphs[-1][-1].endswith((*_ENDS, "?"))):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    yield from (Block("paragraph", _unwrap(paragraph)) for paragraph in paragraphs)
    if items:
        yield Block("numbers" if numbered else "bullets", "\n".join(map(_unwrap, items)))


def _unwrap(lines: list[str]) -> str:
    return squeeze(re.sub(r"(?<=\w-)\n *(?=\w)", "", "\n".join(lines)))
