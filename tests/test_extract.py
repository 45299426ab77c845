"""Blocks, titles and refusals, on pages of no particular kind."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.article import Block
from autofaq_crawler.dom import MAX_BYTES, parse
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import check_selector, extract_html
from autofaq_crawler.formulas import Formula, split_tex
from autofaq_crawler.markup import code, math

LEAD = "<p>The tide rises twice a day because the Moon pulls on the water of the oceans.</p>"


def blocks(html: str) -> list[tuple[str, str]]:
    article = extract_html(
        f"<script src=mathjax.js></script><main>{LEAD}{html}</main>", "u", "main"
    )
    return [(block.kind, block.text) for section in article.sections for block in section.blocks][
        1:
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("It  is\n<em>so</em>&shy;lid.", "It is solid."),
        ("10<sup>3</sup> of H<sub>2</sub>O on the 4<sup>th</sup>", "10³ of H₂O on the 4th"),
        ("2<sup>k</sup> ways", f"2{math('^{k}')} ways"),
        ("So <sup>[<a href=#n>1</a>]</sup>. Yes<sup><a href=#n>2</a></sup>.", "So. Yes."),
        ("Use <code>f(<b>x</b>) </code>now", f"Use {code('f(x)')} now"),
        (r"If \(x &lt; y\) costs $5 or $6", f"If {math('x < y')} costs $5 or $6"),
        ("A <math><msup><mi>x</mi><mn>2</mn></msup></math>", f"A {math('{x}^{2}')}"),
        (
            '<span class="katex"><math><mi>x</mi><annotation encoding="application/x-tex">x_1'
            '</annotation></math><span class="katex-html">x1</span></span> once',
            f"{math('x_1')} once",
        ),
        ("No \ufdd0forged\ufdd1 <span hidden>or hidden</span>code", "No forged code"),
    ],
)
def test_inline_markup(html: str, expected: str) -> None:
    assert blocks(f"<p>{html}</p>") == [("paragraph", expected)]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (r"<p>So \[a=b\] is</p>", [("paragraph", "So"), ("formula", "a=b"), ("paragraph", "is")]),
        ("One<br>line<br> <br>Two", [("paragraph", "One line"), ("paragraph", "Two")]),
        (
            "<ol><li>Fruit<ul><li>fig<li>yuzu</ul><li>Nuts</ol>",
            [("numbers", "Fruit: fig; yuzu\nNuts")],
        ),
        ("<ol type=i start=4><li>All die</ol>", [("bullets", "(iv) All die")]),
        ("<ul><li><span>(E)</span>All die</ul>", [("bullets", "(E) All die")]),
        ("<ol start=4><li>All die<li>I die</ol>", [("bullets", "(4) All die\n(5) I die")]),
        (
            "<ol><li>Run:<pre>a\n  b</pre><li>Wait.</ol>",
            [("paragraph", "Run:"), ("code", "a\n  b"), ("paragraph", "Wait.")],
        ),
        ("<dl><dt>Neap<dd>A small tide.</dl>", [("paragraph", "Neap: A small tide.")]),
        ("<blockquote><p>So it goes.</blockquote>", [("quote", "So it goes.")]),
        ("<table><tr><td>(1)<td>Snow is white.</table>", [("quote", "(1) Snow is white.")]),
        ("<table><tr><td class=icon>Note<td>It is slow.</table>", [("paragraph", "It is slow.")]),
        ("<ul><li><a href=#a>Alpha</a><li><a href=#b>Beta</a></ul>", []),
        ("<h2>References</h2><ul><li>Lee, Tides, 1999.</ul><h3>Books</h3><p>Many.", []),
    ],
)
def test_blocks(html: str, expected: list[tuple[str, str]]) -> None:
    assert blocks(html) == expected


def test_prose_under_an_ambiguous_heading_stays() -> None:
    assert len(blocks(f"<h2>References</h2>{LEAD}")) == 1


@pytest.mark.parametrize("omitted", ["<table><tr><th>a<td>b</table>", "<p><img src=a.png></p>"])
def test_prose_does_not_introduce_what_follows_an_omission(omitted: str) -> None:
    html = f"<h2 id=a>A</h2>{LEAD}<p>As shown here:</p>{omitted}<pre>unrelated</pre>"
    first, second = extract_html(html, "u", "body").sections
    assert first.blocks[-1].text == "As shown here:"
    assert (second.anchor, second.blocks) == ("a", (Block("code", "unrelated"),))


def test_a_generic_page_keeps_its_structure_and_loses_its_chrome() -> None:
    article = extract_html(
        f"""<title>Tides | Sea Blog</title><header><h1>Sea Blog</h1></header>
        <nav><a href="/">Home</a></nav><article><h1>Tides</h1>{LEAD}
        <h2 id="why">2. Why<a class="hash-link" href="#why">#</a></h2>
        <p>The height follows <math alttext="h(t)"></math>, which <code>tide()</code> computes for
        any port in the world. It needs the date and the place, and it gives the answer in metres,
        measured from the lowest level that the water is expected to reach.</p>
        <pre><code>tide("Brest")</code></pre><ul><li>Spring</li><li>Neap</li></ul></article>
        <div id="comments"><p>Great post, thank you so much for writing it.</p></div>
        <footer>All rights reserved.</footer>""",
        "u",
    )
    lead, why = article.sections
    assert (article.title, lead.level, lead.heading) == ("Tides", 1, "")
    assert (why.heading, why.anchor, why.level) == ("Why", "why", 2)
    assert why.blocks[0].text.startswith(
        f"The height follows {math('h(t)')}, which {code('tide()')}"
    )
    assert why.blocks[1:] == (Block("code", 'tide("Brest")'), Block("bullets", "Spring\nNeap"))


def test_a_short_page_in_its_declared_encoding_is_an_article() -> None:
    html = (
        "<meta charset=latin1><title>Hours - Shop</title><p>The café opens at nine. It shuts late."
    )
    assert extract_html(html.encode("latin1"), "u").plain() == (
        "Hours\n\nThe café opens at nine. It shuts late."
    )


def test_terse_english_passes() -> None:
    assert extract_html("<p>Install Python. Run tests. Check logs. Deploy.</p>", "u").sections


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("", "blank"),
        ("<h1>Tides</h1>", "no prose"),
        ("<h1>Welcome</h1><form><p>Enter your details.<input type=password></form>", "login"),
        ("<title>Sign in | Acme</title><p>Use the account that your firm gave you.", "login"),
        ("<h1>Acme</h1><p>We are down for an upgrade. Try again in an hour.", "unavailable"),
        ("<h1>Oops</h1><p>The page you are looking for does not exist.", "not found"),
        (f"<h1>Search results for tides</h1>{LEAD}", "search page"),
        ('<meta http-equiv="Refresh" content="0; URL=new.html">Moved.', "redirects"),
        ("<div id=root></div><script src=app.js></script>", "JavaScript"),
        ("<p>You need to enable JavaScript to run this app.</p>", "JavaScript"),
        ("<html lang=en><p>Die Flut kommt zweimal am Tag, und der Mond ist schuld.", "not English"),
        ("<p>La marée monte deux fois par jour à cause de la Lune.</p>", "not English"),
        ("<p>Прилив бывает два раза в сутки из-за Луны.</p>", "not English"),
        ("<p>潮汐是由月球引力引起的，每天发生两次。</p>", "not English"),
        ("<h1>Search</h1><p>Type a word into the box to find pages.</p>", "search page"),
        ("<h1>Page not found</h1><p>Sorry, there is nothing at this address.</p>", "not found"),
        (f"<h1>Bibliography</h1>{LEAD}", "bibliography"),
        (f'<meta name="generator" content="AutoFAQ">{LEAD}', "written by AutoFAQ"),
        pytest.param("<div>" * 50_000 + LEAD, "nested more than 200", id="deep"),
        pytest.param(" " * (MAX_BYTES + 1), "larger than 10 MB", id="large"),
    ],
)
def test_refusals_name_their_reason(html: str, reason: str) -> None:
    with pytest.raises(NotAnArticle, match=reason):
        extract_html(html, "u")


@pytest.mark.parametrize("opening", ["<div>", "<blockquote>", "<sub>x", "<ul><li>", "<dl><dd>"])
def test_nesting_within_the_limit_is_read(opening: str) -> None:
    html = LEAD + opening * (195 // opening.count("<")) + "The end."
    assert "The end." in extract_html(html, "u", "body").plain()


def test_a_long_article_is_read_to_its_end() -> None:
    paragraphs = "".join(f"<p>This is what the tide did on day {n} of it.</p>" for n in range(1500))
    assert len(extract_html(f"<article>{paragraphs}</article>", "u").sections[0].blocks) == 1500


def test_selectors() -> None:
    html = f"<p>Left out.</p><div class=a><div class=a>{LEAD}</div></div>"
    assert len(extract_html(html, "u", ".a").sections[0].blocks) == 1
    with pytest.raises(NotAnArticle, match="nothing matches the selector"):
        extract_html(html, "u", ".b")
    with pytest.raises(ValueError, match="not a valid CSS selector"):
        check_selector("div[")


TAGS = ["p", "ul", "ol", "li", "dl class=py", "dt", "dd", "h2", "sup", "code", "pre", "td", "math"]
SOUP = [*(f"<{t}>" for t in TAGS), *(f"</{t.split()[0]}>" for t in TAGS), "the", " ", r"\(", r"\)"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(SOUP), max_size=30).map("".join))
def test_any_markup_gives_well_formed_blocks(html: str) -> None:
    for kind, text in blocks(html):
        assert text.strip()
        assert kind in ("code", "bullets", "numbers") or "\n" not in text
        assert text.count("\ufdd0") == text.count("\ufdd1")
        assert text.count("\ufdd2") == text.count("\ufdd3")


@settings(derandomize=True, deadline=None)
@given(st.text("ab<&\\() \n", min_size=1).filter(str.strip))
def test_code_keeps_every_visible_character(text: str) -> None:
    [(kind, found)] = blocks(f"<pre>{escape(text)}</pre>")
    assert (kind, found.split()) == ("code", text.split())


@settings(derandomize=True, deadline=None)
@given(st.text("ab $()").filter(lambda text: "$$" not in text), st.text("ab{}^()$"))
def test_tex_is_found_between_its_delimiters(prose: str, tex: str) -> None:
    assert list(split_tex(rf"{prose}\({tex}\){prose}")) == [prose, Formula(tex, False), prose]


def test_a_heading_that_links_back_to_the_contents_keeps_its_words():
    def back(text):
        return f'<a href="#id1" role="doc-backlink">{text}</a>'

    body = f"<h1>{back('Tides')}</h1>{LEAD}<h2>{back('Causes')}</h2><p>The Moon pulls.{back('^')}"
    article = extract_html(f'<div class="sphinxsidebar"></div><div role="main">{body}</div>', "u")
    assert article.title == "Tides" and article.plain().endswith("Causes\n\nThe Moon pulls.")


def test_a_help_page_about_logging_in_is_an_article():
    steps = "<p>Open the menu at the top of the page, and then type your name into the box.</p>" * 6
    assert extract_html(f"<h1>Sign in</h1>{steps}<input type=password>", "u").title == "Sign in"


@pytest.mark.parametrize("after", ["", "<p>A footer.</p>"])
def test_a_page_that_leaves_out_its_body_tag(after):
    page = f"<!doctype html><title>Tides</title><main><h1>Tides</h1>{LEAD}</main>{after}"
    article = extract_html(page, "u", "main")
    assert (article.title, "The tide rises" in article.plain()) == ("Tides", True)
    assert parse(page).select("body > main") and not parse(page).select("head main")
