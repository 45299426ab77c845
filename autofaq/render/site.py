"""Every published file, by name."""

import json
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote, urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.render import html, markdown
from autofaq.render.layout import is_linkable, section_url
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
    anchor=lambda entry: f"q-{quote(entry.id, safe='')}",
    section_url=section_url,
    page_name=page_name,
    origin=lambda url: urlsplit(url).netloc if is_linkable(url) else unquote(url),
)


def render_site(faqs: Sequence[Faq]) -> dict[str, str]:
    """In the order to write them in: no file comes before one that it needs."""
    published = sorted((f for f in faqs if f.entries), key=lambda f: (f.title.casefold(), f.url))
    files = {STYLE: _render(STYLE)}
    for faq in published:
        for suffix in ("html", "md"):
            files[f"{page_name(faq.url)}.{suffix}"] = _render(f"page.{suffix}", faq=faq)
    files[ENTRIES] = "".join(line for faq in published for line in _lines(faq))
    files[INDEX] = _render(INDEX, faqs=published)
    return files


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
