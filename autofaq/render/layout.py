"""What every format shares: an answer's blocks, the order of things, the links and the credit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from urllib.parse import quote, unquote, urlsplit

from anyascii import anyascii

from autofaq.faq import Entry, Faq, Piece
from autofaq.publishing import Order, Publishing
from autofaq.render.text_fragments import directive

MACHINE_WRITTEN = "The questions are machine-written, by AutoFAQ, and may be mistaken."
# Takes the article's title as a link, and its `origin`.
CREDIT = "The answers are excerpts from {} ({})."

_PROSE = ("paragraph", "quote")
# A longer list of articles is parted by initial.
_LONGEST_GROUP = 60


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
    """The entries under their headings. Those of the lead, or in rank order, have none."""
    if order == "rank":
        return [("", list(faq.entries))]
    entries = sorted(faq.entries, key=lambda entry: entry.position)
    return [(part, list(group)) for part, group in groupby(entries, key=lambda entry: entry.part)]


def topics(faqs: Iterable[Faq]) -> list[tuple[str, list[Faq]]]:
    """The articles that get a page, under headings in plain text. A lone group has none.

    They are grouped by the first folder in which their URLs differ, if it holds several.
    """
    published = with_pages(faqs)
    paths = [unquote(urlsplit(faq.url).path).split("/")[:-1] for faq in published]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
    folders: defaultdict[str, list[Faq]] = defaultdict(list)
    for faq, path in zip(published, paths, strict=True):
        folders[_folder_heading(path[shared]) if path[shared:] else ""].append(faq)
    groups = {name: group for name, group in sorted(folders.items()) if name and len(group) > 1}
    rest = with_pages(faq for name in folders.keys() - groups.keys() for faq in folders[name])
    if len(rest) > _LONGEST_GROUP:
        return [*groups.items(), *((key, list(group)) for key, group in groupby(rest, _initial))]
    return [*([("General" if groups else "", rest)] if rest else []), *groups.items()]


def entry_anchor(entry: Entry) -> str:
    return f"q-{quote(entry.id, safe='')}"


def section_url(url: str, anchor: str) -> str:
    return f"{url}#{quote(anchor, safe='/:@,()')}" if anchor else url


def passage_url(url: str, entry: Entry) -> str:
    """Lands on the answer's words in the source or, where a browser finds none, on its section."""
    section, text = section_url(url, entry.anchor), directive(entry.answer)
    return f"{section}{'' if entry.anchor else '#'}:~:{text}" if text else section


def is_linkable(url: str) -> bool:
    """A local file's URL is relative to a folder that readers of the FAQ do not have."""
    return url.startswith(("http://", "https://"))


def origin(url: str) -> str:
    """Where an article is from, in plain text: its host, or a local file's path."""
    return urlsplit(url).netloc if is_linkable(url) else unquote(url)


def _sorting(faq: Faq) -> str:
    return "".join(filter(lambda c: c.isalnum() or c == " ", anyascii(faq.title))).strip().lower()


def _initial(faq: Faq) -> str:
    letter = _sorting(faq)[:1].upper()
    return letter if letter.isalpha() else "0–9"


def _folder_heading(folder: str) -> str:
    words = " ".join(folder.replace("-", " ").replace("_", " ").split())
    return words[:1].upper() + words[1:]
