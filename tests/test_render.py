import json
import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from lxml import etree

from autofaq.faq import Faq, Piece
from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render import html, layout
from autofaq.render.highlight import language
from autofaq.render.mathml import mathml
from autofaq.render.paths import shared_files
from autofaq_crawler.article import Block
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markdown import extract_markdown
from tests.faqs import SAMPLE_SITE, bread, rendered, sentence, topic

NAME = page_name("https://example.org/bread/")
MARKDOWN = r"""# Bread: FAQ

<a id="q-a1"></a>

## What is hydration?

**Hydration is the ratio of water to flour.** It is written $h$ and found like this:

$$h = \frac{w}{f} \times 100$$

Source: [Water](https://example.org/bread/#water:~:text=Hydration%20is%20the%20ratio%20of%20water%20to%20flour,found%20like%20this&text=and%20found%20like%20this)

<a id="q-b2"></a>

## How do I scale a recipe?

**Call `scale()` with a weight:**

```
if grams < 900:
    scale(loaf, grams)
```

1. Weigh the flour.
2. Add \$2 of yeast.

> Never guess.

Source: [Bread](https://example.org/bread/#:~:text=Call%20scale%28%29%20with%20a%20weight,2%20of%20yeast&text=Add%20%242%20of%20yeast)

---

The questions are machine-written, by AutoFAQ, and may be mistaken. """


def test_markdown_page():
    credit = "The answers are excerpts from [Bread](https://example.org/bread/) (example.org). "
    mark = '[Back to top](# "Questions written by AutoFAQ")\n'
    assert rendered([bread()])[f"{NAME}.md"] == MARKDOWN + credit + mark


def test_html_page():
    page = BeautifulSoup(rendered([bread()])[f"{NAME}.html"], "lxml")
    first, second = page.select("article")
    assert (first["id"], first.h2.text) == ("q-a1", "What is hydration?")
    assert first.mark.text == "Hydration is the ratio of water to flour."
    assert first.p.text.endswith("flour. It is written h and found like this:")
    assert first.select_one("math[display=block] mfrac").text == "wf"
    assert first.select_one(".source a")["href"].startswith("https://example.org/bread/#water:~:")
    assert second.pre.text == "if grams < 900:\n    scale(loaf, grams)"
    assert [item.text for item in second.ol] == ["Weigh the flour.", "Add $2 of yeast."]
    assert second.blockquote.text == "Never guess."
    assert "machine-written" in page.footer.text


def test_jsonl():
    assert json.loads(rendered([bread()])["faq.jsonl"].splitlines()[0]) == {
        "id": f"{NAME}-a1",
        "url": "https://example.org/bread/",
        "title": "Bread",
        "section": "Water",
        "source": "https://example.org/bread/#water",
        "rank": 1,
        "score": 0.9123,
        "question": "What is hydration?",
        "answer": "Hydration is the ratio of water to flour. It is written \\(h\\) and found like "
        "this:\n\n\\[h = \\frac{w}{f} \\times 100\\]",
        "quoted": True,
    }


def test_order_of_articles_does_not_matter_and_ids_are_unique():
    faqs = [bread(), bread("https://example.org/rye/", "Rye")]
    files = rendered(faqs)
    assert files == rendered(faqs[::-1])
    assert len({json.loads(line)["id"] for line in files["faq.jsonl"].splitlines()}) == 4


def test_an_article_without_entries_has_no_page():
    files = rendered([Faq("https://example.org/", "Empty", (), "too short")])
    assert files == rendered([])
    assert "There are no questions yet." in files["index.html"]


def test_local_files_are_credited_without_links():
    files, name = rendered([bread("my%20notes/bread.md")]), page_name("my%20notes/bread.md")
    page = BeautifulSoup(files[f"{name}.html"], "lxml")
    assert {link["href"] for link in page("a")} == {"#content", "index.html", "#q-a1", "#q-b2"}
    assert files[f"{name}.md"].count("](") == 1
    assert "excerpts from Bread (my notes/bread.md). [Back to top](#" in files[f"{name}.md"]


