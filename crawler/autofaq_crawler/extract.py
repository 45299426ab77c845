"""From a page's HTML to an Article."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

import soupsieve
from bs4 import Tag
from w3lib.encoding import html_to_unicode

from autofaq_crawler import dom, markup, notices, outline, profiles
from autofaq_crawler.article import Article, Section
from autofaq_crawler.blocks import Reader
from autofaq_crawler.errors import NotAnArticle, StandIn
from autofaq_crawler.generic import find_body
from autofaq_crawler.language import is_english
from autofaq_crawler.macros import Macros
from autofaq_crawler.outline import Heading, Part
from autofaq_crawler.tables import with_tables

_LISTING = "the page is an index, a search page or a list of links"
_LISTING_TITLE = re.compile(r"(?:general |module )?index|search|site ?map|archives?", re.I)
# Whatever prose these hold is excerpts of other pages.
_RESULTS_TITLE = re.compile(
    r"search results(?:(?: for|:) .*)?|(?:index of|directory listing for) /.*", re.I
)
_NOTES = "the page holds only notes or a bibliography"
_ERROR_TITLE = re.compile(r"404|(?:404\W+)?(?:page )?not found", re.I)
_REDIRECT = 'meta[http-equiv="refresh" i][content*="url" i]'
_SITE_NAME = re.compile(r" (?:[-–—|·»•]|::) | \(Stanford Encyclopedia")
_SENTENCE_END = re.compile(r"[.?!][\"”’)]*(?: |$)", re.MULTILINE)
_NEEDS_SCRIPTS = re.compile(
    r"(?:enable|requires?|needs?|turn on|without) javascript|javascript (?:is|must)|^loading", re.I
)
# Fewer words than this are a notice, a placeholder or a menu.
_FEWEST_WORDS = 6
_FEWEST_UNPUNCTUATED = 15
_BANNER_WORDS = 40
# In characters.
_LONGEST_NOTICE = 250
_LONGEST_PLACEHOLDER = 30


def check_selector(selector: str) -> None:
    """Raises ValueError unless `selector` is valid CSS."""
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise ValueError(f"{selector!r} is not a valid CSS selector") from error


def extract_html(
    html: bytes | str, url: str, selector: str | None = None, script: str = ""
) -> Article:
    """The article on a page, or in the elements that `selector` matches. Raises NotAnArticle.

    `script` is the page's `macros.SCRIPT`, if it has one.
    """
    dom.check_size(len(html))
    source = html if isinstance(html, str) else html_to_unicode(None, html)[1]
    page = dom.parse(source)
    if re.search("autofaq", source, re.IGNORECASE):  # Every mark holds the name.
        notices.cut_own_output(page)
        source = str(page)
    first = dom.index(page)
    notices.check_not_stand_in(page, first)
    profile, body = profiles.recognise(first)
    if not selector and not profile.listings.isdisjoint(first):
        raise NotAnArticle(_LISTING)

    tex = profile.tex or bool(re.search("mathjax|katex", source, re.IGNORECASE))
    if tex and not script and re.search("[Mm]acros", source):
        inline = (tag.get_text() for tag in page.find_all("script"))
        script = "\n".join(text for text in inline if "MathJax" in text)
    reader = Reader(profiles.CLUTTER | profile.clutter, tex, Macros(script))
    title = _title(page, first, body, reader)
    if profile.notes and re.match(profile.notes, title):
        raise NotAnArticle(_NOTES)
    if body and profile is profiles.MEDIAWIKI:
        profiles.drop_pronunciations(body)
    found = _selected(page, selector) if selector else [body or find_body(page)]
    roots = [root for root in found if root]
    parts = reader.read_whole(roots)

    text = " ".join(part.text for part in parts if not isinstance(part, outline.Mark))
    is_notice = len(text) < _LONGEST_NOTICE and _NEEDS_SCRIPTS.search(text)
    if len(text) < _LONGEST_NOTICE and page.select_one(_REDIRECT):
        raise NotAnArticle("the page only redirects to another")
    if is_notice or (len(text) < _LONGEST_PLACEHOLDER and "script" in first and not body):
        raise StandIn("the page has no text without JavaScript")
    article = assemble(
        url, title, parts if selector else _from_title(parts, title), _authors(first)
    )
    return with_tables(article, roots, reader) if "table" in first else article


def assemble(
    url: str, title: str, parts: Iterable[Part], authors: frozenset[str] = frozenset()
) -> Article:
    """The article that `parts` make, if they make one. Without a title it is named after `url`."""
    parts = list(parts)
    _drop_title(parts, title)
    is_bare_list = _LISTING_TITLE.fullmatch(title) and not any(map(outline.is_prose, parts))
    if is_bare_list or _RESULTS_TITLE.fullmatch(title):
        raise NotAnArticle(_LISTING)
    if _ERROR_TITLE.fullmatch(title) and sum(map(outline.is_prose, parts)) < 2:
        raise StandIn(notices.NOT_FOUND)
    if outline.is_apparatus(title, parts) and title.lower() != "notes":
        raise NotAnArticle(_NOTES)
    sections = outline.sections(parts, authors)
    prose = _prose(sections)
    if not is_english(prose):
        raise NotAnArticle("the text is not English")
    words = len(prose.split())
    if words < _FEWEST_WORDS or not (_SENTENCE_END.search(prose) or words >= _FEWEST_UNPUNCTUATED):
        raise NotAnArticle("the page has no prose")
    path = PurePosixPath(unquote(urlsplit(url).path))
    name = path.parent.name if path.stem == "index" and path.parent.name else path.stem
    return Article(url, title or markup.clean(re.sub("[-_]", " ", name)) or url, sections)


def _from_title(parts: list[Part], title: str) -> list[Part]:
    """`parts` without the few lines above the title: a banner, a slogan or a row of links."""
    words = 0
    for n, part in enumerate(parts):
        if isinstance(part, Heading):
            return (
                parts[n:] if plain_title(part.text) == title and words <= _BANNER_WORDS else parts
            )
        words += 0 if isinstance(part, outline.Mark) else len(part.text.split())
    return parts


def _drop_title(parts: list[Part], title: str) -> None:
    """Removes the heading that repeats the title, or else the only <h1> if it comes first."""
    found = [(n, part) for n, part in enumerate(parts) if isinstance(part, Heading)]
    top = [n for n, heading in found if heading.rank == 1]
    repeats = [
        n
        for n, heading in found
        if (heading.rank == 1 or n == found[0][0]) and plain_title(heading.text) == title
    ]
    if repeats or top == [0]:
        del parts[(repeats or top)[0]]


def _prose(sections: Iterable[Section]) -> str:
    blocks = (block for section in sections for block in section.blocks)
    text = "\n".join(block.text for block in blocks if block.kind not in ("code", "formula"))
    return markup.FENCED.sub("0", text)


def _selected(page: Tag, selector: str) -> list[Tag]:
    matches = page.select(selector)
    if not matches:
        raise NotAnArticle(f"nothing matches the selector {selector!r}")
    ids = set(map(id, matches))
    return [tag for tag in matches if ids.isdisjoint(map(id, tag.parents))]


def _meta(first: Mapping[str, Tag], name: str) -> str:
    for tag in first["head"].find_all("meta") if "head" in first else ():
        if name in (dom.attribute(tag, "name").lower(), dom.attribute(tag, "property")):
            return dom.attribute(tag, "content")
    return ""


def plain_title(heading: str) -> str:
    return markup.plain(outline.unnumbered(heading))


def _title(page: Tag, first: Mapping[str, Tag], body: Tag | None, reader: Reader) -> str:
    """The heading that names the article, which need not be the first: that may name the site."""
    own = first.get("#firstHeading") or (body and body.find("h1"))
    if "#aueditable" in first:  # The SEP's supplements start at <h2>.
        own = own or first["#aueditable"].find("h2")
    if own and (title := plain_title(reader.line(own))):
        return title
    window = dom.squeeze(markup.clean(first["title"].get_text())) if "title" in first else ""
    tags = [tag for tag in page.find_all("h1", limit=10) if not tag.find_parent("nav")]
    lines = [reader.line(tag) for tag in tags]
    headings = [text for line in lines if (text := plain_title(line))]
    pieces = _SITE_NAME.split(window)
    own_part = window[: window.rfind(pieces[-1])].rstrip(" -–—|·»•:") if pieces[1:] else window
    named = [text for text in headings if text in own_part or text == _meta(first, "og:title")]
    others = [text for text in headings if text != pieces[-1] or not pieces[1:]]
    if named:
        return max(named, key=len)
    # "1. Overview" opens the page's first section.
    is_a_section = own_part and any(line.startswith("1. ") for line in lines)
    return others[-1] if len(others) == 1 and not is_a_section else outline.unnumbered(own_part)


def _authors(first: Mapping[str, Tag]) -> frozenset[str]:
    """The capitalised words that stand before the year in the entries of a bibliography."""
    entries = first["#bibliography"].find_all("li") if "#bibliography" in first else ()
    openings = (re.split(r"[\d“<]", str(entry.next)[:80])[0] for entry in entries)
    return frozenset(
        word for text in openings for word in re.findall(r"[\w’-]{2,}", text) if word[0].isupper()
    )
