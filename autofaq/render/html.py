"""Crawled text as HTML."""

from collections.abc import Sequence
from html import escape

from autofaq.faq import Piece
from autofaq.render.layout import blocks
from autofaq.render.mathml import mathml
from autofaq_crawler.markup import runs


def inline(text: str) -> str:
    return "".join(_run(kind, run) for kind, run in runs(text)).strip()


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
            return f"<pre><code>{_text(text)}</code></pre>"
        case "formula":
            return f'<div class="formula">{_formula(text, display=True)}</div>'
        case "bullets" | "numbers":
            tag = "ul" if kind == "bullets" else "ol"
            return f"<{tag}>{''.join(f'<li>{item}</li>' for item in parts)}</{tag}>"
        case "quote":
            return f"<blockquote><p>{text}</p></blockquote>"
        case _:
            return f"<p>{text}</p>"


def _formula(tex: str, display: bool) -> str:
    return mathml(tex, display) or f'<code class="tex">{_text(tex)}</code>'


def _text(text: str) -> str:
    # Braces too, in case the folder is served through a site generator's templates.
    return escape(text, quote=False).replace("{", "&#123;")
