"""What we know about kinds of site. Elements are named as in `dom.names`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from bs4 import Tag

from autofaq_crawler.dom import descendants


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLUTTER = _names(
    """head script style noscript template nav footer button select textarea input label dialog
    audio figcaption caption rt rp @navigation @search @doc-noteref @doc-endnotes
    @doc-footnote @doc-bibliography @contentinfo @complementary @tablist .headerlink .hash-link
    .anchorjs-link .header-anchor del s strike .icon .ln .toc #toc #TOC
    .table-of-contents .footnote .footnotes #footnotes .footnote-ref .footnote-reference .caption
    .wp-caption .wp-caption-text .admonition-title .linenos .lineno .linenodiv .lnt .sidebar
    .sidebarblock .breadcrumb .breadcrumbs #comments .MathJax_Preview .MathJax .MathJax_Display"""
)


@dataclass(frozen=True)
class Profile:
    """A page is of this kind if it has any of the `marks`. The first `body` found is read.

    `tex` says that formulas stand in the text, for MathJax to find. `listings` are the marks of
    the site's index and search pages, and `notes` matches the titles of its pages of notes.
    """

    marks: frozenset[str] = frozenset()
    body: tuple[str, ...] = ()
    clutter: frozenset[str] = frozenset()
    listings: frozenset[str] = frozenset()
    notes: str = ""
    tex: bool = False


SEP = Profile(
    marks=_names("#aueditable"),
    body=("#aueditable",),
    clutter=_names(
        """#pubinfo #bibliography #academic-tools #other-internet-resources #related-entries
        #acknowledgments #article-copyright .figlabel"""
    ),
    notes=r"Notes? (?:to|for) |Long [Dd]escriptions? |.{0,40}Bibliography",
    tex=True,
)
MEDIAWIKI = Profile(
    marks=_names("#mw-content-text .mw-parser-output"),
    body=("#mw-content-text", ".mw-parser-output"),
    clutter=_names(
        """.mw-editsection .reference .mw-ref .references .reflist .refbegin .mw-references-wrap
        .infobox .navbox .vertical-navbox .navbox-styles .hatnote .dablink .rellink .thumb figure
        .gallery .metadata .ambox .noprint .Inline-Template .shortdescription .mw-empty-elt
        .sistersitebox .side-box .quotebox .portalbox .printfooter .ext-phonos
        .haudio .mw-cite-backlink .error #coordinates .geo-inline-hidden .mw-indicators .floatright
        .toclimit-2 .toclimit-3 @note"""
    ),
    listings=_names("#disambigbox .ns-special .ns-14 .noarticletext .ns-talk"),
)
SPHINX = Profile(
    marks=_names("/documentation_options.js .sphinxsidebar .rst-content .bd-article"),
    body=("#furo-main-content", ".bd-article", "#yui-main", "#docs-content", "@main", ".body"),
    clutter=_names(
        """.toctree-wrapper .contents .seealso .versionadded .versionchanged .availability .citation
        .footnote-list .citation-list .viewcode-link .section-number .eqno .topic-title
        .code-block-caption .audit-hook .stableabi .refcount .c_win .admonition-todo
        .rst-footer-buttons .prev-next-area .related"""
    ),
    listings=_names(
        ".contentstable .genindextable .genindex-jumpbox .modindextable #search-documentation"
    ),
)
MKDOCS = Profile(
    marks=_names("#mkdocs_search_modal #mkdocs-search-query #mkdocs-search-results .md-content"),
    body=(".md-content__inner", "@main"),
    clutter=_names(".md-content__button .md-source-file .md-feedback .md-tags .tabbed-labels"),
)
# MediaWiki writes the bar of a fraction as text for screen readers, so it keeps such text.
GENERIC = Profile(clutter=_names(".sr-only .visually-hidden .screen-reader-text"))


def recognise(first: Mapping[str, Tag]) -> tuple[Profile, Tag | None]:
    """A page's profile and the element that holds its article, from its `dom.index`."""
    for profile in (SEP, MEDIAWIKI, MKDOCS, SPHINX):
        if not profile.marks.isdisjoint(first):
            for name in profile.body:
                if name in first:
                    return profile, first[name]
    return GENERIC, None


def drop_pronunciations(body: Tag) -> None:
    """Blanks them in a MediaWiki lead. Further down, a sound may be what a sentence is about."""
    lead = takewhile(lambda tag: tag.name != "h2", descendants(body))
    for paragraph in [tag for tag in lead if tag.name == "p"]:
        for tag in paragraph.select('.IPA, .rt-commentedText:has(.IPA), a[href*="Help:Pronunc"]'):
            tag.string = " "
