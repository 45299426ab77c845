"""Reviewing and rating as people do it, in Chromium."""

# ruff: noqa: F811

import re
import shutil

import pytest
from playwright.sync_api import expect

from autofaq.loopback import running
from tests.browser import browser, page, serious_findings  # noqa: F401
from tests.reviewing import Project, json_lines

WATER, SALT, HEAT, SUGAR = (f"What about {s}?" for s in ("Water", "Salt", "Heat", "Sugar"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def desk(project, page):
    with running(project.app()) as url:
        page.goto(url)
        shows(page, WATER)
        yield page


def shows(page, question):
    expect(page.locator("#entry h2")).to_have_text(question)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_decisions_typed_at_full_speed_are_what_the_next_build_publishes(desk, project):
    expect(desk.locator("#source mark")).to_have_text("Hydration is the ratio of water to flour.")
    expect(desk.locator("#source")).to_contain_text("Bakers have argued")
    press(desk, "a h p a")
    shows(desk, SUGAR)
    expect(desk.locator(".tally")).to_contain_text("3 of 4 decided")
    assert project.build() == [HEAT, WATER, SUGAR]
    assert project.build(approved_only=True) == [HEAT, WATER]
    press(desk, "a")
    expect(desk.locator("#view h2")).to_have_text("Everything here is decided")


def test_rewording_and_letters_that_are_text(desk, project):
    press(desk, "j e")
    question = desk.get_by_label("Question")
    expect(question).to_be_focused()
    press(desk, "a h Escape e")
    expect(question).to_be_focused()
    expect(question).to_have_value(SALT)
    assert not project.edits.exists()
    question.fill("Why add `salt` <i>?")
    desk.get_by_role("button", name="Start from the quote").click()
    answer = desk.get_by_label("An answer of your own")
    expect(answer).to_have_value("Salt slows the yeast and tightens the dough.")
    answer.fill("For taste.")
    press(desk, "Enter")
    shows(desk, HEAT)
    assert project.build(approved_only=True) == ["Why add salt <i>?"]
    assert json_lines(project.folder / "faq/faq.jsonl")[0]["answer"] == "For taste."
    desk.get_by_label("Show").focus()
    desk.get_by_label("Show").select_option("approved")
    shows(desk, "Why add salt <i>?")
    press(desk, "r")
    shows(desk, SALT)
    assert project.build() == [WATER, SALT, HEAT, SUGAR]


def test_a_rewording_that_cannot_be_saved_stays_in_its_box(desk, project):
    press(desk, "e")
    desk.get_by_label("Question").fill("What is hydration?")
    project.edits.write_text("[[entry")
    press(desk, "Enter")
    expect(desk.get_by_role("alert")).to_contain_text("autofaq-edits.toml")
    project.edits.unlink()
    press(desk, "Enter")
    shows(desk, SALT)
    assert project.build(approved_only=True) == ["What is hydration?"]


def test_undo_goes_back_decision_by_decision(desk, project):
    press(desk, "a h u")
    expect(desk.get_by_role("status")).to_have_text("Undone.")
    shows(desk, SALT)
    assert project.build(approved_only=True) == [WATER]
    press(desk, "u u")
    expect(desk.get_by_role("status")).to_have_text("There is nothing to undo.")
    shows(desk, WATER)
    assert not project.edits.read_text().strip()


def test_a_held_key_decides_once(desk, project):
    for _ in range(3):
        desk.keyboard.down("a")
    desk.keyboard.up("a")
    press(desk, "ArrowLeft")
    shows(desk, SUGAR)
    assert project.build(approved_only=True) == [WATER]


def test_filters_and_place_survive_a_reload_and_crawled_text_stays_text(desk):
    press(desk, "j j")
    shows(desk, HEAT)
    desk.reload()
    expect(desk.locator("#source mark code")).to_have_text("<img src=x onerror=alert(1)>")
    assert not desk.locator("img").count()
    desk.get_by_label("Article").select_option(label="Cake <b>&</b> more")
    shows(desk, SUGAR)
    desk.reload()
    expect(desk.locator(".tally")).to_contain_text("0 of 1 decided")


def test_an_edit_whose_passage_changed_is_shown_as_stale(desk, project):
    press(desk, "a")
    shows(desk, SALT)
    file = project.pages / "bread.md"
    file.write_text(file.read_text().replace("water to flour", "flour to water"))
    project.build()
    with running(project.app()) as url:
        desk.goto(url)
        expect(desk.locator("#entry .tag")).to_have_text("Undecided")
        desk.get_by_role("link", name="1 stale").click()
        expect(desk.locator(".stale")).to_contain_text(re.compile("changed.*water to flour", re.S))
        assert serious_findings(desk) == []
        before = project.edits.read_text()
        desk.get_by_role("button", name="Discard").click()
        expect(desk.get_by_role("button")).to_have_text("Undo")
        assert not project.edits.read_text().strip()
        desk.get_by_role("button").click()
        expect(desk.get_by_role("button")).to_have_text("Discard")
        assert project.edits.read_text() == before


def rate(page, keys):
    """Gives the question that was rated."""
    question = page.locator("#entry h2").text_content()
    press(page, keys)
    expect(page.locator("#view h2")).not_to_have_text(question)
    return question


def test_the_study_from_first_rating_to_the_table(project, page):
    with running(project.app(rate=True)) as url:
        page.goto(url)
        link = page.locator("#entry a")
        expect(link).to_have_attribute("href", re.compile("^https://example.org/"))
        pseudonym = page.locator(".tally b").text_content()
        press(page, "5 m Enter 4 Backspace Enter")  # Without a reason, nothing is saved.
        expect(page.get_by_label("Why?")).to_be_focused()
        page.get_by_label("Why?").fill("Vague")
        first = rate(page, "Enter")
        page.get_by_role("button", name="Change my last rating").click()
        expect(page.get_by_label("Why?")).to_have_value("Vague")
        rate(page, "2 y 4 Enter")
        page.reload()
        expect(page.locator(".tally")).to_contain_text(f"{pseudonym} and have rated 1.")
        for keys in ("5 y 5 Enter", "5 n 0 Enter", None):
            page.evaluate("localStorage.clear()")
            page.reload()
            if keys:
                assert rate(page, keys) == first
        expect(page.locator(".tally")).to_contain_text("1 of 4 rated by three")
        expect(page.locator("#entry h2")).not_to_have_text(first)
    saved = json_lines(project.ratings)
    assert (saved[0]["rater"], saved[0]["question"], saved[0]["reason"]) == (
        pseudonym,
        first,
        "Vague",
    )
    shutil.rmtree(project.state)
    project.build()
    with running(project.app(rate=True)) as url:
        page.goto(f"{url}results")
        expect(page.locator("tbody td")).to_have_text(["4.00", "67%", "3.00", "1", "1", "3", "3"])
        expect(page.get_by_role("img", name="no: 1. maybe: 0. yes: 2.")).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_is_accessible_fits_and_asks_no_other_host(desk, scheme, width):
    home, asked = desk.url.partition("?")[0], []
    desk.on("request", lambda request: asked.append(request.url))
    desk.emulate_media(color_scheme=scheme)
    desk.set_viewport_size({"width": width, "height": 720})

    def check(selector):
        expect(desk.locator(selector)).to_be_visible()
        assert serious_findings(desk) == []
        assert desk.evaluate("document.documentElement.scrollWidth") <= width

    press(desk, "p")
    check("#entry .approved")
    press(desk, "e")
    check("#reword")
    desk.goto(f"{home}rate")
    rate(desk, "4 y 4 Enter")
    press(desk, "3 n")
    check("#why")
    desk.goto(f"{home}results")
    check("table")
    assert asked
    assert all(url.startswith(home) for url in asked)
