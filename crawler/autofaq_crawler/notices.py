"""Telling a page of ours, a login form or a notice from what a site has to say."""

import re
from collections.abc import Iterator, Mapping

from bs4 import Tag
from bs4.element import NavigableString

from autofaq_crawler import dom, marks
from autofaq_crawler.errors import OwnOutput, StandIn
from autofaq_crawler.profiles import CLUTTER

NOT_FOUND = "the page says that it was not found"
# In characters, menus and links aside. A help page on logging in says more than this.
_LONGEST = 400
_AROUND = CLUTTER | {"a", "aside"}
_DIVIDER = re.compile(r" [-–—|·»•] |: ")
# What such a page does, what it is called, and what it says.
_NOTICES = {
    "the page asks for a login": (
        r"(?:please )?(?:log|sign) ?(?:in|on)(?: required| to continue)?|access denied|forbidden"
        r"|unauthori[sz]ed|authentication required|just a moment|attention required",
        r"(?:please|you must|you need to) (?:be )?(?:log|sign)(?:g?ed)? ?in to "
        r"(?:continue|(?:view|see|read|access) this)|verify(?:ing)? (?:that )?you are (?:a )?human",
    ),
    "the page says that the site is unavailable": (
        r"(?:site |scheduled )?(?:(?:is )?(?:down for|under) )?maintenance(?: mode)?"
        r"|(?:50\d )?(?:(?:service|site|temporarily) )+unavailable|(?:50\d )?bad gateway"
        r"|(?:500 )?(?:internal )?server error|(?:we['’]ll )?be (?:right )?back(?: soon)?",
        r"(?:we are|we['’]re|(?:this|our) (?:web)?site is) (?:currently |temporarily )?"
        r"(?:down|offline|unavailable|(?:under|undergoing|performing|doing) [\w ]{0,20}maintenance)"
        r"|unavailable for scheduled maintenance|we(?:['’]ll| will) be back (?:soon|shortly)",
    ),
    NOT_FOUND: (
        r"(?:error )?404(?: error)?|(?:404\W+)?(?:page |file )?not found",
        r"page (?:that )?you(?: are|['’]re| were)? (?:looking for|requested) "
        r"(?:does ?n.t|could ?n.t|can ?n?.t|was not|no longer)",
    ),
}


def cut_own_output(page: Tag) -> None:
    """Removes our fragments from `page`. Raises OwnOutput if all of it is ours."""
    ours = []
    for tag in dom.descendants(page):
        if marks.FRAGMENT_ATTRIBUTE in tag.attrs:
            ours.append(tag)
        elif _is_mark(tag) and not tag.find_parent(attrs={marks.FRAGMENT_ATTRIBUTE: True}):
            raise OwnOutput
    for tag in ours:  # Emptied, because taking each out would search all its siblings.
        tag.clear()
        tag.name, tag.attrs = "template", {}


def _is_mark(tag: Tag) -> bool:
    if tag.name == "meta":
        return (tag.get("name"), tag.get("content")) == ("generator", marks.GENERATOR)
    return tag.name == "a" and tag.get("title") == marks.NOTICE_TITLE


def check_not_stand_in(page: Tag, first: Mapping[str, Tag]) -> None:
    """Raises StandIn for what a server shows when it cannot or will not show the real page."""
    text = ""
    for piece in _own_words(page):
        if len(text := f"{text} {piece}") > _LONGEST:
            return
    if not text and not page.select_one('a, area, script, meta[http-equiv="refresh" i]'):
        raise StandIn("the page is blank")
    names = (dom.squeeze(first[name].get_text()) for name in ("title", "h1") if name in first)
    titles = [piece.strip(".!… ") for name in names for piece in _DIVIDER.split(name)]
    for reason, (title, phrase) in _NOTICES.items():
        if re.search(phrase, text, re.I) or any(re.fullmatch(title, t, re.I) for t in titles):
            raise StandIn(reason)
    fields = page.find_all("input", type="password")
    if any(not field.find_parent(("nav", "header", "footer", "aside")) for field in fields):
        raise StandIn("the page asks for a login")


def _own_words(tag: Tag) -> Iterator[str]:
    for node in tag.contents:
        if type(node) is NavigableString and node.strip():
            yield dom.squeeze(node)
        elif isinstance(node, Tag) and not dom.names(node) & _AROUND:
            yield from _own_words(node)
