"""What a site's owner sees of a crawl."""

import time
from email.utils import formatdate
from importlib.metadata import version
from itertools import pairwise

import pytest

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import crawl
from autofaq_crawler.errors import Unread
from autofaq_crawler.politeness import Pace, retry_after
from tests.servers import Reply, Route, page, redirect, serve


def test_robots_rules_for_us_apply_to_links_and_redirects() -> None:
    rules = "\ufeffUser-agent: autofaq\nDisallow: /*-draft$\n\nUser-agent: *\nDisallow: /\n"
    routes: dict[str, Route] = {
        "/robots.txt": redirect("/rules.txt"),
        "/rules.txt": Reply(rules, headers={"Content-Type": "text/plain"}),
        "/": Reply(page("Home", "a-draft", "b"), headers={"Set-Cookie": "visitor=1"}),
        "/b": redirect("/b-draft"),
    }
    with serve(routes) as site:
        _, *rest = crawl(site.url)
    reason = "the site's robots.txt forbids reading it"
    assert rest == [Unread(site.url + path, reason, failed=False) for path in ("/a-draft", "/b")]
    assert site.paths == list(routes)
    assert {(sent["User-Agent"], sent["Cookie"]) for sent in site.headers} == {
        (f"AutoFAQ/{version('autofaq')} (FAQ generator)", None)
    }


def test_crawl_delay_and_retry_after_are_waited_out() -> None:
    arrivals = []
    replies: list[str | Reply] = [
        "User-agent: *\nCrawl-delay: 0.3",
        Reply(status=429, headers={"Retry-After": "1"}),
        page("Home", "a"),
        page("A"),
    ]

    def answer(_: str) -> str | Reply:
        arrivals.append(time.monotonic())
        return replies.pop(0)

    with serve({"*": answer}) as site:
        assert [type(result) for result in crawl(site.url)] == [Article, Article]
    first, second, third = (b - a for a, b in pairwise(arrivals))
    assert first >= 0.29 and second >= 0.99 and third >= 0.29


def test_pauses_have_a_default_and_a_cap(monkeypatch: pytest.MonkeyPatch) -> None:
    def pause(url: str, crawl_delay: float = 0, asked: float = 0) -> float:
        pace = Pace(url)
        pace.slow_to(crawl_delay)
        pace.rest(asked)
        return pace.remaining()

    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    assert pause("https://example.org/") == pause("https://example.org/", crawl_delay=0.1) == 1
    assert pause("http://localhost/") == pause("http://127.0.0.1/") == pause("http://[::1]/") == 0
    assert pause("http://localhost/", crawl_delay=1e9) == pause("http://a.test/", asked=1e9) == 60


def test_retry_after_is_seconds_or_a_date(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(time, "time", lambda: 1e9)
    headers = ["7", formatdate(1e9 + 9, usegmt=True), formatdate(0, usegmt=True), "soon", ""]
    assert [retry_after(header) for header in headers] == [7, 9, 0, 0, 0]
