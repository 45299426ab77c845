"""Which pages a crawl gives, and in which order."""

import gzip
import time
from collections.abc import Iterator
from itertools import repeat

from autofaq_crawler.article import Article
from autofaq_crawler.crawl import Job, crawl, run
from autofaq_crawler.frontier import Frontier
from tests.crawling import outcomes, pages
from tests.servers import Reply, Route, page, redirect, serve


def test_a_crawl_reads_each_page_beneath_the_start_once() -> None:
    routes: dict[str, Route] = {
        "/docs": redirect("/docs/"),
        "/docs/": page("Docs", "a/", "a/index.html", "a/#top", "old", "/docs2", "/", "é", "copy"),
        "/docs/a/": page("A", "../index.html", "deep", "mailto:a@example.org", "http://["),
        "/docs/old": redirect("a/"),
        "/docs/%C3%A9": page("Accent"),
        "/docs/copy": page("Accent", "another-menu/../a/"),
        "/docs/a/deep": page("Deep", "last", head='<base href="/docs/based/">'),
        "/docs/based/last": '<meta http-equiv="refresh" content="0; url=../moved">',
        "/docs/moved": page("Moved", head='<meta http-equiv="refresh" content="5">'),
    }
    with serve(routes) as site:
        assert outcomes(site, crawl(f"{site.url}/docs")) == [
            ("/docs/", "Docs"),
            ("/docs/a/", "A"),
            ("/docs/%C3%A9", "Accent"),
            ("/docs/copy", "skipped: it has the same text as /docs/%C3%A9"),
            ("/docs/a/deep", "Deep"),
            ("/docs/moved", "Moved"),
        ]
    assert site.paths == ["/robots.txt", *routes, "/sitemap.xml", "/docs/sitemap.xml"]


def test_a_start_that_redirects_brings_its_target_into_scope() -> None:
    routes: dict[str, Route] = {
        "/wiki/Kant": redirect("/wiki/Immanuel", 302),
        "/wiki/Immanuel": page("Kant", "Hume", "Immanuel/Works"),
        "/wiki/Immanuel/Works": page("Works"),
    }
    with serve(routes) as site:
        found = outcomes(site, crawl(f"{site.url}/wiki/Kant"))
    assert found == [("/wiki/Immanuel", "Kant"), ("/wiki/Immanuel/Works", "Works")]


def test_max_pages_counts_articles_breadth_first_whatever_the_timing() -> None:
    def slow(_: str) -> str:
        time.sleep(0.3)
        return page("Twin", "deep")

    index = '<nav><a href="a">a</a><a href="b">b</a><a href="c">c</a><a href="d">d</a></nav>'
    with serve({"/": index, "/a": slow, "/b": page("Twin"), "*": page}) as site:
        results = pages(crawl(site.url, max_pages=2))
    assert [r.url for r in results if isinstance(r, Article)] == [f"{site.url}/a", f"{site.url}/c"]
    assert site.paths == ["/robots.txt", "/", "/a", "/b", "/c"]


def test_one_page_with_a_selector_in_the_charset_of_its_header() -> None:
    html = page("Кант", "other").replace("</article>", "</article><p>Left out.</p>")
    reply = Reply(html.encode("koi8-r"), headers={"Content-Type": "text/html; charset=koi8-r"})
    with serve({"/": reply}) as site:
        [article] = pages(crawl(site.url, follow=False, selector="article"))
    assert isinstance(article, Article)
    assert article.title == "Кант" and "Left out" not in article.plain()


def test_noindex_and_nofollow_are_honoured() -> None:
    def tagged(title: str, tag: str) -> Reply:
        return Reply(page(title, f"from-{title}"), headers={"X-Robots-Tag": tag})

    home = page("Home", *"abcde").replace("<nav>", '<nav><a rel="ugc nofollow" href="x">x</a>')
    routes: dict[str, Route] = {
        "/": home,
        "/a": page("a", "from-a", head='<meta name="ROBOTS" content="NOINDEX">'),
        "/b": page("b", "from-b", head='<meta name="autofaq" content="index, nofollow">'),
        "/c": tagged("c", "max-snippet: 20, none"),
        "/d": tagged("d", "otherbot: noindex, nofollow"),
        "/e": tagged("e", "max-image-preview: none, AutoFAQ: nofollow"),
        "*": page,
    }
    with serve(routes) as site:
        found = dict(outcomes(site, crawl(site.url)))
    assert list(found) == ["/", "/a", "/b", "/c", "/d", "/e", "/from-a", "/from-d"]
    assert [path for path in found if found[path].startswith("gone")] == ["/a", "/c"]


