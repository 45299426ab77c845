"""How each generator's Markdown differs. Nothing here needs a setting in the user's project."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from autofaq.render.highlight import language

Fields = dict[str, object]

_NEVER = re.compile("(?!)")
_RAW_ANCHOR = '<div id="{id}"></div>\n\n{heading}'
_HEADING_ID = "{heading} {{#{id}}}"
# Few themes style <mark>, and a browser's own yellow glares. This suits dark themes too.
_TINT = 'style="background:#ffc83d40;color:inherit"'
_LOOKALIKES = str.maketrans('<>"&', "‹›”＆")
_COULD_BE_HTML = re.compile(r'[<>"]|&(?=#?\w+;)')


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """`fields` gives the front matter for a title, and `shows_title` says that themes print it.

    `anchored`, `link` and `highlight` are the formats of a heading with an id, of another page's
    address and of the key sentence.
    `acts_in_code` finds what the generator or its common plugins would change even in code.
    `acts_in_text` finds where to part characters that it would change even when escaped.
    """

    fields: Callable[[str], Fields]
    shows_title: bool = False
    anchored: str = _HEADING_ID
    link: str = "{}.md"
    highlight: str = f"<mark {_TINT}>{{}}</mark>"
    raw_html: bool = True
    language: Callable[[str], str | None] = language
    acts_in_code: re.Pattern[str] = _NEVER
    acts_in_inline_code: re.Pattern[str] = _NEVER
    acts_in_text: re.Pattern[str] = _NEVER


def _harmless(title: str) -> str:
    """For a place where a title may or may not be escaped. The page's heading stays exact."""
    return _COULD_BE_HTML.sub(lambda found: found[0].translate(_LOOKALIKES), title)


DIALECTS = {
    "mkdocs": Dialect(
        # MkDocs' themes take a title for HTML.
        fields=lambda title: {"title": escape(title)},
        anchored=_RAW_ANCHOR,
        # Tabs, and the marks of macros, critic and snippets, which reads files.
        acts_in_code=re.compile(r"\t|\{[-{%#+=~>]|-8<-"),
        # Python-Markdown looks for HTML before it looks for backticks, and inlinehilite for these.
        acts_in_inline_code=re.compile("<|^#!|^:::"),
    ),
    "hugo": Dialect(
        fields=lambda title: {"title": title},
        shows_title=True,
        link='{{{{< relref "{}.md" >}}}}',
        # Bold always has a space or a line's end outside it, so it holds next to punctuation.
        highlight="**{}**",
        raw_html=False,
        # The first character of a shortcode or of the summary's divider.
        acts_in_code=re.compile(r"\{(?=\{[<%])|(?<=<)!(?=--more-->)"),
    ),
    "jekyll": Dialect(
        fields=lambda title: {"title": _harmless(title), "layout": "default"},
        link="{}/",
        highlight=f'<mark {_TINT} markdown="span">{{}}</mark>',
        acts_in_code=re.compile(r"\{[{%]"),
    ),
    "docusaurus": Dialect(
        fields=lambda title: {
            # Its breadcrumbs put the title in a script, unescaped.
            "title": _harmless(title),
            "description": _harmless(title),
            # Read as CommonMark, not MDX, a page can run no code.
            "mdx": {"format": "md"},
            "parse_number_prefixes": False,
        },
        link="./{}.md",
        # Its preprocessors, and the comments that highlight a line.
        acts_in_code=re.compile(r"mdx-code-block|:::|\{#|highlight-(next-line|start|end)"),
        # Emoji, and addresses that would become links.
        acts_in_text=re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE),
    ),
    "sphinx": Dialect(
        # An orphan needs no toctree, and a project's extensions are not applied to our text.
        fields=lambda _: {"orphan": True, "myst": {"enable_extensions": []}},
        anchored=_RAW_ANCHOR,
        # Its own guess. Where a listing does not fit a language that is named, it warns.
        language=lambda _: "default",
        # Smart quotes would make a dash of --, and take a backslash for an escape.
        acts_in_text=re.compile(r"(?<=-)(?=-)|(?<=[\\&`])(?=\S)"),
    ),
}
