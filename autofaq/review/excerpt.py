"""A passage marked in its section, as HTML."""

from dataclasses import replace

from autofaq.faq import Piece
from autofaq.passages import Passage
from autofaq.render import html
from autofaq_crawler.article import Block

# A page without headings is one section, which could take seconds to set.
BLOCKS_AROUND = 12
# Noncharacters, which `markup.clean` takes out of all crawled text.
_OPEN, _CLOSE = "\ufdee", "\ufdef"
_GAP = '<p class="quiet">[…]</p>'


def excerpt(passage: Passage) -> str:
    blocks = passage.paragraph.section.blocks
    spans = _spans(passage)
    first, stop = max(0, min(spans) - BLOCKS_AROUND), max(spans) + 1 + BLOCKS_AROUND
    shown = (_block(block, spans.get(n, [])) for n, block in enumerate(blocks[first:stop], first))
    return _GAP * (first > 0) + "".join(shown) + _GAP * (stop < len(blocks))


def _spans(passage: Passage) -> dict[int, list[tuple[int, int]]]:
    """Where each of its sentences starts and ends, by the block's number."""
    blocks = passage.paragraph.section.blocks
    spans: dict[int, list[tuple[int, int]]] = {}
    n = end = 0
    # From the section's start, since the same sentence may stand in it twice.
    for count, sentence in enumerate(passage.paragraph.sentences[: passage.stop]):
        for part in sentence.blocks:
            while (start := blocks[n].text.find(part.text, end)) < 0:
                n, end = n + 1, 0
            end = start + len(part.text)
            if count >= passage.start:
                spans.setdefault(n, []).append((start, end))
    return spans


def _block(block: Block, spans: list[tuple[int, int]]) -> str:
    if not spans:
        return html.answer([Piece(block)])
    if block.kind in ("code", "formula"):
        return f'<div class="marked">{_block(block, [])}</div>'
    text = block.text
    for start, end in reversed(spans):
        inside = text[start:end].replace("\n", f"{_CLOSE}\n{_OPEN}")
        text = f"{text[:start]}{_OPEN}{inside}{_CLOSE}{text[end:]}"
    marked = replace(block, text=text.replace(f"{_CLOSE} {_OPEN}", " "))
    return _block(marked, []).replace(_OPEN, '<mark class="marked">').replace(_CLOSE, "</mark>")
