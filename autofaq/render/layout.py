"""What HTML and Markdown pages share: an answer's blocks, and the links."""

from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from autofaq.faq import Piece

_PROSE = ("paragraph", "quote")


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


def section_url(url: str, anchor: str) -> str:
    return f"{url}#{quote(anchor, safe='/:@,()')}" if anchor else url


def is_linkable(url: str) -> bool:
    """A local file's URL is relative to a folder that readers of the FAQ do not have."""
    return url.startswith(("http://", "https://"))
