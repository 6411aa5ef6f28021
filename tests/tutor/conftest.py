from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from bot.games.tutor import PAGE
from tests.support import needs_program

DESKTOP = {"width": 1200, "height": 800}
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="package")
def browser():
    program = needs_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="package")
def tabs(browser):
    """One tab for each kind of device, since a new one costs more than most tests."""
    made = {}
    for device, size in (("desktop", DESKTOP), ("phone", PHONE)):
        touch = device == "phone"
        made[device] = browser.new_page(viewport=size, has_touch=touch, is_mobile=touch, offline=True)
        made[device].add_init_script(path=Path(__file__).with_name("dice.js"))
    return made


def visit(tab):
    """Load the page afresh from disk, and fail the test on any script error or failed request."""
    faults = []

    def note(fault):
        faults.append(fault)

    events = ("pageerror", "requestfailed", "console")
    for event in events:
        tab.on(event, note)
    tab.goto(PAGE.as_uri())
    yield tab
    for event in events:
        tab.remove_listener(event, note)
    assert not faults


@pytest.fixture
def page(tabs):
    tabs["desktop"].set_viewport_size(DESKTOP)
    tabs["desktop"].mouse.move(0, 0)
    yield from visit(tabs["desktop"])


@pytest.fixture
def phone(tabs):
    yield from visit(tabs["phone"])