def test_our_pages_are_never_read_back():
    files = rendered([bread()])
    for name in ("index.html", "index.md", f"{NAME}.html", f"{NAME}.md"):
        with pytest.raises(NotAnArticle, match="written by AutoFAQ"):
            (extract_markdown if name.endswith(".md") else extract_html)(files[name], name)


@pytest.mark.parametrize("tex", [r"\ourown{x}", "x^", r"\def\a{\a\a}\a", "{" * 5000])
def test_tex_that_cannot_be_converted(tex):
    assert mathml(tex) is None


def test_mathml_carries_no_markup():
    assert "<mtext>&lt;b&gt;</mtext>" in mathml(r"\text{<b>}")
    assert "javascript" not in mathml(r"\href{javascript:alert(1)}{y}")
    assert mathml(r"\begin{aligned}a&=b\\c&=d\end{aligned}").count("<mtr>") == 2


def test_page_names_are_readable_distinct_and_stay_put():
    assert page_name("https://example.org/wiki/G%C3%B6del.html") == "wiki-godel-436589035b89"
    assert page_name("https://example.org/a/index.html") == page_name("https://example.org/a/")
    paths = ["", "index", "a", "A", "a/", "a.html", "a?b", "a/b", "a-b", "../../b"]
    paths += ["%2e%2e%2fa", "con", "日本", "%00", "x" * 999, "y" + "x" * 999]
    names = {page_name(f"https://example.org/{path}") for path in paths}
    assert len(names) == len(paths)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{13,72}", name) for name in names)


def test_json_ld_holds_what_the_page_shows():
    page = BeautifulSoup(rendered([in_parts()], order="section")[f"{NAME}.html"], "lxml")
    data = json.loads(page.select_one("script[type='application/ld+json']").string)
    assert data["@type"] == "FAQPage"
    assert [(q["name"], q["acceptedAnswer"]["text"]) for q in data["mainEntity"]] == [
        (entry.select_one(".question").text, entry.select_one(".answer").text.strip())
        for entry in page.select(".entry")
    ]


def in_parts() -> Faq:
    places = {"Late?": (9, "Baking"), "Lead?": (0, ""), "Soon?": (3, "Mixing")}
    places |= {"Pinned?": (8, "Baking"), "Later?": (4, "Mixing")}
    faq = topic("bread/", "Bread", *((question, f"It is {question}") for question in places))
    entries = (
        replace(entry, position=position, part=part, pinned=entry.question == "Pinned?")
        for entry, (position, part) in zip(faq.entries, places.values(), strict=True)
    )
    return replace(faq, entries=tuple(entries))


def test_grouped_by_section():
    files = rendered([in_parts()], order="section")
    expected = ["## Pinned?", "## Lead?", "## Mixing", "### Soon?", "### Later?"]
    expected += ["## Baking", "### Late?"]
    assert re.findall("^##.*", files[f"{NAME}.md"], re.MULTILINE) == expected
    headings = BeautifulSoup(files[f"{NAME}.html"], "lxml").select("h2, h3")
    assert [f"{'#' * int(h.name[1])} {h.text}" for h in headings] == expected


def test_an_editors_answer_is_not_passed_off_as_the_sources():
    entry = replace(bread().entries[0], answer=(sentence("Ask us at the counter."),), quoted=False)
    files = rendered([replace(bread(), entries=(entry,))], formats=("html", "markdown", "fragment"))
    for name in (f"{NAME}.html", f"{NAME}.md", f"fragments/{NAME}.html"):
        assert "Answered by an editor" in files[name]
        assert "by an editor are the exception" in files[name]
        assert ":~:" not in files[name]


