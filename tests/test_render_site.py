"""The site as a whole: the order of its files, its related questions and its top questions."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq.names import page_name
from autofaq.publishing import Publishing
from autofaq.render.site import render_site
from tests.faqs import SAMPLE_SITE, rendered, topic

SITE = [
    topic(
        "starter",
        "Sourdough starter",
        ("How often is a starter fed?", "A starter is fed with flour daily."),
        ("What is hooch?", "Hooch is the liquid on a hungry starter."),
    ),
    topic(
        "holidays",
        "Holidays",
        ("Must a starter be fed in the fridge?", "A chilled sourdough starter is fed weekly."),
        ("What's hooch?", "Hooch is a grey liquid on the starter."),
    ),
    topic(
        "rye",
        "Rye",
        ("Is a rye starter fed more often?", "A rye sourdough starter is fed twice daily."),
        ("Why is rye sticky?", "Its pentosans hold water."),
    ),
    topic(
        "ovens",
        "Ovens",
        ("How is a wood oven fed?", "Split logs go at the back, on embers."),
        ("Why add steam?", "Steam keeps the crust soft while the loaf springs."),
    ),
    topic("knives", "Knives", ("Which blade cuts best?", "A serrated blade saws cleanly.")),
]
SITE += [topic(f"n{n}", f"Note{n}", (f"Why item{n}?", f"For reason{n}.")) for n in range(3)]


def links(path: str, text: str) -> set[str]:
    if path.startswith("search/"):
        value = json.loads(text.partition("=")[2].rstrip(";\n"))
        if path == "search/index.js":
            return {f"search/{n}.js" for n in [*value["articles"], *dict(value["shards"]).values()]}
        return {value[0]} if isinstance(value[0], str) else set()
    found = re.findall(r'(?:href="|src="|\]\(|<loc>)(?:https://faq.example/)?([^"#)<]+)', text)
    own = {link for link in found if ":" not in link and not path.endswith(".js")}
    return own | ({"search/index.js"} if 'id="search"' in text else set())


sites = st.lists(st.sampled_from(SITE[:5]), unique=True)
formats = st.lists(st.sampled_from(["html", "markdown", "fragment"]), min_size=1, unique=True)


@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(st.lists(st.tuples(sites, formats, st.integers(0, 30)), max_size=2), sites, formats)
def test_no_write_breaks_a_link_even_after_killed_runs(killed, faqs, formats):
    disk: dict[str, str] = {}
    for some, chosen, writes in [*killed, (faqs, formats, None)]:
        choices = {"formats": tuple(chosen), "site_url": "https://faq.example/"}
        files = list(render_site(some, Publishing(**choices), set(disk)))
        for path, data in files[:writes]:
            disk[path] = data.decode()
            assert links(path, disk[path]) <= disk.keys(), path
    assert {path: disk[path] for path, _ in files} == rendered(faqs, **choices)


def test_only_new_pages_that_link_ahead_come_twice():
    first = [path for path, _ in render_site(SITE, Publishing())]
    assert first.count(f"{page_name(SITE[1].url)}.html") == 2
    assert first.count(f"{page_name(SITE[4].url)}.html") == 1
    again = [path for path, _ in render_site(SITE, Publishing(), set(first))]
    assert sorted(again) == sorted(set(first))


def test_another_process_gives_the_same_bytes():
    code = "from tests.test_render_site import *; print(json.dumps(rendered(SITE)))"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    output = subprocess.check_output(
        [sys.executable, "-c", code], env=environment, cwd=SAMPLE_SITE.parents[1]
    )
    assert json.loads(output) == rendered(SITE[::-1])


def shown(page: str, selector: str, faqs=SITE) -> list[str]:
    return [tag.text for tag in BeautifulSoup(rendered(faqs)[page], "lxml").select(selector)]


def test_related_questions_share_a_subject_and_repeat_nothing():
    assert set(shown(f"{page_name(SITE[0].url)}.html", ".related span")) == {
        "Must a starter be fed in the fridge?",
        "Is a rye starter fed more often?",
    }
    assert shown(f"{page_name(SITE[3].url)}.html", ".related") == []


def test_top_questions_start_with_the_most_mentioned_article_and_repeat_nothing():
    top = shown("index.html", ".top span", SITE[:5])
    assert top[0] == "How often is a starter fed?"
    assert len([question for question in top if "hooch" in question]) == 1
    assert len(set(shown("index.html", ".top small", SITE[:5])[:5])) == 5


def test_a_pinned_question_tops_the_home_page():
    pinned = replace(SITE[4], entries=(replace(SITE[4].entries[0], pinned=True),))
    assert shown("index.html", ".top span", [*SITE[:4], pinned])[0] == "Which blade cuts best?"


def test_entries_without_words_are_published():
    assert shown("index.html", ".top span", [topic("a", "?", ("?", "!"))]) == ["?"]
