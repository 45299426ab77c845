"""What every format shares: an answer's blocks, the order of things, the links and the credit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from math import inf
from urllib.parse import quote, unquote, urlsplit

from anyascii import anyascii

from autofaq.faq import Entry, Faq, Piece
from autofaq.publishing import Order, Publishing
from autofaq.render.text_fragments import directive

Link = tuple[Faq, Entry]

MACHINE_WRITTEN = "The questions are machine-written, by AutoFAQ, and may be mistaken."
# Takes the article's title as a link, and its `origin`.
CREDIT = "The answers are excerpts from {} ({})."

_PROSE = ("paragraph", "quote")
_UNSAFE_IN_URL = re.compile(r"[^\w.~%/:?#\[\]@!&+,;=-]+", re.ASCII)
# A longer list of articles is parted by subfolder and, if its titles vary, by initial.
_LONGEST_GROUP, _FEWEST_INITIALS = 60, 10


def blocks(
    answer: Sequence[Piece], inline: Callable[[str], str], highlight: str
) -> Iterator[tuple[str, list[str]]]:
    """Each block's kind and its parts: sentences or items set by `inline`, or else its raw text.

    `highlight` is the format that goes around the key sentence.
    """
    found: list[tuple[str, list[str]]] = []
    for piece in answer:
        kind, text = piece.block.kind, piece.block.text
        if kind in ("code", "formula"):
            found.append((kind, [text]))
            continue
        lines = filter(None, map(inline, [text] if kind in _PROSE else text.split("\n")))
        parts = [highlight.format(line) if piece.key else line for line in lines]
        if piece.joins and kind in _PROSE and found and found[-1][0] in _PROSE:
            found[-1][1].extend(parts)
        else:
            found.append((kind, parts))
    return ((kind, parts) for kind, parts in found if parts)


def site_title(publishing: Publishing) -> str:
    return publishing.title or "Frequently asked questions"


def with_pages(faqs: Iterable[Faq]) -> list[Faq]:
    """The FAQs that get a page, by title."""
    return sorted((faq for faq in faqs if faq.entries), key=lambda faq: (_sorting(faq), faq.url))


def sections(faq: Faq, order: Order) -> list[tuple[str, list[Entry]]]:
    """The entries under their headings. None is over the pinned, the lead's or a ranking.

    Follow-ups come straight after their parent, in the source's order."""
    under: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(faq.entries, key=lambda entry: _place(entry)[0]):
        under[entry.parent].append(entry)

    def with_follow_ups(parents: Iterable[Entry]) -> list[Entry]:
        return [entry for parent in parents for entry in (parent, *under[parent.id])]

    if order == "rank":
        return [("", with_follow_ups(entry for entry in faq.entries if not entry.parent))]
    parts = groupby(under[""], lambda entry: _place(entry)[1])
    return [(part, with_follow_ups(group)) for part, group in parts]


def topics(faqs: Iterable[Faq]) -> list[tuple[str, list[Faq]]]:
    """The articles that get a page, under headings in plain text. A lone group has none.

    They are grouped by the first folder in which their URLs differ, if it holds several.
    """
    groups = _by_folder(with_pages(faqs))
    return [(name or ("General" if groups[1:] else ""), group) for name, group in groups]


def editors_note(faq: Faq) -> str:
    """What must follow MACHINE_WRITTEN and CREDIT, where an editor has made them less than true."""
    if not all(entry.quoted for entry in faq.entries):
        return " Entries marked as answered by an editor are the exception."
    return " An editor has reworded some questions." if any(e.edited for e in faq.entries) else ""


def entry_anchor(entry: Entry) -> str:
    return f"q-{quote(entry.id, safe='')}"


def section_url(url: str, anchor: str) -> str:
    return f"{url}#{quote(anchor, safe='/:@,()')}" if anchor else url


def passage_url(url: str, entry: Entry) -> str:
    """Lands on the answer's words in the source or, where a browser finds none, on its section."""
    is_excerpt = entry.quoted and entry.kind == "passage"
    section, text = section_url(url, entry.anchor), directive(entry.answer) if is_excerpt else ""
    return f"{section}{'' if entry.anchor else '#'}:~:{text}" if text else section


def href(url: str) -> str:
    """`url` without the characters that could end a link, or open a template's tag."""
    return _UNSAFE_IN_URL.sub(lambda match: quote(match[0], errors="replace"), url)


def is_linkable(url: str) -> bool:
    """A local file's URL is relative to a folder that readers of the FAQ do not have."""
    return url.startswith(("http://", "https://"))


def origin(url: str) -> str:
    """Where an article is from, in plain text: its host, or a local file's path."""
    return urlsplit(url).netloc if is_linkable(url) else unquote(url)


def _place(entry: Entry) -> tuple[float, str]:
    if entry.pinned:
        return -1, ""
    if entry.kind == "passage":
        return entry.position, entry.part
    return inf, "From the tables"


def _by_folder(faqs: list[Faq]) -> list[tuple[str, list[Faq]]]:
    paths = [unquote(urlsplit(faq.url).path).split("/")[:-1] for faq in faqs]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
    folders: defaultdict[str, list[Faq]] = defaultdict(list)
    for faq, path in zip(faqs, paths, strict=True):
        folders[path[shared] if path[shared:] else ""].append(faq)
    named = {name: group for name, group in sorted(folders.items()) if name and group[1:]}
    rest = with_pages(faq for name in folders.keys() - named.keys() for faq in folders[name])
    found = [("", rest)] if rest else []
    if len(rest) > _LONGEST_GROUP and len(set(map(_initial, rest))) >= _FEWEST_INITIALS:
        found = [(initial, list(group)) for initial, group in groupby(rest, _initial)]
    for name, group in named.items():
        parts = _by_folder(group) if len(group) > _LONGEST_GROUP else [("", group)]
        found += [(" / ".join(filter(None, (_heading(name), part))), held) for part, held in parts]
    return found


def _sorting(faq: Faq) -> str:
    return "".join(filter(lambda c: c.isalnum() or c == " ", anyascii(faq.title))).strip().lower()


def _initial(faq: Faq) -> str:
    letter = _sorting(faq)[:1].upper()
    return letter if letter.isalpha() else "0–9"


def _heading(folder: str) -> str:
    words = " ".join(folder.replace("-", " ").replace("_", " ").split())
    return words[:1].upper() + words[1:]
