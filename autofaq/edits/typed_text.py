r"""Text as an editor types it: `code`, \(TeX\), and in answers paragraphs, lists and listings.

Everything else stays text. Backslashes count only before a backtick or an opening parenthesis,
where two stand for one, and an odd one makes the backtick plain or starts the formula.
"""

import re
from collections.abc import Iterator, Sequence

from autofaq.faq import Piece
from autofaq_crawler import markup
from autofaq_crawler.article import Block

_INLINE = re.compile(
    r"""(?<!\\)(?P<pairs>(?:\\\\)*+)(?:
        \\(?P<tick>`)
      | \\\((?P<math>(?:[^\\]|\\[^()])++)\\\)
      | (?P<ticks>`++)(?:(?P<code>.+?)(?<!`)(?P=ticks)(?!`))?
      | (?=\()
    )""",
    re.VERBOSE,
)
_FENCE = re.compile(r"(`{3,})[^`]*")
_MARKERS = {"bullets": r"[-*] +", "numbers": r"\d+[.)] +", "quote": r"> *"}


def fenced(text: str) -> str:
    """A typed line with `markup` fences."""
    return _INLINE.sub(_run, " ".join(markup.clean(text).split()))


def typed(text: str) -> str:
    """The reverse of `fenced`."""
    parts = list(markup.runs(text.replace(markup.CODE_CLOSE + markup.CODE_OPEN, "")))
    return "".join(_typed(kind, run, n == len(parts)) for n, (kind, run) in enumerate(parts, 1))


def fenced_answer(text: str) -> tuple[Piece, ...]:
    return tuple(map(Piece, _blocks(markup.clean(text))))


def typed_answer(pieces: Sequence[Piece]) -> str:
    """An answer as a starting point for its rewording."""
    parts = ((" " if piece.joins else "\n\n") + _typed_block(piece.block) for piece in pieces)
    return "".join(parts).strip()


def _run(found: re.Match[str]) -> str:
    slashes = "\\" * (len(found["pairs"]) // 2)
    if code := found["code"]:
        padded = code[0] == code[-1] == " " and code.strip()
        return slashes + markup.code(code[1:-1] if padded else code)
    if found["math"]:
        return slashes + markup.math(found["math"])
    return slashes + (found["tick"] or found["ticks"] or "")


def _typed(kind: markup.RunKind, run: str, last: bool) -> str:
    if kind == "math":
        return rf"\({run}\)"
    if kind == "code":
        ticks, pad = _ticks(run, 1), " " if run != run.strip("` ") else ""
        return f"{ticks}{pad}{run}{pad}{ticks}"
    counted = r"(?<!\\)\\++(?=[`(])" if last else r"(?<!\\)\\++(?=[`(]|$)"
    return re.sub(counted, lambda found: found[0] * 2, run).replace("`", r"\`")


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _typed_block(block: Block) -> str:
    if block.kind == "code":
        return "{0}\n{1}\n{0}".format(_ticks(block.text, 3), block.text)
    if block.kind == "formula":
        return block.plain()
    lines = "\n".join(map(typed, block.text.split("\n")))
    return f"> {lines}" if block.kind == "quote" else Block(block.kind, lines).plain()


def _blocks(text: str) -> Iterator[Block]:
    lines, held = iter(text.splitlines()), list[str]()
    for line in map(str.strip, lines):
        fence = _FENCE.fullmatch(line)
        # A list needs no blank line after the sentence that introduces it.
        starts_list = held and held[-1].endswith(":") and _kind(line) != _kind(held[0])
        if held and (fence or not line or (starts_list and _kind(held[0]) == "paragraph")):
            yield _block(held)
            held = []
        if fence:
            yield Block("code", "\n".join(_listing(lines, fence[1])))
        elif line:
            held.append(line)
    if held:
        yield _block(held)


def _listing(lines: Iterator[str], fence: str) -> Iterator[str]:
    for line in lines:
        if line.strip() == fence:
            return
        yield line.rstrip()


def _kind(line: str) -> str:
    return next((kind for kind, mark in _MARKERS.items() if re.match(mark, line)), "paragraph")


def _block(lines: list[str]) -> Block:
    text, kind = "\n".join(lines), _kind(lines[0])
    if text.startswith(r"\[") and text.endswith(r"\]"):
        return Block("formula", text[2:-2].strip())
    # A lone line such as "1781. That year..." keeps its number.
    if kind == "paragraph" or (kind == "numbers" and not re.match(r"1\D", text)):
        return Block("paragraph", fenced(text))
    items = re.split(f"^{_MARKERS[kind]}", text, flags=re.MULTILINE)[1:]
    if kind == "quote":
        return Block("quote", fenced(" ".join(items)))
    return Block("bullets" if kind == "bullets" else "numbers", "\n".join(map(fenced, items)))