def test_a_fragment_needs_no_other_file_and_leaves_its_host_readable():
    files = rendered([bread()], formats=("fragment",))
    assert sorted(files) == ["faq.jsonl", f"fragments/{NAME}.html"]
    fragment = files[f"fragments/{NAME}.html"]
    page = BeautifulSoup(fragment, "lxml")
    assert [tag.name for tag in page.body.find_all(recursive=False)] == ["section"]
    assert page.select_one("#q-a1 h3").text == "What is hydration?"
    assert all(link["href"].startswith("https://example.org/bread/") for link in page("a"))
    host = (SAMPLE_SITE / "yeast.html").read_text(encoding="utf-8")
    joined = host.replace("</p>", f"</p>{fragment}", 3)
    assert extract_html(joined, "a.html") == extract_html(host, "a.html")


def test_a_fragment_on_its_own_article_links_within_the_page():
    [fragment] = (t for n, t in rendered([bread("")], formats=("fragment",)).items() if "/" in n)
    assert [link["href"] for link in BeautifulSoup(fragment, "lxml")("a")] == ["#water", "#"]
    assert "excerpts from this page." in fragment


def test_llms_txt_and_the_sitemap():
    assert "sitemap.xml" not in rendered([bread()])
    assert f"]({NAME}.html)" in rendered([bread()], formats=("html",))["llms.txt"]
    files = rendered([bread()], site_url="https://example.org/q&a", title="Help")
    assert re.fullmatch(
        rf"# Help\n\n> .+\n\n## Topics\n\n- \[Bread\]\(https://example.org/q&a/{NAME}.md\): "
        r"What is hydration\?\n",
        files["llms.txt"],
    )
    urls = etree.fromstring(files["sitemap.xml"].encode()).iterfind(".//{*}loc")
    assert [url.text for url in urls] == [
        f"https://example.org/q&a/{p}" for p in ("", f"{NAME}.html")
    ]


@pytest.mark.parametrize("format", ["html", "markdown", "fragment", "hugo", "mkdocs"])
def test_shared_files_are_those_of_an_empty_site(format):
    choices = {"formats": (format,), "site_url": "https://example.org/"}
    assert set(rendered([], **choices)) == set(shared_files(Publishing(**choices)))


def test_articles_are_grouped_by_folder():
    paths = [
        "docs/",
        "docs/how-to/a.html",
        "docs/how-to/b/",
        "docs/ref/a",
        "docs/ref/b",
        "docs/x/y",
    ]
    groups = layout.topics([bread(f"https://example.org/{path}", path) for path in paths])
    assert [(name, [faq.title for faq in group]) for name, group in groups] == [
        ("General", ["docs/", "docs/x/y"]),
        ("How to", paths[1:3]),
        ("Ref", paths[3:5]),
    ]


def test_a_long_group_is_parted_by_initial():
    titles = [f"{initial}{n}" for initial in "abcdefghiÉ“1" for n in range(6)]
    faqs = [bread(f"https://example.org/entries/{n}/", title) for n, title in enumerate(titles)]
    assert [name for name, _ in layout.topics(faqs)] == ["0–9", *"ABCDEFGHI"]
    assert layout.topics([*faqs, bread("https://example.org/about")])[2][0] == "Entries / A"


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        ("def rise(hours):\n    return 2", "python"),
        (">>> rise(1)\n2", "pycon"),
        ("$ make bread\ndone", "console"),
        ("git commit -m 'Rye'", "bash"),
        ('{\n  "flour": 500\n}', "json"),
        ("nav:\n  - index.md", "yaml"),
        ("<p>{{ loaf }}</p>", "html+django"),
        ("const loaf = bake();", "typescript"),
        ("WARNING: the oven is cold", None),
        ("   A---B---C topic\n  /\n D---E main", None),
    ],
)
def test_listings_are_highlighted_if_their_language_is_plain(listing, expected):
    assert language(listing) == expected
    page = BeautifulSoup(html.answer([Piece(Block("code", listing))]), "lxml")
    assert page.pre.text == listing
    assert bool(page.span) == bool(expected)
