"""Every published file, in an order that leaves no link broken wherever the writing stops."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render.generators import render_generator
from autofaq.render.layout import Link, section_url, with_pages
from autofaq.render.pages import ARTICLE_TEMPLATES, Pages
from autofaq.render.paths import ENTRIES, HOME, LLMS, SEARCH, SITEMAP, page_path
from autofaq_crawler.markup import plain
lazy from autofaq.render.search import search_files
lazy from autofaq.render.similar import Similarity
lazy from autofaq.render.words import Counts

File = tuple[str, bytes]


def render_site(
    faqs: Iterable[Faq], publishing: Publishing, existing: Set[str] = frozenset()
) -> Iterator[File]:
    """Each path and its bytes, given the paths that are published already.

    A path comes twice if its first form has to do without links to pages that are yet to come.
    """
    published, pages = with_pages(faqs), Pages(publishing)
    for format in dict.fromkeys(publishing.formats):
        if format not in ARTICLE_TEMPLATES:
            yield from render_generator(published, format, publishing)
        elif format != "html":
            for faq in published:
                yield page_path(faq.url, format), pages.article(format, faq)
        if format == "markdown":
            yield "index.md", pages.listing("index.md", published)
    # Last, as llms.txt links to the Markdown.
    if "html" in publishing.formats:
        yield from _html_site(published, pages, existing)
        if publishing.site_url:
            yield SITEMAP, pages.listing(SITEMAP, published)
    yield ENTRIES, entry_lines(published).encode()


def entry_lines(faqs: Iterable[Faq]) -> str:
    """The text of faq.jsonl."""
    return "".join(line for faq in with_pages(faqs) for line in _lines(faq))


def _html_site(faqs: Sequence[Faq], pages: Pages, existing: Set[str]) -> Iterator[File]:
    # No other format needs NumPy.
    yield from pages.assets().items()
    if SEARCH not in existing:
        yield from search_files([], Counts([]))
    if HOME not in existing:
        yield HOME, pages.listing(HOME, [])
    counts = Counts(faqs)
    similarity = Similarity(counts)
    yield from _articles(faqs, pages, similarity.related(), existing)
    yield from search_files(faqs, counts)
    yield HOME, pages.listing(HOME, faqs, similarity.top())
    yield LLMS, pages.listing(LLMS, faqs)


def _articles(
    faqs: Sequence[Faq],
    pages: Pages,
    related: Mapping[tuple[str, str], list[Link]],
    existing: Set[str],
) -> Iterator[File]:
    paths = {faq.url: page_path(faq.url, "html") for faq in faqs}
    to_come = {url for url, path in paths.items() if path not in existing}
    # New pages go first. One that links to a later one joins the queue again.
    queue = sorted(faqs, key=lambda faq: faq.url not in to_come)
    for faq in queue:
        links = {entry.id: related.get((faq.url, entry.id), []) for entry in faq.entries}
        safe = {id: [to for to in found if to[0].url not in to_come] for id, found in links.items()}
        yield paths[faq.url], pages.article("html", faq, safe)
        to_come.discard(faq.url)
        if safe != links:
            queue.append(faq)


def _lines(faq: Faq) -> Iterator[str]:
    name = page_name(faq.url)
    for rank, entry in enumerate(faq.entries, 1):
        fields = {
            "id": f"{name}-{entry.id}",
            "url": faq.url,
            "title": faq.title,
            "section": plain(entry.section),
            "source": section_url(faq.url, entry.anchor),
            "rank": rank,
            "score": round(entry.score, 4),
            "question": plain(entry.question),
            "answer": entry.published_answer(),
            "quoted": entry.quoted,
        }
        if entry.kind != "passage":
            fields["kind"] = entry.kind
        if entry.parent:
            fields["parent"] = f"{name}-{entry.parent}"
        # ASCII, because some readers split lines at U+2028 and U+0085 too.
        yield json.dumps(fields) + "\n"
