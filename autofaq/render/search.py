"""The index that search.js reads. Its files are scripts, which a page opened from disk can load.

A query loads the few shards that hold its words, then the articles of the results that it shows.
These are named by their content, so the list of them switches the whole index in one step.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256

import numpy as np
from scipy.sparse import csr_array

from autofaq.faq import Entry, Faq
from autofaq.render import html
from autofaq.render.layout import entry_anchor
from autofaq.render.paths import SEARCH, page_path
from autofaq.render.words import Counts, scaled
from autofaq.words import FUNCTION_WORDS

_SHARD_BYTES = 48_000
_LEVELS = 32
# Typical lengths in content words. The site's own means would change every shard every night.
_QUESTION_WORDS, _ANSWER_WORDS = 4, 40


def search_files(faqs: Sequence[Faq], counts: Counts) -> Iterator[tuple[str, bytes]]:
    # An entry's number is its article's times `stride`, plus its rank.
    stride = 1 << int(counts.rank.max(initial=0)).bit_length()
    articles, shards = [], {}
    for faq in faqs:
        entries = [[entry_anchor(e), html.inline(e.question), _lines(e)] for e in faq.entries]
        name, data = _part(_json([page_path(faq.url, "html"), html.inline(faq.title), entries]))
        articles.append(name)
        yield f"search/{name}.js", data
    for prefix, members in _shards(sorted(_postings(counts, stride)), ""):
        shards[prefix], data = _part(f"[{','.join(members)}]")
        yield f"search/{shards[prefix]}.js", data
    index = {
        "entries": len(counts.entries),
        "stride": stride,
        "levels": _LEVELS,
        "functionWords": FUNCTION_WORDS,
        "articles": articles,
        "shards": list(shards.items()),
    }
    yield SEARCH, _script(_json(index))


def _lines(entry: Entry) -> list[str]:
    """What a result may quote, with the key sentence first."""
    pieces = sorted(entry.answer, key=lambda piece: not piece.key)
    prose = (piece.block.text for piece in pieces if piece.block.kind not in ("code", "formula"))
    return [html.inline(line) for text in prose for line in text.split("\n")]


def _postings(counts: Counts, stride: int) -> Iterator[tuple[str, str]]:
    """Each word, and as JSON either the first word of its stem or the entries that hold it.

    An entry is one number: its distance from the one before, times _LEVELS, plus its weight.
    """
    weights = _weights(counts).tocsc()
    numbers = (counts.article * stride + counts.rank)[weights.indices]
    steps = np.diff(numbers, prepend=0)
    starts = weights.indptr[:-1][np.diff(weights.indptr) > 0]
    steps[starts] = numbers[starts]
    packed = steps * _LEVELS + np.ceil(weights.data * (_LEVELS - 1)).astype(int)
    for n, (first, *others) in enumerate(counts.terms):
        found = packed[weights.indptr[n] : weights.indptr[n + 1]].tolist()
        yield first, _json([first, found])
        yield from ((word, _json([word, first])) for word in others)


def _weights(counts: Counts) -> csr_array:
    """BM25F's saturated frequencies, from 0 to 1. Function words count in questions only."""
    question, answer = counts.question @ counts.content, counts.answer @ counts.content
    around = scaled(counts.answer, rows=1 / (0.25 + 0.75 * answer / _ANSWER_WORDS))
    around = scaled(around + 1.5 * counts.title + counts.section, columns=counts.content)
    weights = around + scaled(counts.question, rows=6 / (0.2 + 0.8 * question / _QUESTION_WORDS))
    weights.data /= weights.data + 6
    return weights


def _shards(members: list[tuple[str, str]], prefix: str) -> Iterator[tuple[str, list[str]]]:
    """A word is in the shard with the longest prefix of it. A full shard sheds its larger parts."""
    parts: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    # The limit on a prefix bounds the recursion.
    if _size(members) > _SHARD_BYTES and len(prefix) < 12:
        for member in members:
            parts[member[0][: len(prefix) + 1]].append(member)
        members = []
    for longer, part in parts.items():
        if longer != prefix and _size(part) > _SHARD_BYTES // 8:
            yield from _shards(part, longer)
        else:
            members += part
    if members:
        yield prefix, [text for _, text in members]


def _size(members: list[tuple[str, str]]) -> int:
    return sum(len(text) for _, text in members)


def _part(value: str) -> tuple[str, bytes]:
    data = _script(value)
    return sha256(data).hexdigest()[:12], data


def _script(value: str) -> bytes:
    return f"document.currentScript.value={value};\n".encode()


# ASCII, so that no server's idea of the encoding matters.
_json = json.JSONEncoder(separators=(",", ":")).encode
