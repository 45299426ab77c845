"""The site in real Chromium, beneath a subpath of `autofaq serve` and from disk."""

import signal
import subprocess
from dataclasses import replace

import pytest
import urllib3
from playwright.sync_api import expect

from autofaq.faq import Piece
from autofaq.names import page_name
from autofaq.render import search
from autofaq.render.layout import passage_url
from autofaq_crawler.article import Block
from autofaq_crawler.markup import code, math
from tests.browser import browser, serious_findings  # noqa: F401
from tests.faqs import COMMAND, bread, rendered, run, sentence, topic
from tests.servers import serve
from tests.test_render_site import SITE

TRAP = "Is <img src=x onerror=alert(1)> </script> {{ safe }}?"
ODD = topic(
    "odd",
    "Odds and ends",
    ("Who was Gödel?", "A logician with theories of dying stars."),
    (TRAP, "It is <b>harmless</b> text."),
    (f"What does {code('get_or_create')} do?", "It calls the constructor."),
    ("How long is a sum?", f"It is {math('+'.join('x' * 40))} long."),
    *((f"Is loaf {n} baked?", f"Batch {n} is ready.") for n in range(20)),
)
FAQS = [bread(), ODD, *SITE]
BREAD = f"{page_name(bread().url)}.html"


def write(folder, faqs, **publishing):
    for path, text in rendered(faqs, **publishing).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("site"), [bread(title="Bread" * 30)])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_SHARD_BYTES", 100)  # As many levels of shards as a large site has.
        write(root / "help", FAQS)
    return root


