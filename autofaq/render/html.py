"""Crawled text as HTML."""

from collections.abc import Sequence
from html import escape

from autofaq.faq import Piece
from autofaq.render.highlight import tokens
from autofaq.render.layout import blocks
from autofaq.render.mathml import mathml
from autofaq_crawler.markup import CODE_OPEN, MATH_OPEN, plain, runs


def inline(text: str) -> str:
    if CODE_OPEN not in text and MATH_OPEN not in text:  # Nearly all text: keep it quick.
        return _text(text).strip()
    return "".join(_run(kind, run) for kind, run in runs(text)).strip()


def attribute(text: str) -> str:
    """For between double quotes."""
    return _text(plain(text)).replace('"', "&quot;")


def answer(pieces: Sequence[Piece]) -> str:
    return "\n".join(_block(*block) for block in blocks(pieces, inline, "<mark>{}</mark>"))


def _run(kind: str, run: str) -> str:
    if kind == "math":
        return _formula(run, display=False)
    return f"<code>{_text(run)}</code>" if kind == "code" else _text(run)


def _block(kind: str, parts: list[str]) -> str:
    text = " ".join(parts)
    match kind:
        case "code":
            spans = "".join(_token(*token) for token in tokens(text))
            return f'<pre class="highlight" tabindex="0"><code>{spans}</code></pre>'
        case "formula":
            return f'<div class="formula" tabindex="0">{_formula(text, display=True)}</div>'
        case "bullets" | "numbers":
            tag = "ul" if kind == "bullets" else "ol"
            return f"<{tag}>{''.join(f'<li>{item}</li>' for item in parts)}</{tag}>"
        case "quote":
            return f"<blockquote><p>{text}</p></blockquote>"
        case _:
            return f"<p>{text}</p>"


def _token(name: str, text: str) -> str:
    return f'<span class="{name}">{_text(text)}</span>' if name and text else _text(text)


def _formula(tex: str, display: bool) -> str:
    found = mathml(tex, display)
    return found.replace("{", "&#123;") if found else f'<code class="tex">{_text(tex)}</code>'


def _text(text: str) -> str:
    # Braces too, in case the folder is served through a site generator's templates.
    return escape(text, quote=False).replace("{", "&#123;")
