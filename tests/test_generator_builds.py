"""Our pages, built by the real generators and read back. One build serves all of a generator's."""

import os
import re
from dataclasses import replace
from urllib.parse import unquote, urljoin

import pytest
from bs4 import Tag

from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render.layout import passage_url
from autofaq.render.site import render_site
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html
from autofaq_crawler.marks import MANIFEST
from autofaq_crawler.markup import plain
from tests import generators
from tests.faqs import bread
from tests.hostile import hostile_faqs, hostile_formulas

SEED = int(os.environ.get("SEED", "0"))
BREAD, HOSTILE, FORMULAS = bread(), hostile_faqs(SEED), hostile_formulas(SEED)
FAQS = [BREAD, replace(BREAD, url="2024/01-rye.md", title="No: 1"), *HOSTILE, FORMULAS]
NAMES = [page_name(faq.url) for faq in FAQS]
OUR_TAGS = {"p", "a", "mark", "strong", "code", "pre", "ul", "li", "blockquote", "h2"}
# A site's own typography may curl quotation marks and join dots.
STRAIGHT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."})


@pytest.fixture(
    scope="module",
    params=[
        *("mkdocs", "mkdocs_with_extensions", "sphinx"),
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("hugo", "jekyll", "docusaurus")),
    ],
)
def site(request, tmp_path_factory):
    name, format = request.param, request.param.split("_")[0]
    folder = request.config.cache.mkdir if name == "docusaurus" else tmp_path_factory.mktemp
    project = getattr(generators, name)(folder(name))
    project.format = format
    project.out.mkdir()
    # A build leaves these too, and the user may keep a file of their own there.
    others = [(name, b"{}") for name in (MANIFEST, "report.json", "notes.csv")]
    for path, data in [*render_site(FAQS, Publishing(formats=(format,))), *others]:
        (project.out / path).write_bytes(data)
    project.build()
    return project


def same(text: str) -> str:
    return re.sub(r"[\s\u200b\u2060\ufffd]", "", text).translate(STRAIGHT)


def entries(main: Tag) -> dict[str, list[Tag]]:
    """By anchor, the heading that it leads to and the blocks that follow."""
    for furniture in main.select(".headerlink, .hash-link, button"):
        furniture.decompose()
    for line_break in main.select("pre br"):
        line_break.replace_with("\n")
    found = {}
    for anchor in main.select("[id^=q-]"):
        heading = anchor if anchor.name == "h2" else anchor.find_next("h2")
        blocks = found[anchor["id"]] = [heading]
        for block in heading.find_next_siblings():
            if block.name in ("h2", "hr") or block.get("id", "").startswith("q-"):
                break
            blocks.append(block)
    return found


def test_an_entry_has_its_anchor_key_sentence_formula_code_and_source(site):
    page, main = site.page(NAMES[0])
    assert "Bread: FAQ" in page.title.text
    found = entries(main)
    assert [heading.text for heading in main.select("h1")] == ["Bread: FAQ"]
    question, text, formula, source = found["q-a1"]
    assert question.text == "What is hydration?"
    assert text.select_one("mark, strong").text == "Hydration is the ratio of water to flour."
    if site.format == "hugo":
        assert formula.text.strip() == "h = w/f × 100"
    else:
        assert same(formula.select_one("math[display=block] mfrac").text) == "wf"
    assert source.a["href"] == passage_url(BREAD.url, BREAD.entries[0])
    _, text, listing, steps, quote, _ = found["q-b2"]
    assert text.code.text == "scale()"
    assert listing.text.strip() == "if grams < 900:\n    scale(loaf, grams)"
    assert "if" in [token.text.strip() for token in listing("span")] or site.format == "mkdocs"
    assert (steps.name, len(steps("li")), quote.name) == ("ol", 2, "blockquote")


def test_the_index_leads_to_every_page(site):
    _, main = site.page("index" if site.file("index").exists() else "")
    links = {}
    for link in main.select("li a"):
        address = urljoin("/faq/", link["href"])
        links[re.fullmatch(r"(?:/docs)?/faq/([^/.]+)(/|\.html)?", address)[1]] = same(link.text)
    assert links == {name: same(faq.title) for name, faq in zip(NAMES, FAQS, strict=True)}
    assert all(site.file(name).is_file() for name in links)


def test_crawled_text_stays_text(site):
    wrong = []
    for faq in HOSTILE:
        _, main = site.page(page_name(faq.url))
        found = entries(main)
        assert same(main.h1.text) == same(f"{faq.title}: FAQ")
        for entry in faq.entries:
            blocks = found[f"q-{entry.id}"]
            text, key, listing = plain(entry.question), plain(entry.section), entry.anchor
            expected = [text, text + key, text, listing, text, text, f"Source: {key}"]
            read = [block.text for block in blocks]
            tags = {tag.name for block in blocks for tag in (block, *block())} - {"div", "span"}
            links = [unquote(link.get("href", "")) for block in blocks for link in block("a")]
            if (
                list(map(same, read)) != list(map(same, expected))
                or same(blocks[1].select_one("mark, strong").text) != same(key)
                or not tags <= OUR_TAGS
                or links != [unquote(passage_url(faq.url, entry))]
            ):
                changed = [
                    (a, b) for a, b in zip(expected, read, strict=False) if same(a) != same(b)
                ]
                wrong.append((changed[:1], entry.id, tags - OUR_TAGS, links))
    assert not wrong


def test_formulas_carry_no_markup(site):
    found = entries(site.page(NAMES[-1])[1])
    assert list(found) == [f"q-{entry.id}" for entry in FORMULAS.entries]
    for heading, text, *rest in found.values():
        assert heading.text.startswith("Why") and text.text.endswith("is so.")
        assert rest[-1].text.startswith("Source:")
        for tag in (tag for block in (heading, text, *rest) for tag in block()):
            is_math = tag.name.startswith("m") and (tag.name == "math" or tag.find_parent("math"))
            assert is_math or tag.name in ("code", "pre", "span", "div"), tag


def test_no_title_puts_a_script_in_the_theme(site):
    for name in ["", *NAMES]:
        page, _ = site.page(name)
        assert not page.select("[onerror], [href^='javascript:']")
        assert "alert(1)" not in [script.text for script in page("script")]


def test_a_built_page_is_never_read_back(site):
    for name in ["", *NAMES[:3]]:
        with pytest.raises(NotAnArticle, match="written by AutoFAQ"):
            extract_html(site.file(name).read_text(), f"https://example.org/faq/{name}/")
