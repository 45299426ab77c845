"""From a page's HTML to an Article."""

import soupsieve
from bs4 import Tag
from w3lib.encoding import html_to_unicode

from autofaq_crawler import dom, outline, profiles
from autofaq_crawler.article import Article
from autofaq_crawler.blocks import Reader
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.markup import plain


def check_selector(selector: str) -> None:
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise ValueError(f"{selector!r} is not a valid CSS selector") from error


def extract_html(html: bytes | str, url: str, selector: str | None = None) -> Article:
    dom.check_size(len(html))
    page = dom.parse(html if isinstance(html, str) else html_to_unicode(None, html)[1])
    first = dom.index(page)
    profile, body = profiles.recognise(first)
    reader = Reader(profiles.CLUTTER | profile.clutter, profile.tex)
    roots: list[Tag] = list(page.select(selector)) if selector else [body or page]
    parts = reader.read(*roots)
    h1 = next((p for p in parts if isinstance(p, outline.Heading) and p.rank == 1), None)
    title = h1.text if h1 else reader.line(first["h1"]) if "h1" in first else url
    sections = outline.sections(p for p in parts if p is not h1)
    if not sections:
        raise NotAnArticle("the page has no prose")
    return Article(url, plain(outline.unnumbered(title)), sections)
