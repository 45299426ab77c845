"""What needs no build: the pages as CommonMark and YAML, and formulas as text."""

import re
from dataclasses import replace

import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import given, settings
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autofaq.errors import UsageError
from autofaq.faq import Faq
from autofaq.publishing import Publishing
from autofaq.render.generators import render_generator
from autofaq.render.generators.dialects import DIALECTS
from autofaq.render.generators.linear import linear
from autofaq.render.paths import page_path, shared_files
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.markdown import extract_markdown
from autofaq_crawler.markup import plain
from tests.faqs import bread
from tests.hostile import TRAPS, entry, texts, with_code

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
words = texts(TRAPS)
prose = with_code(words)
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin)
HUGO_PARAMETER = re.compile(r"\{\{% param (\w+) %\}\}")


def pages(format: str, *faqs: Faq, **publishing) -> dict[str, str]:
    files = render_generator(faqs, format, Publishing(formats=(format,), **publishing))
    return {path: data.decode() for path, data in files}


def parts(page: str) -> tuple[dict, str]:
    _, front_matter, body = re.split("(?m)^---\n", page, maxsplit=2)
    return yaml.safe_load(front_matter), body


def squeezed(text: str) -> str:
    return re.sub(r"[\s\u2060\ufffd]", "", plain(text))


@pytest.mark.parametrize("format", DIALECTS)
@seeded
@given(title=words, text=prose, key=prose, listing=words)
def test_text_stays_text(format, title, text, key, listing):
    faq = Faq("https://example.org/a", title, (entry(1, text, key, listing),))
    page = pages(format, faq)[page_path(faq.url, format)]
    fields, body = parts(page)
    if format == "hugo":
        assert squeezed(fields["title"]) == squeezed(f"{title}: FAQ")
        assert not re.search(r"\{\{[<%]|<!--more-->", HUGO_PARAMETER.sub("x", page))
        body = HUGO_PARAMETER.sub(lambda found: fields[found[1]], body)
    else:
        assert not re.search('[<>"]', fields.get("title", ""))
    if format in ("jekyll", "mkdocs"):
        assert not re.search(r"\{[{%]", page)

    read = BeautifulSoup(PARSER.render(body.replace(" {#q-e1}\n", "\n")), "lxml")
    expected = {"h2": text, "mark, strong": key, "li": text, "pre": listing, "blockquote": text}
    for place, words in expected.items():
        assert squeezed(read.select_one(place).text) == squeezed(words)
    assert not read.select("script, img, em, table, .math")
    assert [link["href"][:21] for link in read("a")] == [faq.url, faq.url, "#"]


@pytest.mark.parametrize("format", DIALECTS)
def test_the_index_comes_last_and_no_page_is_read_back(format):
    faqs = [bread(), bread("https://example.org/rye/", "Rye"), Faq("empty.md", "Empty", ())]
    files = pages(format, *faqs)
    index = shared_files(Publishing(formats=(format,)))[-1]
    assert list(files) == [*(page_path(faq.url, format) for faq in faqs[:2]), index]
    assert files == pages(format, *reversed(faqs))
    assert list(pages(format)) == [index]
    for path, page in files.items():
        with pytest.raises(NotAnArticle, match="written by AutoFAQ"):
            extract_markdown(page, path)


def test_sections_group_the_questions_and_an_editor_is_not_quoted():
    first, second = bread().entries
    entries = replace(first, part="Water", position=5), replace(second, quoted=False)
    page, _ = pages("mkdocs", replace(bread(), entries=entries), order="section").values()
    assert re.findall("(?m)^#+ .*", page) == [
        *("# Bread: FAQ", "## How do I scale a recipe?", "## Water", "### What is hydration?")
    ]
    assert "Answered by an editor. See also: [Bread](https://example.org/bread/)\n" in page


def test_a_template_can_be_replaced(tmp_path):
    template = tmp_path / "generator-page.md"
    template.write_text("Read {{ faq.title | label }}.")
    page, _ = pages("jekyll", bread(title="*Rye*"), templates=tmp_path).values()
    assert parts(page)[1] == "\nRead &#42;Rye&#42;."
    template.write_text("\n{{ fac }}")
    with pytest.raises(UsageError, match=r"generator-page\.md, line 2"):
        pages("jekyll", bread(), templates=tmp_path)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"x^2 \le \frac{a+b}{2}", "x² ≤ (a + b)/2"),
        (r"\forall x (Fx \to Gx)", "∀x(Fx → Gx)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"{2^n}^2", "(2ⁿ)²"),
        (r"x_{n+1} = e^{i\pi}", "xₙ₊₁ = e^(iπ)"),
        (r"\sqrt{x} \in \mathbb{R}", "√(x) ∈ ℝ"),
        (r"-1 \cdot f(-x)", "−1 · f(−x)"),
        (r"\binom{n}{k}", None),
        (r"\begin{matrix} a \\ b \end{matrix}", None),
        (r"\mine{x}", None),
    ],
)
def test_a_formula_as_text_says_the_same_or_nothing(tex, text):
    assert linear(tex) == text
