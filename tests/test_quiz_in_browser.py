import pytest
from playwright.sync_api import expect

from autofaq.quiz.pages import pages
from tests.browser import browser, page, serious_findings  # noqa: F401
from tests.quizzes import AWKWARD, ITEMS, LOCAL, QUIZ

# ruff: noqa: F811


@pytest.fixture
def home(tmp_path):
    for name, text in pages([QUIZ, LOCAL]):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return (tmp_path / "index.html").as_uri()


def test_a_student_answers_is_marked_and_starts_again(page, home):
    page.goto(home)
    page.get_by_role("link", name=QUIZ.title).click()
    who, what, cloze, true, _ = page.locator("fieldset").all()
    expect(who.locator("legend")).to_have_text(f"1. {ITEMS[0].prompt}")
    who.get_by_role("textbox").fill(" emile o'neil. ")
    who.get_by_role("textbox").press("Enter")
    expect(page.locator("blockquote:visible")).to_have_count(0)
    what.get_by_role("textbox").fill("The Sun")
    cloze.get_by_role("textbox").fill("flow")
    true.get_by_label("False").check()

    page.get_by_role("button", name="Mark my answers").click()
    verdicts = ["Right", "Compare it with the answer", "Wrong", "Wrong", "Not answered"]
    expect(page.locator(".verdict")).to_have_text(verdicts)
    expect(page.get_by_role("status")).to_have_text("You got 1 of 5.")
    expect(true.get_by_label("True")).to_be_disabled()
    expect(who.locator("blockquote")).to_have_text(f"{AWKWARD} Source")
    expect(who.get_by_role("link")).to_have_attribute("href", ITEMS[0].link)
    what.get_by_label("My answer says the same").check()
    expect(page.get_by_role("status")).to_have_text("You got 2 of 5.")
    assert serious_findings(page) == []

    page.get_by_role("button", name="Start again").click()
    expect(who.get_by_role("textbox")).to_have_value("")
    page.get_by_role("button", name="Mark my answers").click()
    expect(page.get_by_role("status")).to_have_text("You got 0 of 5.")


def test_without_scripts_it_is_a_worksheet_that_fits_a_phone(browser, home):
    options = {"java_script_enabled": False, "viewport": {"width": 320, "height": 600}}
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.goto(home)
        page.get_by_role("link", name="Notes").click()
        expect(page.get_by_role("button")).to_have_count(0)
        page.get_by_text("Answer", exact=True).click()
        expect(page.locator("blockquote")).to_have_text(AWKWARD)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
