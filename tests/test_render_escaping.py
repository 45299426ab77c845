"""Whatever a page says, it is the same text when our pages are parsed back."""

import json

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autofaq.faq import Entry, Faq, Piece
from autofaq.publishing import Publishing
from autofaq.render.pages import Pages
from autofaq_crawler.article import Block
from autofaq_crawler.markup import code, math, plain
from tests.faqs import sentence
from tests.hostile import texts, with_code

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)

TRAPS = [
    *("<script>alert(1)</script>", "</title>", "<img src=x onerror=y>", "<!--", "&amp;", "&#60;"),
    *("[a](javascript:b)", "![a](b)", "<javascript:a>", "[a]: b", "{{ a }}", "{% a %}", "{#"),
    *("$5", "$$", "```", "~~~", "**", "1. ", "2)", "- ", "---", "===", "# ", "    ", "a", "7"),
    *"\\`*_[]()<>#+-!|~{}\"'.$% \n\xa0",
]
words = texts(TRAPS)
prose = with_code(words)
commands = st.sampled_from([r"\text{%s}", r"\href{%s}{a}", r"\color{%s}a", r"\hspace{%s}", "%s"])
tex = st.builds(lambda command, text: command % text, commands, words)

COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])
WITH_MATH = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin)


PAGES = Pages(Publishing())


def pages(faq: Faq) -> tuple[str, str]:
    return PAGES.article("html", faq).decode(), PAGES.article("markdown", faq).decode()


def answering(*answer: Piece) -> Faq:
    return Faq("a.md", "Title", (Entry("e", "Why?", answer, "", "", 1.0),))


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "lxml")


def squeezed(text: str) -> str:
    return "".join(text.split())


@seeded
@given(words, prose, prose, prose, prose, prose)
def test_prose_stays_text(title, question, before, key, item, section):
    item = item.replace("\n", " ")
    answer = (
        sentence(before),
        sentence(key, joins=True, key=True),
        Piece(Block("bullets", item)),
        Piece(Block("quote", before)),
    )
    faq = Faq("https://example.org/a", title, (Entry("e", question, answer, section, "s", 1.0),))
    html, markdown = pages(faq)
    expected = [f"{title}: FAQ", question, before + key, key, item, before, section]
    expected = [squeezed(plain(text)) for text in expected]

    page = parse(html)
    places = ["title", "h2", ".answer > p", "mark", ".answer li", "blockquote", ".source a"]
    assert [squeezed(page.select_one(place).text) for place in places] == expected
    assert {tag.name for tag in page.article()} <= {
        *("h2", "a", "span", "div", "p", "mark", "code", "ul", "li", "blockquote")
    }
    assert not page.select("body script, img")
    data = page.select_one("script[type]").string
    [asked] = json.loads(data)["mainEntity"]
    assert asked["name"] == plain(question)
    assert asked["acceptedAnswer"]["text"] == faq.entries[0].published_answer()
    assert not any(opener in data for opener in ("<", "{{", "{%", "{#"))
    assert squeezed(page.select_one("[name=description]")["content"]) == expected[1]

    fragment = PAGES.article("fragment", faq).decode()
    places = ["h3", "h3 + p", "mark", "li", "blockquote", "small a"]
    assert [squeezed(parse(fragment).select_one(place).text) for place in places] == expected[1:]
    home = PAGES.listing("index.html", [faq], [(faq, faq.entries[0])]).decode()
    assert squeezed(parse(home).select_one(".top a").text) == squeezed(plain(question) + title)
    assert "{" not in html.replace(data, "") + fragment + home

    for listing in ("index.md", "llms.txt"):
        page = parse(COMMONMARK.render(PAGES.listing(listing, [faq]).decode()))
        assert [squeezed(link.text) for link in page.select("li a")] == [squeezed(title)]

    page = parse(WITH_MATH.render(markdown))
    places = ["h1", "h2", "h2 + p", "strong", "li", "blockquote", "blockquote + p a"]
    assert [squeezed(page.select_one(place).text) for place in places] == expected
    assert " ".join(tag.name for tag in page.body() if tag.name != "code") == (
        "h1 p a h2 p strong ul li blockquote p p a hr p a a"
    )


@seeded
@given(words)
def test_markdown_prose_holds_no_template_tag(text):
    assert "{" not in pages(answering(sentence(text)))[1]


@seeded
@given(st.sampled_from(["", ">>> ", "$ ", "<a>", "a = ", "a: ", "git ", "const a = "]), words)
def test_listings_are_kept_exactly(opening, rest):
    listing = opening + rest
    html, markdown = pages(answering(Piece(Block("code", listing))))
    assert parse(html).pre.text == listing
    assert "{" not in html.partition("<body")[2]
    assert parse(COMMONMARK.render(markdown)).pre.text == listing + "\n"


@seeded
@given(tex, words)
def test_tex_carries_no_markup(formula, text):
    line = sentence(f"See {math(formula)} and {code(text)}.")
    html, markdown = pages(answering(line, Piece(Block("formula", formula))))
    assert "{" not in html.partition("<body")[2]
    for tag in parse(html).select(".answer *"):
        assert tag.name in ("p", "div", "code") or tag.name == "math" or tag.find_parent("math")
        assert tag.name in ("p", "div", "code") or tag.name.startswith("m")
        assert not any(name.startswith(("on", "href", "style", "src")) for name in tag.attrs)
    # A parser that knows no formulas reads the TeX as Markdown, which must be harmless too.
    for parser in (WITH_MATH, COMMONMARK):
        page = parse(parser.render(markdown))
        assert not page.select("script, img, [href]:not([href='#'])")
        assert page("p")[-1].text.startswith("The questions are machine-written")


@seeded
@given(words, words)
def test_links_lead_only_to_the_source(path, anchor):
    entry = Entry("e", "Why?", (sentence("So."),), "Part", anchor, 1.0)
    for url, links in ((f"https://example.org/{path}", 2), ("javascript:alert(1)", 0)):
        html, markdown = pages(Faq(url, "Title", (entry,)))
        assert "{" not in html.partition("<body")[2] + markdown
        for found in (
            parse(html).select(".source span a, footer a"),
            parse(COMMONMARK.render(markdown)).select("a[href]:not([href='#'])"),
        ):
            assert [link["href"][:20] for link in found] == ["https://example.org/"] * links
