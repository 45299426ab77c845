"""TeX to MathML, which browsers draw without a script."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from autofaq_crawler.reading import time_limit

MAX_SECONDS = 1.0

_TAGS = re.compile(
    "math|m(row|i|n|o|text|space|frac|sqrt|root|style|padded|phantom|enclose"
    "|sub|sup|subsup|under|over|underover|table|tr|td)"
)
# Not href, style, class or colours, all of which TeX can set.
_ATTRIBUTES = re.compile(
    "display(style)?|mathvariant|scriptlevel|stretchy|fence|form|accent(under)?|largeop"
    "|movablelimits|linethickness|(min|max)size|[lr]space|width|columnalign|notation"
)
# The converter knows these layouts only under another name.
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:align|aligned|eqnarray)\*?\}")
_WRAPPER = re.compile(r"\\(?:begin|end)\{equation\*?\}|\\(?:label\{[^{}]*\}|nonumber\b|notag\b)")
# Definitions can expand without bound.
_DEFINES = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)\b")
_LEFT_OVER = re.compile(r"\\[A-Za-z]|^&$")


@lru_cache(maxsize=1 << 16)
def mathml(tex: str, display: bool = False) -> str | None:
    """None if `tex` cannot be converted in full, as when it uses a site's own macros."""
    if _DEFINES.search(tex):
        return None
    tex = _ALIGNED.sub(r"\1{align*}", _WRAPPER.sub("", tex))
    try:
        with time_limit(MAX_SECONDS):
            return _rebuilt(convert_to_element(tex, display="block" if display else "inline"))
    except Exception:  # The converter's errors have no common base, and include IndexError.
        return None


def _rebuilt(element: Element) -> str:
    """The converter's own serialiser would pass on any markup inside \\text{}."""
    text = re.sub("&#x[0-9A-Fa-f]+;", lambda match: unescape(match[0]), element.text or "")
    if not _TAGS.fullmatch(element.tag) or _LEFT_OVER.search(text):
        raise ValueError(element.tag)
    attributes = "".join(
        f' {name}="{escape(value)}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name)
    )
    inside = escape(text) + "".join(map(_rebuilt, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"
