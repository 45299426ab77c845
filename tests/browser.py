"""Real Chromium, and axe-core. A test module imports the fixtures that it needs."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)  # For a busy machine.


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page in a new profile. An error in one of its scripts fails the test."""
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert errors == []


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    serious = (found for found in violations if found["impact"] in ("serious", "critical"))
    return [(found["id"], node["html"]) for found in serious for node in found["nodes"]]
