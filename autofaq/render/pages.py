"""What the templates are given, and the filters that turn crawled text into safe markup."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from autofaq.faq import Entry, Faq, Piece
from autofaq.publishing import Format, Publishing
from autofaq.render import html, layout, markdown
from autofaq.render.generators import render_generator
from autofaq.render.layout import Link
from autofaq.render.looks import ASSETS, BUILT_IN, environment, fill, user_files
from autofaq.render.paths import HOME, LLMS, SCRIPT, SITEMAP, STYLE, page_path
from autofaq_crawler import marks
from autofaq_crawler.article import Block
from autofaq_crawler.markup import plain

ARTICLE_TEMPLATES: dict[Format, str] = {
    "html": "page.html",
    "markdown": "page.md",
    "fragment": "fragment.html",
}
# These would end the script, or open a tag of a site generator's templates.
_UNSAFE_IN_SCRIPT = re.compile("[<>&{}]")


class Pages:
    def __init__(self, publishing: Publishing) -> None:
        self._order = publishing.order
        self._own = user_files(publishing.templates)
        self._environment = environment(publishing.templates)
        self._environment.tests["linkable"] = layout.is_linkable
        self._environment.globals.update(
            site_title=layout.site_title(publishing),
            site_url=publishing.site_url or "",
            formats=publishing.formats,
            machine_written=layout.MACHINE_WRITTEN,
            credit=layout.CREDIT,
            marks=marks,
        )
        # Cached are those that several formats, or a page's two forms, ask the same of.
        self._environment.filters.update(
            html=cache(lambda text: Markup(html.inline(text))),
            html_answer=cache(lambda pieces: Markup(html.answer(pieces))),
            markdown=markdown.inline,
            markdown_answer=markdown.answer,
            attribute=lambda text: Markup(html.attribute(text)),
            plain=plain,
            json_string=_json_string,
            href=layout.href,
            destination=markdown.destination,
            anchor=layout.entry_anchor,
            passage_url=cache(layout.passage_url),
            origin=layout.origin,
            editors_note=layout.editors_note,
            path=lambda faq, format="html": page_path(faq.url, format),
        )

    def assets(self) -> dict[str, bytes]:
        """The files that HTML pages load, which are not templates."""
        style = self._static(STYLE) + self._static("custom.css")
        script = self._static("search.js") + self._static(SCRIPT)
        theirs = {name: data for name, data in self._own.items() if name.startswith(ASSETS)}
        return {**theirs, STYLE: style, SCRIPT: script}

    def article(
        self, format: Format, faq: Faq, related: Mapping[str, Sequence[Link]] | None = None
    ) -> bytes:
        """`related` is by entry id."""
        related = related or {entry.id: [] for entry in faq.entries}
        sections = layout.sections(faq, self._order)
        return self._fill(ARTICLE_TEMPLATES[format], faq=faq, sections=sections, related=related)

    def listing(self, template: str, faqs: Sequence[Faq], top: Sequence[Link] = ()) -> bytes:
        return self._fill(template, faqs=faqs, topics=layout.topics(faqs), top=top)

    def _fill(self, template: str, **values: object) -> bytes:
        return fill(self._environment, template, **values).encode(errors="replace")

    def _static(self, name: str) -> bytes:
        data = self._own[name] if name in self._own else (BUILT_IN / name).read_bytes()
        return data.decode("utf-8-sig").replace("\r\n", "\n").encode()


def _json_string(text: str) -> Markup:
    return Markup(_UNSAFE_IN_SCRIPT.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text)))


def rehearse(templates: Path) -> None:
    """Fills every template with a made-up site, to meet its mistakes before any real work."""
    publishing = Publishing(templates=templates, order="section")
    pages = Pages(publishing)
    entry = Entry("a", "Why?", (Piece(Block("paragraph", "So."), key=True),), "B", "b", 1, 0, "B")
    faq = Faq("https://example.org/a", "A", (entry,))
    for format in ARTICLE_TEMPLATES:
        pages.article(format, faq)
    pages.article("html", faq, {entry.id: [(faq, entry)]})
    list(render_generator([faq], "sphinx", publishing))
    for template in (HOME, "index.md", LLMS, SITEMAP):
        pages.listing(template, [faq], [(faq, entry)])
        pages.listing(template, [])
