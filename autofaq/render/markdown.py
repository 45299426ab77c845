"""Crawled text as CommonMark, with formulas between dollar signs."""

import re
from collections.abc import Sequence
from itertools import groupby

from autofaq.faq import Piece
from autofaq.render.layout import blocks, href
from autofaq_crawler.markup import runs

# References for what not every parser lets a backslash escape. A brace could open a template tag.
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "~": "&#126;", "|": "&#124;"}
_SPECIAL = re.compile(r"[\\`*_\[\]#$&<>{~|]")
_LIST_MARKER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+]))")
_OPENS_REFERENCE = re.compile(r"&(?=#?\w+;)")
# TeX has no escapes, but ignores spaces: one after each of these disarms a tag, link or template.
_OPENS_MARKUP = re.compile(r"<(?=\S)|\](?=\()|\{(?=[{#])")
# These would end the formula early, or pair up with a later code span.
_UNSAFE_TEX = re.compile(r"[`$]|(?<!\\)%|\\$")


def inline(text: str) -> str:
    # Neighbours of one kind are merged, or their delimiters would run together.
    filled = (run for run in runs(text) if run[0] == "text" or run[1].strip())
    safe = (("code" if _needs_code(kind, run) else kind, run) for kind, run in filled)
    parts = (
        _run(kind, (" " if kind == "math" else "").join(run for _, run in group))
        for kind, group in groupby(safe, key=lambda run: run[0])
    )
    return _LIST_MARKER.sub(r"\1\\", " ".join("".join(parts).split()))


def answer(pieces: Sequence[Piece]) -> str:
    # Bold always has a space or a line's end outside it, so it holds next to punctuation.
    return "\n\n".join(_block(*block) for block in blocks(pieces, inline, "**{}**"))


def destination(url: str) -> str:
    return _OPENS_REFERENCE.sub("&amp;", href(url))


def _needs_code(kind: str, run: str) -> bool:
    return kind == "math" and bool(_UNSAFE_TEX.search(run.strip()))


def _run(kind: str, run: str) -> str:
    if kind == "text":
        return _SPECIAL.sub(lambda match: _REFERENCES.get(match[0], f"\\{match[0]}"), run)
    if kind == "math":
        return "$" + _OPENS_MARKUP.sub(r"\g<0> ", " ".join(run.split())) + "$"
    fence, pad = _fence(run, 1), " " if "`" in run else ""
    return f"{fence}{pad}{run.strip()}{pad}{fence}"


def _block(kind: str, parts: list[str]) -> str:
    text = " ".join(parts)
    match kind:
        case "formula" if text.strip() and not _needs_code("math", text):
            return f"${_run('math', text)}$"
        case "code" | "formula":
            return f"{_fence(text, 3)}\n{text}\n{_fence(text, 3)}"
        case "bullets":
            return "\n".join(f"- {item}" for item in parts)
        case "numbers":
            return "\n".join(f"{number}. {item}" for number, item in enumerate(parts, 1))
        case "quote":
            return f"> {text}"
        case _:
            return text


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
