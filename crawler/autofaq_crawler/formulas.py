"""Finding TeX, in text and in the markup of formula renderers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4 import Tag

from autofaq_crawler.dom import attribute, children, squeeze
from autofaq_crawler.markup import clean, math

RENDERED = frozenset({"math", ".katex", ".katex-display", ".mwe-math-element", "mjx-container"})

_OPENER = re.compile(r"\\\(|\\\[|\$\$|\\begin\{([A-Za-z]{1,20}\*?)\}")
_CLOSERS = {r"\(": r"\)", r"\[": r"\]", "$$": "$$"}
_STYLE = re.compile(r"\{\\(?:display|text|script)style\b(.*)\}", re.DOTALL)
_RAISED = str.maketrans("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_MATHML = {
    "msup": "{{{}}}^{{{}}}",
    "msub": "{{{}}}_{{{}}}",
    "msubsup": "{{{}}}_{{{}}}^{{{}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}


class Formula(NamedTuple):
    tex: str
    display: bool


def split_tex(text: str) -> Iterator[str | Formula]:
    """`text` as prose and the formulas that MathJax would find in it."""
    start = 0
    unclosed: set[str] = set()  # Never looked for twice, so that the scan stays linear.
    for match in _OPENER.finditer(text):
        closer = _CLOSERS.get(match[0]) or rf"\end{{{match[1]}}}"
        if match.start() < start or closer in unclosed:
            continue
        end = text.find(closer, match.end())
        if end < 0:
            unclosed.add(closer)
            continue
        yield text[start : match.start()]
        start = end + len(closer)
        tex = text[match.start() : start] if match[1] else text[match.end() : end]
        yield Formula(tex, display=match[0] != r"\(")
    yield text[start:]


def rendered(tag: Tag) -> Formula | None:
    """The one formula that an element shows, however many copies of it the element holds."""
    if tag.name == "script":
        return Formula(tag.string or "", "display" in attribute(tag, "type"))
    node = tag if tag.name in ("math", "img") else tag.find("math") or tag.find("img")
    if node is None:
        return None
    annotation = node.find("annotation", encoding="application/x-tex")
    tex = annotation.get_text() if annotation else attribute(node, "alttext")
    tex = (tex or attribute(node, "alt") or _from_mathml(node)).strip()
    if style := _STYLE.fullmatch(tex):
        tex = style[1]
    display = attribute(node, "display") == "block" or "katex-display" in attribute(tag, "class")
    return Formula(tex, display)


def _from_mathml(node: Tag) -> str:
    parts = [_from_mathml(child) for child in children(node) if "annotation" not in child.name]
    template = _MATHML.get(node.name, "")
    if template and len(parts) == (3 if node.name in ("msubsup", "munderover") else 2):
        return template.format(*parts)
    if node.name == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    tex = (" & " if node.name == "mtr" else " ").join(parts) or _escaped(node.get_text().strip())
    return rf"\sqrt{{{tex}}}" if node.name == "msqrt" else tex


def _escaped(text: str) -> str:
    return re.sub(r"[{}%#&$_]", r"\\\g<0>", text)


def script(text: str, raised: bool) -> str:
    """A superscript or subscript: in Unicode where it has the characters, otherwise in TeX."""
    text = squeeze(text)
    if not any(map(str.isalnum, text)) and text not in ("+", "-", "−"):
        return text
    if raised and text in ("st", "nd", "rd", "th", "TM"):
        return text.replace("TM", "™")
    table = _RAISED if raised else _LOWERED
    if all(ord(character) in table for character in text):
        return text.translate(table)
    tex = clean(text) if clean(text) != text else _escaped(text)
    return math(f"{'^' if raised else '_'}{{{tex}}}")