@pytest.fixture(scope="module")
def url(folder):
    command = [*COMMAND, "serve", "--out", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        yield server.stdout.readline().split()[2]
        server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.fixture
def visit(browser, url):  # noqa: F811
    """Opens a page, which must raise no error and ask nothing of another host."""
    problems = []

    def visit(path, **options):
        tab = browser.new_page(**options)
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("request", lambda r: r.url.startswith((url, "file:")) or problems.append(r.url))
        tab.goto(path if ":" in path else url + path)
        return tab

    yield visit
    for context in browser.contexts:
        context.close()
    assert not problems


def found(tab, query):
    tab.fill("#search", "")
    tab.fill("#search", query)
    tab.wait_for_selector(".found")
    return tab.locator(".found strong").all_inner_texts()


def test_search_finds_entries(visit):
    tab = visit("help/")
    for query, first in {
        "hydration": "What is hydration?",
        "hydr": "What is hydration?",
        "GODEL": "Who was Gödel?",
        "gödel's theory ": "Who was Gödel?",
        "scaling recipes ": "How do I scale a recipe?",
        "pentosan": "Why is rye sticky?",
        "how is the oven fed": "How is a wood oven fed?",
        "knives": "Which blade cuts best?",
        "get_or_create()": "What does get_or_create do?",
        "constructor": "What does get_or_create do?",
        "who was": "Who was Gödel?",
        "<img src=x": TRAP,
    }.items():
        assert found(tab, query)[:1] == [first], query
    assert tab.locator(".found p").last.inner_text() == "It is <b>harmless</b> text."
    assert len(found(tab, "starter fridge")) == 1
    assert tab.locator(".found strong mark").all_inner_texts() == ["starter", "fridge"]
    assert found(tab, "steam zebra") == ["Why add steam?"]
    expect(tab.get_by_role("status")).to_contain_text("No answer has all of these words")
    for query in ("zebra", "???", "日本"):
        assert found(tab, query) == []
        expect(tab.get_by_role("status")).to_contain_text("No answers found")


def test_search_by_keyboard(visit):
    tab = visit(f"help/{BREAD}")
    tab.keyboard.type("/batch")
    expect(tab.get_by_role("status")).to_have_text("20 answers")
    for key in ["ArrowDown"] * 9 + ["Enter"]:
        tab.keyboard.press(key)
    expect(tab.locator(".found a")).to_have_count(16)
    expect(tab.locator(".found a").nth(8)).to_be_focused()
    tab.keyboard.press("Escape")
    expect(tab.locator(".found")).to_be_hidden()
    tab.keyboard.press("Control+a")
    tab.keyboard.type("steam\n")
    expect(tab.locator(":target h2")).to_have_text("Why add steam?")


def test_search_works_from_disk_and_outlives_a_rebuild(visit, tmp_path):
    tab = visit((write(tmp_path, SITE) / "index.html").as_uri())
    assert found(tab, "zebra") == []
    for file in (tmp_path / "search").iterdir():
        file.unlink()
    assert found(tab, "steam") == []
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    write(tmp_path, [ODD, *SITE])
    assert found(tab, "steam") == ["Why add steam?"]


def test_a_copied_link_lands_on_its_question(visit, url):
    tab = visit(
        f"help/{page_name(ODD.url)}.html", permissions=["clipboard-read", "clipboard-write"]
    )
    tab.get_by_text("Copy link").nth(13).click()
    expect(tab.get_by_text("Copied")).to_be_visible()
    tab = visit(tab.evaluate("navigator.clipboard.readText()"))
    expect(tab.locator(":target h2")).to_have_text("Is loaf 9 baked?")
    expect(tab.locator(":target")).to_be_in_viewport()
    expect(tab.locator("[aria-current]")).to_have_text("Is loaf 9 baked?")


def test_it_reads_without_javascript_on_a_phone(visit):
    phone = {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}
    tab = visit("", java_script_enabled=False, **phone)
    expect(tab.locator(".search")).to_be_hidden()
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
    tab.get_by_text("How do I scale a recipe?").click()
    expect(tab.locator(":target h2")).to_have_text("How do I scale a recipe?")
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
    above, below = (part.bounding_box()["y"] for part in tab.locator("mfrac > *").all())
    assert above < below
    expect(tab.locator("body")).to_have_css("background-color", "rgb(16, 20, 26)")
    tab.emulate_media(media="print")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(tab.locator(".contents")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious(visit, url, scheme, width):
    tab = visit("help/", color_scheme=scheme, viewport={"width": width, "height": 800})
    assert serious_findings(tab) == []
    for page in (BREAD, f"{page_name(ODD.url)}.html"):
        tab.goto(f"{url}help/{page}")
        assert serious_findings(tab) == []
    tab.goto(f"{url}help/{page_name(SITE[0].url)}.html")
    assert found(tab, "batch")
    assert serious_findings(tab) == []


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        (
            "However, well-fed yeast &amp; salt,\n in time, agree.",
            "Well-fed yeast & salt, in time, agree.",
        ),
        (
            "He boiled the broth in a swan-necked flask.",
            "[Pasteur] boiled the broth in a swan-necked flask.",
        ),
        (
            "If <i>h</i><sub>2</sub> is high the dough will spread.",
            f"If {math('h_2')} is high the dough will spread.",
        ),
        (
            "Call <code>rise()</code> once a day.<sup>[3]</sup>",
            f"Call {code('rise()')} once a day.",
        ),
        (
            "Calvel (1990) argues that a rest helps, since the flour then takes up water.",
            "Calvel argues that a rest helps, since the flour then takes up water.",
        ),
    ],
)
def test_a_source_link_lands_on_the_passage(browser, source, answer):  # noqa: F811
    filler = "<p>Other words fill the page.</p>" * 80
    page = f"<h2 id=water>Water</h2>{filler}<p id=passage>{source}</p><pre>x = 1</pre>{filler}"
    entry = replace(bread().entries[0], answer=(sentence(answer), Piece(Block("code", "x = 1"))))
    with serve({"/": page}) as site, browser.new_page() as tab:
        tab.goto(passage_url(f"{site.url}/", entry))
        expect(tab.locator("#passage")).to_be_in_viewport()


def test_serve_gives_only_the_site(url, tmp_path):
    assert url.startswith("http://127.0.0.1:")
    assert urllib3.request("GET", f"{url}missing.html").status == 404
    result = run("serve", cwd=tmp_path)
    assert result.returncode == 1
    assert "holds no site; run autofaq build" in result.stderr
