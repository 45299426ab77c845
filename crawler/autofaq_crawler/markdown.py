"""Markdown files, rendered to HTML and read like any page."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape

import yaml
from bs4 import Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from autofaq_crawler import dom, markup, profiles
from autofaq_crawler.article import Article
from autofaq_crawler.blocks import Reader
from autofaq_crawler.directives import check_indexable
from autofaq_crawler.errors import Gone, PastLimit
from autofaq_crawler.extract import assemble, plain_title
from autofaq_crawler.notices import cut_own_output
from autofaq_crawler.outline import Heading
from autofaq_crawler.tables import with_tables

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
# How Hugo, Docusaurus, Jekyll and their themes keep a page from readers or search engines.
_WITHHELD = re.compile(
    r"""^(?:(?:draft|unlisted|noindex) *[:=] *["']?(?:true|yes)"""
    r"""|published *[:=] *["']?(?:false|no)"""
    r"|robots *[:=][^#\n]*\bnoindex)\b",
    re.MULTILINE | re.IGNORECASE,
)
_CUSTOM_ID = re.compile(r"\{:? ?#([\w:.-]+)[^{}]{0,100}\}$")
# The labels of GitHub's alerts and Docusaurus's admonitions, and tables of contents.
_DIRECTIVE = re.compile(r"^(?:\[![A-Z]+\]|:::.*|\[TOC\])$", re.MULTILINE)


def extract_markdown(text: str, url: str) -> Article:
    title = ""
    if front := _FRONT_MATTER.match(text):
        if _WITHHELD.search(front[2] or ""):
            raise Gone("its front matter marks it as a draft, unlisted or noindex")
        title, text = _front_title(front[2] or ""), text[front.end() :]
    html = _html(markup.clean(text))
    check_indexable(html.encode())
    page = dom.parse(html)
    cut_own_output(page)
    _add_anchors(page)
    reader = Reader(profiles.CLUTTER)
    parts = reader.read(page)
    headings = (part for part in parts if isinstance(part, Heading) and part.rank == 1)
    article = assemble(url, title or next((plain_title(h.text) for h in headings), ""), parts)
    return with_tables(article, [page], reader) if page.find("table") else article


def _front_title(front_matter: str) -> str:
    """Only the title is parsed, so a mistake elsewhere in the front matter does no harm."""
    entry = re.search(r"^title *[:=](.*(?:\n[ \t]+.*)*)", front_matter, re.MULTILINE | re.I)
    if not entry:
        return ""
    try:
        title = yaml.load(entry[1][:500].strip(), Loader=yaml.BaseLoader)
    except yaml.YAMLError, RecursionError:
        title = None
    return dom.squeeze(markup.clean(title if isinstance(title, str) else entry[1]))


def _html(text: str) -> str:
    # Past maxNesting the parser drops text silently, so it lies beyond what `dom.parse` refuses.
    parser = MarkdownIt("commonmark", {"maxNesting": dom.MAX_DEPTH + 10})
    parser.enable(["table", "strikethrough"])
    for plugin in (admon_plugin, amsmath_plugin, deflist_plugin, footnote_plugin):
        parser.use(plugin)
    # As in Pandoc: no space inside a dollar sign and no digit outside, which rules out prices.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"):
        parser.add_render_rule(rule, _formula)
    parser.core.ruler.before("inline", "directives", lambda state: _drop_directives(state.tokens))
    try:
        return str(parser.render(text))
    except RecursionError:
        raise PastLimit(dom.TOO_DEEP) from None


def _drop_directives(tokens: list[Token]) -> None:
    for token in tokens:
        if token.type == "inline":
            token.content = _DIRECTIVE.sub("", token.content)
        elif token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"
        elif token.type == "fence" and token.info.strip() == "mermaid":
            token.type, token.content = "html_block", "<figure></figure>"


def _formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    display = "inline" if tokens[index].type == "math_inline" else "block"
    return f'<math display="{display}" alttext="{escape(tokens[index].content)}"></math>'


def _add_anchors(page: Tag) -> None:
    """Gives each heading its {#id}, or else the anchor that GitHub would."""
    seen: Counter[str] = Counter()
    for heading in page.find_all(dom.HEADINGS):
        strings = heading.find_all(string=True)
        if strings and (custom := _CUSTOM_ID.search(strings[-1])):
            strings[-1].replace_with(strings[-1][: custom.start()])
            heading["id"] = custom[1]
        elif "id" not in heading.attrs:
            slug = re.sub(r"[^\w -]", "", heading.get_text().strip().lower()).replace(" ", "-")
            heading["id"] = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
