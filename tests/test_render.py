import json
import re
import shutil

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.render.mathml import mathml
from autofaq.render.site import render_site
from autofaq_crawler.errors import NotAnArticle
from autofaq_crawler.extract import extract_html
from autofaq_crawler.markdown import extract_markdown
from tests.faqs import bread
from tests.servers import Reply, serve

NAME = page_name("https://example.org/bread/")
MARKDOWN = r"""<!-- generator: AutoFAQ -->

# Bread: FAQ

<a id="q-a1"></a>

## What is hydration?

**Hydration is the ratio of water to flour.** It is written $h$ and found like this:

$$h = \frac{w}{f} \times 100$$

Source: [Water](https://example.org/bread/#water)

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

Source: [Bread](https://example.org/bread/)

---

The questions are machine-written, by AutoFAQ, and may be mistaken. """


def test_markdown_page():
    credit = "The answers are excerpts from [Bread](https://example.org/bread/) (example.org).\n"
    assert render_site([bread()])[f"{NAME}.md"] == MARKDOWN + credit


def test_html_page():
    page = BeautifulSoup(render_site([bread()])[f"{NAME}.html"], "lxml")
    first, second = page.select("article")
    assert (first["id"], first.h2.text) == ("q-a1", "What is hydration?")
    assert first.mark.text == "Hydration is the ratio of water to flour."
    assert first.p.text.endswith("flour. It is written h and found like this:")
    assert first.select_one("math[display=block] mfrac").text == "wf"
    assert first.select_one(".source a")["href"] == "https://example.org/bread/#water"
    assert second.pre.text == "if grams < 900:\n    scale(loaf, grams)"
    assert [item.text for item in second.ol] == ["Weigh the flour.", "Add $2 of yeast."]
    assert second.blockquote.text == "Never guess."
    assert "machine-written" in page.footer.text


def test_jsonl():
    assert json.loads(render_site([bread()])["faq.jsonl"].splitlines()[0]) == {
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
    }


def test_order_of_articles_does_not_matter_and_ids_are_unique():
    faqs = [bread(), bread("https://example.org/rye/", "Rye")]
    files = render_site(faqs)
    assert files == render_site(faqs[::-1])
    assert len({json.loads(line)["id"] for line in files["faq.jsonl"].splitlines()}) == 4


def test_an_article_without_entries_has_no_page():
    files = render_site([Faq("https://example.org/", "Empty", (), "too short")])
    assert sorted(files) == ["faq.css", "faq.jsonl", "index.html"]
    assert "There are no questions yet." in files["index.html"]


def test_local_files_are_credited_without_links():
    files, name = render_site([bread("my%20notes/bread.md")]), page_name("my%20notes/bread.md")
    page = BeautifulSoup(files[f"{name}.html"], "lxml")
    assert {link["href"] for link in page("a")} == {"index.html", "#q-a1", "#q-b2"}
    assert "](" not in files[f"{name}.md"]
    assert files[f"{name}.md"].endswith("excerpts from Bread (my notes/bread.md).\n")


def test_our_pages_are_never_read_back():
    files = render_site([bread()])
    for name in ("index.html", f"{NAME}.html", f"{NAME}.md"):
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
    paths = ["", "index.html", "index", "a", "A", "a/", "a.html", "a?b", "a/b", "a-b", "../../a"]
    paths += ["%2e%2e%2fa", "con", "日本", "%00", "x" * 999, "y" + "x" * 999]
    names = {page_name(f"https://example.org/{path}") for path in paths}
    assert len(names) == len(paths)
    assert all(re.fullmatch("[a-z0-9][a-z0-9-]{13,72}", name) for name in names)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_in_a_browser_on_a_phone():
    files = render_site([bread(title="Bread" * 30)])
    routes = {f"/help/{name}": text for name, text in files.items()}
    routes["/help/faq.css"] = Reply(files["faq.css"], headers={"Content-Type": "text/css"})
    with serve(routes) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="dark")
        requests = []
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(f"{site.url}/help/index.html")
        tab.get_by_text("How do I scale a recipe?").click()
        tab.wait_for_url("**#q-b2")
        assert tab.locator(":target h2").inner_text() == "How do I scale a recipe?"
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 21, 27)"
        above, below = (part.bounding_box()["y"] for part in tab.locator("mfrac > *").all())
        assert above < below
        assert all(url.startswith(f"{site.url}/help/") for url in requests)
