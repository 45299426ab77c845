"""Sitemaps, patterns and canonical URLs."""

import gzip
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.errors import SourceError
from autofaq_crawler.globs import Globs
from autofaq_crawler.scope import Scope
from autofaq_crawler.sitemaps import entries
from tests.crawling import Nights
from tests.servers import Reply, page, redirect, serve


def sitemap(*urls, root="urlset", item="url"):
    items = "".join(f"<{item}><loc>\n {escape(url)}\n</loc></{item}>" for url in urls)
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'\ufeff\r\n<?xml version="1.0"?><{root} xmlns="{namespace}">{items}</{root}>'


def test_sitemaps_from_robots_txt_through_an_index():
    with serve({"*": page}) as other, serve({"*": page}) as site:
        maps = ("pages.xml.gz", "/index.xml", "/list.txt", other.url + "/map.xml", "/away.xml")
        urls = (f"{site.url}/in/a?x=1&y=2", f"{site.url}/out", f"{other.url}/in/b", "file:///in/c")
        site.routes |= {
            "/robots.txt": f"Sitemap: {other.url}/map.xml\nSitemap: {site.url}/index.xml",
            "/index.xml": sitemap(*maps, root="sitemapindex", item="sitemap"),
            "/pages.xml.gz": Reply(gzip.compress(sitemap(*urls).encode())),
            "/list.txt": f"{site.url}/in/d\r\n",
            "/away.xml": redirect(f"{other.url}/map.xml"),
        }
        night = Nights(site, "/in/")
        assert list(night()) == ["/in/", "/in/a?x=1&y=2", "/in/d"] and night.end.complete
    assert other.paths == []


def test_a_sitemap_that_fails_loses_no_page():
    with serve({"/": page("Home", "a"), "/sitemap.xml": sitemap("/b"), "*": page}) as site:
        night = Nights(site)
        assert list(night()) == ["/", "/a", "/b"]
        for reply in (Reply(status=503), Reply(status=403), sitemap("/b")[:-25]):
            site.routes["/sitemap.xml"] = reply
            assert night()["/b"] == "unchanged" and not night.end.complete


def test_a_sitemap_may_be_the_start():
    with serve({"/d/map.xml": sitemap("a", "/b"), "/d/a": page("A")}) as site:
        assert Nights(site, "/d/map.xml")() == {"/d/a": "A"}
        with pytest.raises(SourceError, match=r"no\.xml: the server answered 404"):
            Nights(site, "/no.xml")()


def test_a_sitemap_gives_pages_and_not_pictures_or_files(tmp_path):
    (tmp_path / "secret").write_text("secret")
    xml = (
        f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
        '<urlset xmlns:i="i"><url><i:image><i:loc>/p.png</i:loc></i:image>'
        "<loc><![CDATA[/a?b&c]]></loc></url><url><loc>&e;</loc></url></urlset>"
    )
    assert list(entries(xml.encode(), "http://a.test/")) == [("http://a.test/a?b&c", False)]


def test_a_sitemap_that_inflates_is_refused():
    with pytest.raises(SourceError, match="larger than 50 MB"):
        list(entries(gzip.compress(b" " * 10**6) * 1000, "http://a.test/"))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text("aé&<>'\"%=", min_size=1).map("http://a.test/{}".format)))
def test_a_sitemap_gives_back_its_urls(urls):
    assert [url for url, _ in entries(sitemap(*urls).encode(), "http://a.test/")] == urls


@pytest.mark.parametrize(
    ("glob", "matches", "others"),
    [
        ("/blog/*", "/blog /blog/ /blog/a/b.html", "/blogs /docs/blog/a"),
        ("/blog", "/blog/index.html /blog/a?x=1", "/blogs"),
        ("drafts/", "/drafts/ /a/drafts/b", "/a/redrafts/b /drafts.html"),
        ("*.html", "/a/b.html /a/index.html", "/a/"),
        ("/a/**/b.html", "/a/b.html /a/x/y/b.html", "/a/xb.html"),
        ("*[?]print=*", "/a?print=1 /a/?print=1", "/a"),
        (" https://a.test/caf%C3%A9 ", "/caf%C3%A9/x /x/%2e%2e/caf%C3%A9", "/x/caf%C3%A9"),
    ],
)
def test_patterns(glob, matches, others):
    scope = Scope("https://a.test/", "https://a.test/", exclude=Globs([glob]))
    paths = f"{matches} {others}".split()
    assert [path for path in paths if f"https://a.test{path}" not in scope] == matches.split()


def test_include_narrows_and_widens_and_exclude_wins():
    home = page("Home", "hub", "/blog/post", "/blog/draft", "/shop/x.html")
    with serve({"/docs/": home, "/docs/hub": page("Hub", "a.html"), "*": page}) as site:
        night = Nights(site, "/docs/")
        assert list(night()) == ["/docs/", "/docs/hub", "/docs/a.html"]
        found = night(include=["/blog/*", "*.html"], exclude=["draft"])
        assert [path for path in found if "skipped" not in found[path]] == [
            "/blog/post",
            "/docs/a.html",
        ]
        assert not {"/blog/draft", "/shop/x.html"} & set(site.paths)
        found = night(exclude=["*.html"], max_pages=2)
        assert found["/docs/hub"] == "Hub" and found["/docs/a.html"].startswith("skipped")


def test_a_page_gives_way_to_its_canonical_url_if_that_is_an_article():
    def naming(url, title):
        return page(title, head=f'<link rel="canonical" href="{url}">')

    routes = {
        "/print": naming("/a", "A, to print"),
        "/a": naming("/a", "A"),
        "/header": Reply(page("By header"), headers={"Link": '</a>; rel="canonical"'}),
        "/dead": naming("/missing", "Dead"),
        "/theme": naming("/", "Theme"),
        "/mirror": naming("file:///a", "Mirror"),
        "/x": naming("/y", "X"),
        "/y": naming("/x", "Y"),
    }
    with serve({"/": page("Home", *routes), **routes}) as site:
        night = Nights(site)
        first, second = night(), night()
    articles = ["/", "/a", "/dead", "/theme", "/mirror", "/x"]
    assert [path for path in first if ":" not in first[path]] == articles
    assert first["/print"] == first["/header"] == "skipped: its canonical URL is /a"
    assert second == first | dict.fromkeys(articles, "unchanged")
