"""What a site does to a build: failing, shrinking, going down, and holding our own output."""

# ruff: noqa: F401, F811 (imported fixtures)
import shutil

import pytest

from autofaq import AutoFaqError
from tests.nights import article, files, first_night, snapshot, web
from tests.servers import Reply, redirect

ALL = ["A", "B", "C", "Home"]
LOGIN = '<title>Log in</title><form><input name="user"><input type="password"></form>'
# No word in it gives it away.
NOTICE = article("Hello")


def everywhere(web, route, **others):
    web.site.routes.clear()
    web.site.routes.update({"*": route, "/robots.txt": Reply(status=404), **others})


@pytest.mark.parametrize("answer", [Reply(status=403), Reply(status=500), LOGIN])
def test_a_failed_page_keeps_its_faq_and_so_do_those_behind_it(web, answer):
    web.site.routes["/b"] = answer
    web.site.routes["/a"] = article("A", facts=("one", "two", "three", "new"))
    with pytest.raises(AutoFaqError, match=r"1 page failed; for \S+/b, "):
        web.build(strict=True)
    assert web.titles() == ALL
    assert any("Fact new" in entry["answer"] for entry in web.entries())


def test_a_cut_run_removes_nothing_and_a_whole_one_what_is_gone(web):
    web.site.routes["/"] = article("Home", "a", "b", "dead-link")
    web.site.routes["/a"] = article("A", head='<meta name="robots" content="noindex">')
    web.site.routes["/b"] = Reply(status=410)
    assert (len(web.build(source={"max_pages": 1}).kept), web.titles()) == (3, ALL)
    report = web.build(strict=True)
    assert (web.titles(), len(report.removed), len(report.changes)) == (["Home"], 3, 12)
    assert [file.name[:4] for file in web.out.glob("*-*.md")] == ["home"]
    public, own = ((folder / "report.json").read_text() for folder in (web.out, web.state))
    unlisted = f'"{web.site.url}/a"'
    assert (unlisted in own, unlisted in public) == (True, False)


@pytest.mark.parametrize(
    ("route", "others"),
    [
        (Reply(status=503), {}),
        (Reply(status=404), {}),
        (redirect("/login", 302), {"/login": LOGIN}),
        (NOTICE, {}),
        (redirect("/hello", 302), {"/hello": NOTICE}),
        (article("Hello", "a", "b", "c"), {}),
        (lambda path: article("Hello", "a", "b", facts=("one", "two", "three", path)), {}),
    ],
    ids=["503", "404", "login", "notice", "redirected", "with links", "that names the path"],
)
def test_a_site_that_is_out_of_order_changes_nothing(web, route, others):
    routes, before = dict(web.site.routes), (snapshot(web.out), snapshot(web.state))
    everywhere(web, route, **others)
    with pytest.raises(AutoFaqError):
        web.build()
    assert (snapshot(web.out), snapshot(web.state)) == before
    web.site.routes.update(routes)
    assert (web.build().changes, web.written()) == ([], [])


def test_a_notice_on_the_night_that_the_state_is_lost(web):
    before = snapshot(web.out)
    shutil.rmtree(web.state)
    everywhere(web, NOTICE)
    with pytest.raises(AutoFaqError, match=r"out of order.*faq\.jsonl"):
        web.build()
    assert (snapshot(web.out), web.written()) == (before, [])
    (web.out / "faq.jsonl").unlink()
    web.build()
    assert web.titles() == ["Hello"]


def test_another_source_may_take_over_the_output_folder(web):
    web.site.routes["/new/"] = article("New")
    web.build(source={"url": f"{web.site.url}/new/"})
    assert web.titles() == ["New"]


def test_a_notice_that_goes_up_during_the_crawl(web):
    everywhere(web, NOTICE, **{"/": web.site.routes["/"]})
    report = web.build()
    assert (report.counts()["failed"], report.changes, web.written()) == (3, [], [])


def test_a_cached_home_page_does_not_prove_that_all_else_is_gone(web):
    names = [f"p{n}" for n in range(12)]
    web.site.routes.update({f"/{name}": article(name) for name in names})
    web.site.routes["/"] = article("Home", *names)
    web.build()
    before = snapshot(web.out)
    everywhere(web, Reply(status=404), **{"/": web.site.routes["/"]})
    with pytest.raises(AutoFaqError, match="12 of its 13 articles failed or are gone"):
        web.build()
    assert snapshot(web.out) == before


def test_a_site_that_is_wholly_rewritten_is_built(web):
    new = {"/": article("X", "y", "z"), "/y": article("Y"), "/z": article("Z")}
    everywhere(web, Reply(status=404), **new)
    web.build()
    assert web.titles() == ["X", "Y", "Z"]


def test_a_lost_state_strands_nothing_and_a_failure_then_costs_no_page(web):
    [page_of_a] = web.out.glob("a-*.html")
    shutil.rmtree(web.state)
    web.site.routes["/a"] = Reply(status=403)
    for _ in range(2):
        web.build()
        assert page_of_a.exists()
    web.site.routes["/a"] = Reply(status=404)
    web.build()
    web.build(out=web.folder / "fresh", state=web.folder / "fresh-state")
    assert snapshot(web.out) == snapshot(web.folder / "fresh")


def test_two_nights_with_the_output_inside_the_site(web):
    def published(path):
        file = web.out / (path.removeprefix("/faq/") or "index.html")
        return (
            file.read_text() if path.startswith("/faq/") and file.is_file() else Reply(status=404)
        )

    before = snapshot(web.out)
    web.site.routes.update({"*": published, "/": article("Home", "a", "b", "faq/")})
    web.site.routes["/a"] = article("A", *(f"faq/{file.name}" for file in web.out.glob("*.html")))
    for _ in range(2):
        web.build()
        assert (snapshot(web.out), web.written()) == (before, [])
    assert "/faq/" in web.site.paths


def test_two_nights_with_the_output_and_the_state_inside_the_folder(files):
    inside = files.docs / "faq", files.docs / "state"
    for out, state in (inside, (files.docs, files.state)):
        first, second = (files.build(out=out, state=state) for _ in range(2))
        assert (len(first.pages), len(second.pages), second.changes) == (3, 3, [])
