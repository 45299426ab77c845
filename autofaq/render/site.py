"""Every published file, by name."""

import json
from collections.abc import Iterable, Iterator, Set

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render import html, markdown
from autofaq.render.layout import entry_anchor, is_linkable, origin, section_url, with_pages
from autofaq_crawler.markup import plain

# The files that every site has.
SHARED_FILES = STYLE, ENTRIES, INDEX = "faq.css", "faq.jsonl", "index.html"

_TEMPLATES = Environment(
    loader=PackageLoader("autofaq.render"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.tests["linkable"] = is_linkable
_TEMPLATES.filters.update(
    html=lambda text: Markup(html.inline(text)),
    html_answer=lambda pieces: Markup(html.answer(pieces)),
    markdown=markdown.inline,
    markdown_answer=markdown.answer,
    destination=markdown.destination,
    anchor=entry_anchor,
    section_url=section_url,
    page_name=page_name,
    origin=origin,
)


def render_site(
    faqs: Iterable[Faq], publishing: Publishing, existing: Set[str] = frozenset()
) -> Iterator[tuple[str, bytes]]:
    """Each path and its bytes, in an order that breaks no link. A path may come twice."""
    published = with_pages(faqs)
    yield STYLE, _render(STYLE).encode()
    if INDEX not in existing:
        yield INDEX, _render(INDEX, faqs=[]).encode()
    for faq in published:
        for suffix in ("html", "md"):
            yield f"{page_name(faq.url)}.{suffix}", _render(f"page.{suffix}", faq=faq).encode()
    yield ENTRIES, "".join(line for faq in published for line in _lines(faq)).encode()
    yield INDEX, _render(INDEX, faqs=published).encode()


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def _lines(faq: Faq) -> Iterator[str]:
    for rank, entry in enumerate(faq.entries, 1):
        fields = {
            "id": f"{page_name(faq.url)}-{entry.id}",
            "url": faq.url,
            "title": faq.title,
            "section": plain(entry.section),
            "source": section_url(faq.url, entry.anchor),
            "rank": rank,
            "score": round(entry.score, 4),
            "question": plain(entry.question),
            "answer": entry.plain_answer(),
        }
        # ASCII, because some readers split lines at U+2028 and U+0085 too.
        yield json.dumps(fields) + "\n"
