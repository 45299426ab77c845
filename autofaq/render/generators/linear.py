"""A formula as one line of plain text, such as x² ≤ (a + b)/2, for where MathML cannot go."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from autofaq.render.mathml import mathml

_RAISED = dict(zip("0123456789+−=()ni′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ′*", strict=True))
_LOWERED = dict(zip("0123456789+−=()aeijkmnox", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₓ", strict=True))
_ACCENTS = {"¯": "\u0304", "―": "\u0305", "^": "\u0302", "~": "\u0303", "→": "\u20d7"}
_SPACED = frozenset("=≠<>≤≥≈≡∼+−±×·÷→←↔⇒⇐⇔⟶⟹⟺↦∈∉⊂⊃⊆⊇∪∩∧∨⊢⊨∣&≃≅≺≻∸∘⊕⊗⊊")
_SIGN = re.compile(r"(^|[(\[{]|[,=<>≤≥] ) ?([−+±]) ")


def linear(tex: str) -> str | None:
    """None if a line cannot say the same, as of a matrix."""
    markup = mathml(tex)
    try:
        line = " ".join(_line(fromstring(markup)).split()) if markup else ""
    except ValueError, ParseError:
        return None
    return re.sub(r" (?=[)\]},])", "", _SIGN.sub(r"\1\2", line)) or None


def _line(element: Element) -> str:
    text, parts = element.text or "", [_line(child) for child in element]
    match element.tag, parts:
        case ("mi" | "mo", []) if text in _SPACED:
            return f" {text} "
        case ("mi" | "mo", []) if len(text) > 1 and text.isalpha():
            return f" {text} "  # A name, such as sin.
        case ("mi" | "mn" | "mo" | "mtext", []):
            return f"{text} " if text in (",", ";") else text
        case "mspace", _:
            return " "
        case ("math" | "mrow" | "mstyle" | "mpadded", _):
            # A fraction beside anything but an operator needs brackets: 1/2x is another number.
            return "".join(
                f"({part})" if _is_fraction(child) and not _stands_clear(parts, place) else part
                for place, (child, part) in enumerate(zip(element, parts, strict=True))
            )
        case "mfrac", [above, below] if "linethickness" not in element.attrib:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√({''.join(parts).strip()})"
        case "mover", [base, accent] if len(base) == 1 and accent.strip() in _ACCENTS:
            return base + _ACCENTS[accent.strip()]
        case "msup", [_, above]:
            return _base(element) + _script(above, _RAISED, "^")
        case ("msub" | "munder", [_, below]):
            return _base(element) + _script(below, _LOWERED, "_")
        case ("msubsup" | "munderover", [_, below, above]):
            return _base(element) + _script(below, _LOWERED, "_") + _script(above, _RAISED, "^")
    raise ValueError(element.tag)


def _is_fraction(element: Element) -> bool:
    return element.tag == "mfrac" or (len(element) == 1 and _is_fraction(element[0]))


def _stands_clear(parts: list[str], place: int) -> bool:
    neighbours = parts[max(place - 1, 0) : place] + parts[place + 1 : place + 2]
    return all(part.strip() in _SPACED - {"÷"} for part in neighbours)


def _base(element: Element) -> str:
    text = _line(element[0]).strip()
    is_compound = any(part.tag.startswith(("msup", "mfrac")) for part in element[0].iter())
    return f"({text})" if is_compound else text


def _script(text: str, small: dict[str, str], sign: str) -> str:
    letters = text.replace(" ", "")
    if set(letters) <= small.keys():
        return "".join(small[letter] for letter in letters)
    return f"{sign}{letters} " if len(letters) == 1 else f"{sign}({text.strip()})"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
