"""What a site's owner sees of a crawl."""

import time
from email.utils import formatdate
from importlib.metadata import version
from itertools import pairwise

import pytest

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import crawl
from autofaq_crawler.errors import SourceError, Unread
from autofaq_crawler.headers import PrivateHeaders
from autofaq_crawler.politeness import Pace, retry_after
from tests.crawling import Nights, pages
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
        _, *rest = pages(crawl(site.url))
    reason = "the site's robots.txt forbids reading it"
    assert rest == [Unread(site.url + path, reason, "skipped") for path in ("/a-draft", "/b")]
    assert site.paths == [*routes, "/sitemap.xml"]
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
        Reply(status=404),
    ]

    def answer(_: str) -> str | Reply:
        arrivals.append(time.monotonic())
        return replies.pop(0)

    with serve({"*": answer}) as site:
        assert [type(result) for result in pages(crawl(site.url))] == [Article, Article]
    first, second, third, _ = (b - a for a, b in pairwise(arrivals))
    assert first >= 0.29 and second >= 0.99 and third >= 0.29


def test_pauses_have_a_default(monkeypatch: pytest.MonkeyPatch) -> None:
    def pause(url: str, crawl_delay: float = 0, asked: float = 0) -> float:
        pace = Pace(url)
        pace.slow_to(crawl_delay)
        pace.rest(asked)
        return pace.remaining()

    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    assert pause("https://example.org/") == pause("https://example.org/", crawl_delay=0.1) == 1
    assert pause("http://localhost/") == pause("http://127.0.0.1/") == pause("http://[::1]/") == 0
    assert pause("http://localhost/", crawl_delay=90) == pause("http://a.test/", asked=90) == 90


def test_retry_after_is_seconds_or_a_date(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(time, "time", lambda: 1e9)
    headers = ["7", formatdate(1e9 + 9, usegmt=True), formatdate(0, usegmt=True), "soon", ""]
    headers.append("Mon, 01 Jan 99999 00:00:00 GMT")
    assert [retry_after(header) for header in headers] == [7, 9, 0, 0, 0, 0]


def test_a_site_that_asks_for_a_long_wait_or_is_down_is_left_alone() -> None:
    later = Reply(status=429, headers={"Retry-After": "3600"})
    with serve(
        {"/": page("Home", *"abcde"), "/b": page("B"), "/robots.txt": "", "*": later}
    ) as site:
        night = Nights(site)
        assert list(night()) == ["/", "/a", "/b", "/c", "/d"]
        assert site.paths == ["/robots.txt", "/", "/a", "/b", "/c", "/d"]
        assert night.end.reason == "the site asks for a wait of more than 120 seconds"
        site.routes |= {"/": page("Home", *map(str, range(99))), "*": Reply(status=503)}
        assert len(night()) == 26 and not night.end.complete


def test_private_headers_go_to_their_site_alone(monkeypatch: pytest.MonkeyPatch) -> None:
    with serve({"*": page}) as other, serve({"/away": redirect(other.url)}) as site:
        site.routes["/"] = page("Home", "away", other.url)
        lines = (
            f"\ufeff{site.url} Authorization: Bearer s3cret \r\n\n {site.url}/ Cookie:a=s3cret\n"
        )
        monkeypatch.setenv("AUTOFAQ_HEADERS", lines)
        night = Nights(site)
        assert "s3cret" not in str(night())
        assert other.paths == []
        Nights(other)()
    sent = {(headers["Authorization"], headers["Cookie"]) for headers in site.headers}
    assert sent == {("Bearer s3cret", "a=s3cret")}
    assert other.headers and not any("s3cret" in str(headers) for headers in other.headers)


def test_private_headers_for_https_are_not_sent_by_http(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("AUTOFAQ_HEADERS", "https://a.test X-Key: k")
    urls = ["https://www.a.test/x", "http://a.test/", "https://b.a.test/", "https://a.test:81/"]
    assert [PrivateHeaders().to(url) for url in urls] == [{"X-Key": "k"}, {}, {}, {}]


@pytest.mark.parametrize(
    "line", ["Authorization: s3cret", "s3cret A: b", "http://a.test A: s3creté"]
)
def test_a_bad_private_header_is_not_quoted(line: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("AUTOFAQ_HEADERS", line)
    with pytest.raises(SourceError, match="Line 1 of AUTOFAQ_HEADERS") as raised:
        PrivateHeaders()
    assert "s3cret" not in str(raised.value) and raised.value.__context__ is None
