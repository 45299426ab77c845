"""Crawled text in one generator's Markdown.

The five parsers disagree on backslashes, but all read character references, so those are used.
"""

import re
from collections.abc import Sequence
from html import unescape
from itertools import groupby

from autofaq.faq import Piece
from autofaq.render.generators.dialects import Dialect
from autofaq.render.generators.linear import linear
from autofaq.render.layout import blocks, href, is_linkable
from autofaq.render.mathml import mathml
from autofaq_crawler.marks import NOTICE_TITLE
from autofaq_crawler.markup import runs

_SYNTAX = re.compile(
    r"""[\\`*_\[\]#$&<>{}~|^@]      # anywhere
    | ([-+=!?/.])(?=\1) | (?<=\.)\.  # doubled, they are dashes, marks, keys or admonitions
    | :(?![ ]|$) | (?<=[wW]{3})\.      # emoji, directives and bare addresses
    | \((?=(?:c|r|tm)\))           # (c) would be a copyright sign
    """,
    re.VERBOSE,
)
# What would make a line a list, a rule, a comment or one of MDX's statements.
_OPENING = re.compile(r"^(?:[-+=%:!?/(]|(?:i(?=mport )|e(?=xport ))|(\d+|[A-Za-z])[.)](?= |$))")
_HTML_SYNTAX = re.compile(r"[&<>{\t\n:]|-(?=-)")
_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")
_ODD_ATTRIBUTE = re.compile(r'="[^"]*[^\w .%"-][^"]*"[ >]')
# Hugo looks for these in the finished page. A word joiner, which has no width, hides them.
_HUGO_PLACEHOLDER = re.compile("(?<=HUGO)(?=SHORTCODE|MORE42)")
# Hugo has no escape for an unclosed shortcode, so its first character comes from the front matter.
HUGO_CHARACTERS = {"{": "autofaq_brace", "!": "autofaq_bang"}


class Writer:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect

    def inline(self, text: str) -> str:
        return self._line(text, with_mathml=self._dialect.raw_html)

    def label(self, text: str) -> str:
        """For a heading or a link, where a table of contents would lose MathML's layout."""
        return self._line(text, with_mathml=False)

    def link(self, text: str, url: str) -> str:
        label = self.label(text)
        if not is_linkable(url):
            return label
        # Only an & that starts a reference is escaped, since MyST would escape a plain one again.
        address = re.sub(r"&(?=#?\w+;)", "&amp;", href(url))
        return f"[{label}]({address.replace('HUGO', 'HUG%4F')})"

    def mark(self, text: str) -> str:
        """A link to the top of the page, by whose title a crawl knows the page as ours."""
        if self._dialect.raw_html:  # Sphinx would drop the title of a Markdown link.
            return f'<a href="#" title="{NOTICE_TITLE}">{text}</a>'
        return f'[{text}](# "{NOTICE_TITLE}")'

    def answer(self, pieces: Sequence[Piece]) -> str:
        found = blocks(pieces, self.inline, self._dialect.highlight)
        return "\n\n".join(self._block(*block) for block in found)

    def _line(self, text: str, with_mathml: bool) -> str:
        found = (self._formula(run, with_mathml) if run[0] == "math" else run for run in runs(text))
        # Neighbours of one kind are merged, or their delimiters would run together.
        filled = (("text", run) if not run.strip() else (kind, run) for kind, run in found)
        write = {"text": self._text, "code": self._code, "html": str}
        parts = (
            write[kind](re.sub(r"\s+", " ", "".join(run for _, run in group)))
            for kind, group in groupby(filled, key=lambda run: run[0])
        )
        line = "".join(parts).strip()
        return _OPENING.sub(lambda match: match[0][:-1] + _reference(match[0][-1]), line)

    def _formula(self, run: tuple[str, str], with_mathml: bool) -> tuple[str, str]:
        tex = run[1]
        if with_mathml and (markup := self._mathml(tex, display=False)):
            return "html", markup
        return ("text", text) if (text := linear(tex)) else ("code", tex)

    def _mathml(self, tex: str, display: bool) -> str | None:
        """Markdown is read between its tags, and Liquid in its attributes too."""
        if not self._dialect.raw_html or not (markup := mathml(tex, display)):
            return None
        markup = _BETWEEN_TAGS.sub(lambda text: self._text(unescape(text[0])), markup)
        return None if _ODD_ATTRIBUTE.search(markup) else markup

    def _text(self, text: str) -> str:
        if not self._dialect.raw_html:
            return _escaped(_hidden_from_hugo(text))
        return "<!-- -->".join(map(_escaped, self._dialect.acts_in_text.split(text)))

    def _code(self, code: str) -> str:
        code, dialect = code.strip(), self._dialect
        acted_on = dialect.acts_in_code.search(code) or dialect.acts_in_inline_code.search(code)
        if dialect.raw_html and acted_on:
            return f"<code>{self._text(code)}</code>"
        ticks, pad = _fence(code, 1), " " if "`" in code else ""
        return f"{ticks}{pad}{self._literal(code)}{pad}{ticks}"

    def _listing(self, code: str, language: str | None = None) -> str:
        if self._dialect.raw_html and self._dialect.acts_in_code.search(code):
            # With a span inside, Docusaurus leaves the lines alone.
            text = _HTML_SYNTAX.sub(lambda match: _reference(match[0]), code)
            return f"<pre><code><span>{text}</span></code></pre>"
        fence = _fence(code, 3)
        return f"{fence}{language or 'text'}\n{self._literal(code)}\n{fence}"

    def _literal(self, code: str) -> str:
        if self._dialect.raw_html:
            return code
        return self._dialect.acts_in_code.sub(
            lambda match: f"{{{{% param {HUGO_CHARACTERS[match[0]]} %}}}}", _hidden_from_hugo(code)
        )

    def _block(self, kind: str, parts: list[str]) -> str:
        text = " ".join(parts)
        match kind:
            case "formula":
                if markup := self._mathml(" ".join(text.split()), display=True):
                    return f"<div>{markup}</div>"
                return self._listing(linear(text) or text)
            case "code":
                return self._listing(text, self._dialect.language(text))
            case "bullets":
                return "\n".join(f"- {_as_prose(item)}" for item in parts)
            case "numbers":
                return "\n".join(
                    f"{number}. {_as_prose(item)}" for number, item in enumerate(parts, 1)
                )
            case "quote":
                return f"> {_as_prose(text)}"
            case _:
                return _as_prose(text)


def _as_prose(line: str) -> str:
    """To Python-Markdown and kramdown, a line that opens with <math> or <mark> is no paragraph."""
    return f"<span>{line}</span>" if line.startswith("<") else line


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda match: _reference(match[0]), text)


def _reference(character: str) -> str:
    return f"&#{ord(character)};"


def _hidden_from_hugo(text: str) -> str:
    return _HUGO_PLACEHOLDER.sub("\u2060", text)


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
