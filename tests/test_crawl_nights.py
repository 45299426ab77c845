"""A second crawl does only new work, and tells what failed from what is gone."""

from email.utils import formatdate

import pytest

from autofaq_crawler.errors import SourceError
from autofaq_crawler.marks import NOTICE_TITLE
from tests.crawling import Nights
from tests.servers import Reply, page, redirect, serve

LOGIN = '<meta name="robots" content="noindex"><h1>Acme</h1><form><input type="password"></form>'


def conditional(site, html, validator, value, **headers):
    asked = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}[validator]

    def answer(_):
        same = site.headers[-1][asked] == value
        return Reply("" if same else html, 304 if same else 200, {validator: value, **headers})

    return answer


def test_pages_that_stay_the_same_are_not_read_again_and_still_lead_on():
    fresh, old = formatdate(2e9 + 1e9, usegmt=True), formatdate(1e9, usegmt=True)
    with serve({"/plain": page("Plain", "list"), "/list": "<a href=fresh>x</a>"}) as site:
        site.routes |= {
            "/": conditional(site, page("Home", "dated"), "ETag", '"1"'),
            "/dated": conditional(site, page("Dated", "plain"), "Last-Modified", old),
            "/fresh": conditional(site, page("Fresh"), "Last-Modified", fresh),
        }
        night = Nights(site)
        first = night()
        # An edit within the second that Last-Modified names.
        site.routes["/fresh"] = conditional(site, page("Edited"), "Last-Modified", fresh)
        same = dict.fromkeys(["/", "/dated", "/plain"], "unchanged")
        assert night() == first | same | {"/fresh": "Edited"} and night.end.complete
        assert site.headers[1]["If-None-Match"] == '"1"'
        assert site.headers[2]["If-Modified-Since"] == old

        site.routes["/"] = conditional(
            site, page("Home"), "ETag", '"1"', **{"X-Robots-Tag": "none"}
        )
        assert night()["/"] == "gone: the page is marked noindex"


def test_another_selector_reads_pages_again():
    with serve({"/": page("Home")}) as site:
        night = Nights(site)
        assert night() == night(selector="article") == {"/": "Home"}


def test_failed_pages_are_told_from_those_that_are_gone():
    with serve({"*": page}) as sso:
        changes = {
            "/500": (Reply(status=500), "failed"),
            "/403": (Reply(status=403), "failed"),
            "/login": (LOGIN, "failed"),
            "/works": ("<h1>Down for maintenance</h1><p>Please try again in an hour.", "failed"),
            "/soft": ("<h1>Page not found</h1><p>There is nothing at this address.", "failed"),
            "/empty": ("", "failed"),
            "/sso": (redirect(sso.url, 302), "failed"),
            "/to-door": (redirect("/door", 302), "failed"),
            "/to-home": (redirect("/", 307), "failed"),
            "/404": (Reply(status=404), "gone"),
            "/hidden": (page("Hidden", head='<meta name="robots" content="noindex">'), "gone"),
            "/moved": (redirect("/new"), "skipped"),
            "/sold": (redirect(sso.url), "skipped"),
        }
        routes = {path: page(f"Page {path}", f"{path}/child") for path in changes}
        routes |= {"/": page("Home", *changes, "door"), "/door": LOGIN, "/robots.txt": ""}
        with serve({**routes, "*": lambda path: page(f"Page {path}")}) as site:
            night = Nights(site)
            assert night()["/door"] == "skipped: the page asks for a login" and night.end.complete
            site.routes |= {path: reply for path, (reply, _) in changes.items()}
            site.routes["/404/child"] = Reply(status=410)
            for _ in range(2):
                found = {path: outcome.partition(":")[0] for path, outcome in night().items()}
                failed = [path for path, (_, kind) in changes.items() if kind == "failed"]
                assert [path for path in found if found[path] == "failed"] == failed
                assert {found[f"{path}/child"] for path in failed} == {"unchanged"}
                assert not night.end.complete
                if "/404/child" in found:  # The first time. No link leads to it any more.
                    assert {p: found[p] for p in changes} == {p: c[1] for p, c in changes.items()}
                    assert found["/404/child"] == "gone"
    assert f"{site.url}/404/child" not in night.known and sso.paths == []


def test_only_a_complete_crawl_says_that_a_page_is_out_of_reach():
    with serve({"/": page("Home", *"abc"), "*": page}) as site:
        night = Nights(site)
        night()
        site.routes["/"] = page("Home", *"ab")
        assert list(night(max_pages=2)) == ["/", "/a"] and not night.end.complete
        assert list(night()) == ["/", "/a", "/b"] and night.end.complete


def test_a_site_that_shows_one_notice_everywhere_loses_nothing():
    with serve({"/": page("Home", *"ab"), "*": page}) as site:
        night = Nights(site)
        night()
        for routes in ({"*": LOGIN}, {"/": redirect("/door", 302), "*": LOGIN}):
            site.routes = routes
            with pytest.raises(SourceError, match="asks for a login"):
                night()
        site.routes = {"*": "<h1>Hello</h1><p>The hamsters that run this site are having a nap."}
        for _ in range(2):
            found = night()
            assert found["/a"] == found["/b"] == "failed: it now has the same text as /"
            assert not night.end.complete


def test_a_duplicate_is_given_once_its_original_has_gone():
    with serve({"/": page("Home", *"ab"), "/a": page("Twin")}) as site:
        site.routes["/b"] = conditional(site, page("Twin"), "ETag", '"1"')
        night = Nights(site)
        assert night()["/b"] == "skipped: it has the same text as /a"
        del site.routes["/a"]
        assert night()["/b"] == "Twin"


def test_our_own_output_is_not_read_back():
    notice = f'<p><a href="/" title="{NOTICE_TITLE}">Source</a></p>'
    fragment = f'<div data-autofaq><h2>Why?</h2><p>It is so.</p><a href="x">x</a>{notice}</div>'
    with serve({"/": page("Home", "faq", "hugo"), "/robots.txt": ""}) as site:
        night = Nights(site)
        night()
        site.routes |= {
            "/faq": page("FAQ", "y", head='<meta name="generator" content="AutoFAQ">'),
            "/hugo": page("Hugo", "z").replace("</article>", f"{notice}</article>"),
            "/": page("Home", "faq", "hugo", "copy").replace("</article>", f"{fragment}</article>"),
            "/copy": page("Home"),
        }
        ours = "skipped: the page was written by AutoFAQ"
        same = "skipped: it has the same text as /"
        assert night() == {"/": "Home", "/faq": ours, "/hugo": ours, "/copy": same}
