"""The site profiles, on pages written in each generator's markup."""

import pytest

from autofaq_crawler.article import Block
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markup import code, math

SEP = r"""<div id="article-sidebar">Entry Contents</div><div id="aueditable"><h1>Heaps</h1>
<div id="pubinfo">First published 2001</div><div id="preamble"><p>A heap is vague for Lee (2004).
<sup>[<a href="notes.html#1">1</a>]</sup></p></div><div id="toc"><ul><li>1. Grains</li></ul></div>
<h2><a name="Gra">1. Grains</a></h2><h3 id="One">1.1 One grain</h3><p>Take \(n\) grains, so that
\begin{align} n &amp;= 1 \end{align}</p>
<div id="bibliography"><h2>Bibliography</h2>
<ul><li>Lee, A., 2004, <em>Heaps</em>.</ul></div></div>"""


def test_sep() -> None:
    article = extract_html(SEP, "u")
    assert article.title == "Heaps"
    assert [(s.heading, s.anchor, s.level) for s in article.sections] == [
        ("", "", 1),
        ("Grains", "Gra", 2),
        ("One grain", "One", 3),
    ]
    assert [block for section in article.sections for block in section.blocks] == [
        Block("paragraph", "A heap is vague for Lee."),
        Block("paragraph", f"Take {math('n')} grains, so that"),
        Block("formula", r"\begin{align} n &= 1 \end{align}"),
    ]


def test_sep_supplements_are_articles_and_notes_are_not() -> None:
    page = '<div id="aueditable"><h2>{}</h2><p>This is one more thing to say about heaps.</p></div>'
    assert extract_html(page.format("More Heaps"), "u").title == "More Heaps"
    with pytest.raises(NotAnArticle, match="only notes"):
        extract_html(page.format("Notes to Heaps"), "u")


@pytest.mark.parametrize(
    "heading",
    [
        '<h2><span class="mw-headline" id="Life">Life</span><b class=mw-editsection>e</b></h2>',
        '<div class="mw-heading"><h2 id="Life">Life</h2><b class=mw-editsection>e</b></div>',
        '<section data-mw-section-id="1"><h2 id="Life">Life</h2>',
    ],
)
def test_mediawiki(heading: str) -> None:
    article = extract_html(
        rf"""<h1 id="firstHeading">Ada Roe</h1><div id="mw-content-text">
        <div class="hatnote">For the ship, go elsewhere.</div>
        <table class="infobox"><tr><td>Born</table>
        <p>Ada Roe (UK: <span class="IPA">/roʊ/</span> <a href="/wiki/Help:Pronunciation">ROH</a>;
        1801–1870) was a surveyor.<sup class="reference"><a href="#c">[1]</a></sup></p>{heading}
        <p>She found that <span class="mwe-math-element"><span style="display: none;">
        <math alttext="{{\displaystyle a^{{2}}}}"></math></span><img alt="a"></span> grows.</p>
        <h2 id="See_also">See also</h2><ul><li>Surveying</li></ul></div>""",
        "u",
    )
    assert article.plain() == (
        "Ada Roe\n\nAda Roe (1801–1870) was a surveyor.\n\n"
        "Life\n\nShe found that \\(a^{2}\\) grows."
    )
    assert article.sections[1].anchor == "Life"


@pytest.mark.parametrize(
    "wrapper",
    [
        'div role="main"',
        'article id="furo-main-content"',
        'article class="bd-article"',
        "div id=yui-main",
    ],
)
def test_sphinx(wrapper: str) -> None:
    article = extract_html(
        f"""<script src="_static/documentation_options.js?v=1"></script><p>Menu</p><{wrapper}>
        <h1>3. Tides<a class="headerlink" href="#t">¶</a></h1><p>Source code: tide.py</p>
        <section id="api"><h2>API</h2><dl class="py function"><dt id="tide.height">
        <span class="descname">height</span><span class="sig-paren">(</span>port)
        <a class="headerlink" href="#tide.height">¶</a></dt><dd><p>Return the height.</p>
        <div class="versionadded"><p>New in version 2.</p></div></dd></dl>
        <div class="admonition note"><p class="admonition-title">Note</p><p>It is slow.</p></div>
        <dl class="glossary"><dt id="term-ebb">ebb</dt><dd><p>The falling tide.</p></dd></dl>""",
        "u",
    )
    assert article.title == "Tides"
    assert [
        (s.heading, s.anchor, s.level, s.term, *(b.text for b in s.blocks))
        for s in article.sections
    ] == [
        ("API", "api", 2, ""),
        (code("tide.height()"), "tide.height", 3, code("height(port)"), "Return the height."),
        ("API", "api", 2, "", "It is slow."),
        ("ebb", "term-ebb", 3, "ebb", "The falling tide."),
    ]


def test_mkdocs_material() -> None:
    article = extract_html(
        r"""<div class="md-content"><article class="md-content__inner"><h1>Tides</h1>
        <p>The height is <span class="arithmatex">\(h\)</span>, in metres. Run:</p>
        <table class="highlighttable"><tr><td class="linenos"><pre>1</pre></td>
        <td class="code"><pre><code>tide()</code></pre></td></tr></table></article></div>""",
        "u",
    )
    assert article.sections[0].blocks == (
        Block("paragraph", f"The height is {math('h')}, in metres. Run:"),
        Block("code", "tide()"),
    )


@pytest.mark.parametrize(("words", "kept"), [(8, False), (60, True)])
def test_a_banner_above_the_title_is_left_out(words: int, kept: bool) -> None:
    page = f"""<div class="sphinxsidebar"></div><div role="main"><p>{"the old " * (words // 2)}</p>
    <h1>Tides</h1><p>The sea rises and falls twice a day.</p></div>"""
    assert ("the old" in extract_html(page, "u").plain()) == kept


def test_a_title_loses_its_section_number() -> None:
    text = "<p>The ebb module gives the time of the next tide in any of the ports.</p>" * 3
    article = extract_html(f"<title>F.10. ebb</title><div><h2>F.10. ebb</h2>{text}</div>", "u")
    assert (article.title, [section.heading for section in article.sections]) == ("ebb", [""])


def test_a_lone_numbered_heading_is_a_section_and_not_the_title() -> None:
    text = "<p>The EBB statement gives the time of the next tide in any of the ports.</p>" * 3
    assert (
        extract_html(f"<title>EBB</title><div><h1>1. Overview</h1>{text}</div>", "u").title == "EBB"
    )
