import sys
from pathlib import Path

import pytest

from bot.games.tutor import build_tutor
from tests.support import needs_program

DESKTOP = {"width": 1200, "height": 800}
PHONE = {"width": 320, "height": 640}
PATIENCE = 120  # seconds, for a loaded machine
HERE = Path(__file__).parent


def needs_browser(name):
    """Call this before importing a driver, which Windows need not have."""
    if sys.platform == "win32":
        pytest.skip("the tutor's tests drive Linux browsers, which Windows and Wine do not have")
    return needs_program(name)


@pytest.fixture(scope="package")
def browser():
    program = needs_browser("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        no_network = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=no_network)


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    """Of the tutor as the command saves it: one file, alone in its folder."""
    path = tmp_path_factory.mktemp("tutor") / "tutor.html"
    path.write_text(build_tutor(), encoding="utf-8")
    return path.as_uri()


def new_tab(browser, **options):
    tab = browser.new_page(offline=True, **options)
    tab.set_default_timeout(PATIENCE * 1000)
    tab.add_init_script(path=HERE / "dice.js")
    return tab


@pytest.fixture(scope="package")
def tabs(browser):
    """One tab for each kind of device, since a new one costs more than most tests."""
    return {"desktop": new_tab(browser), "phone": new_tab(browser, has_touch=True, is_mobile=True)}


def visit(tab, address, size):
    """Load the page afresh from disk, and fail the test on any script error or failed request."""
    faults = []

    def note(fault):
        faults.append(fault)

    events = ("pageerror", "requestfailed", "console")
    for event in events:
        tab.on(event, note)
    tab.set_viewport_size(size)
    tab.emulate_media(forced_colors="none", color_scheme="light")
    tab.goto(address)
    tab.evaluate("scrollTo(0, 0)")
    yield tab
    for event in events:
        tab.remove_listener(event, note)
    assert not faults


@pytest.fixture
def page(tabs, address):
    tabs["desktop"].mouse.move(0, 0)
    yield from visit(tabs["desktop"], address, DESKTOP)


@pytest.fixture
def phone(tabs, address):
    yield from visit(tabs["phone"], address, PHONE)