def test_no_request_leaves_the_site_or_the_scope() -> None:
    with serve({"*": page}) as other, serve({}) as site:
        site.routes = {
            "/robots.txt": redirect(f"{other.url}/robots.txt"),
            "/in/": page("In", other.url + "/in/", "away", "refresh", "up", "file"),
            "/in/away": redirect(f"{other.url}/in/"),
            "/in/refresh": f'<meta http-equiv="refresh" content="0;url={other.url}/in/">',
            "/in/up": redirect("/out"),
            "/in/file": redirect("file:///no-such-file"),
        }
        found = dict(outcomes(site, crawl(f"{site.url}/in/")))
    assert other.paths == [] and site.paths == [*site.routes, "/sitemap.xml", "/in/sitemap.xml"]
    assert found["/in/away"] == f"skipped: it redirects to {other.url}/in/, which is off the site"
    assert found["/in/refresh"] == found["/in/away"]
    assert found["/in/up"] == "skipped: it redirects to /out, which is outside the crawl"
    assert "not an http or https URL" in found["/in/file"]


def test_bad_pages_are_reported_and_the_crawl_goes_on() -> None:
    def trickle() -> Iterator[bytes]:
        while True:
            yield b"<p>"
            time.sleep(0.1)

    zipped = {"Content-Encoding": "gzip"}
    routes: dict[str, Route] = {
        "/gone": Reply(status=410),
        "/broken": Reply(status=500),
        "/loop": redirect("/loop"),
        "/film": Reply(repeat(b"0" * 65536), headers={"Content-Type": "video/mp4", **zipped}),
        "/endless": Reply(repeat(b" " * 65536)),
        "/inflates": Reply(gzip.compress(b" " * 11_000_000), headers=zipped),
        "/garbled": Reply("not gzip", headers=zipped),
        "/cut": Reply([b"<p>"], headers={"Content-Length": "999"}),
        "/slow": Reply(trickle()),
        "/good": Reply(gzip.compress(page("Good").encode()), headers=zipped),
    }
    with serve({"/": page("Home", *routes), **routes}) as site:
        assert dict(outcomes(site, run(Job(f"{site.url}/", timeout=3)))) == {
            "/": "Home",
            "/gone": "gone: the server answered 410 Gone",
            "/broken": "failed: the server answered 500 Internal Server Error",
            "/loop": "failed: it redirects in a loop or more than 10 times",
            "/film": "skipped: it is not HTML but video/mp4",
            "/endless": "failed: the page is larger than 10 MB",
            "/inflates": "failed: the page is larger than 10 MB",
            "/garbled": "failed: the page's compression is broken",
            "/cut": "failed: the server's answer was cut off or malformed",
            "/slow": "failed: the download took longer than 3 seconds",
            "/good": "Good",
        }
    assert [site.paths.count(path) for path in ("/gone", "/broken", "/cut")] == [1, 3, 3]


def test_a_server_that_answers_everything_alike_is_not_crawled_for_ever() -> None:
    with serve({"*": page("Same", "a/", "b/", "c/")}) as site:
        results = pages(crawl(site.url))
    assert [isinstance(result, Article) for result in results] == [True] + [False] * 30


def test_an_endless_chain_is_cut_and_reported() -> None:
    def step(path: str) -> str:
        return f'<a href="/{len(site.paths)}">next</a>'

    with serve({"*": step}) as site:
        *read, (_, last) = outcomes(site, crawl(site.url))
    assert len(read) == 101
    assert last.endswith("it is more than 100 links from the start")


def test_calendars_and_queries_are_bounded_and_numbered_pages_are_not() -> None:
    def queued_and_reported(pattern: str) -> tuple[int, int]:
        frontier = Frontier()
        urls = ("https://example.org" + pattern.format(n) for n in range(2000, 2500))
        reported = [unread for url in urls if (unread := frontier.add(url, 1))]
        return len(frontier.queue), len(reported)

    assert queued_and_reported("/search?page={}") == (200, 1)
    assert queued_and_reported("/events/{}/01/") == (200, 1)
    assert queued_and_reported("/day-{}-01-31.html") == (200, 1)
    assert queued_and_reported("/a/b/a/b/a/b/a/{}") == (0, 1)
    assert queued_and_reported("/" + "long" * 500 + "{}") == (0, 1)
    assert queued_and_reported("/pep-{}/") == (500, 0)
    assert queued_and_reported("/blog/{}/01/31/a-post/") == (500, 0)
