"""The progress page, in Chromium."""

import pytest

from bot.progress.history import load_history
from bot.progress.page import build_page
from tests.games.tutor.conftest import DESKTOP, PHONE, browser, new_tab  # noqa: F401
from tests.progress.support import CORNER, WALL, keeper, loss, many_games


@pytest.fixture
def visit(browser, tmp_path):  # noqa: F811
    """Any script error, or request for another file, fails the test."""
    tab, faults = new_tab(browser), []
    for event in ("pageerror", "console"):
        tab.on(event, lambda fault: faults.append(fault))
    tab.on("request", lambda request: request.url.startswith(("data:", "blob:")) or faults.append(request.url))

    def show(games, size=DESKTOP):
        path = tmp_path / "page.html"
        path.write_text(build_page(games, tmp_path, "python -m bot coach"), encoding="utf-8")
        tab.set_viewport_size(size)
        tab.goto(path.as_uri())
        faults.remove(path.as_uri())
        return tab

    yield show
    tab.close()
    assert not faults


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
    return tab.get_by_role("status").inner_text()


def test_a_loss_is_shown_with_its_proof_and_can_be_tried_again_by_keyboard(visit, tmp_path):
    keeper(tmp_path).keep(loss())
    tab = visit(load_history(tmp_path).games)
    tab.get_by_text("A mistake: the starred cell was a provable mine.").wait_for()
    assert "starred" in tab.get_by_role("gridcell").nth(1).get_attribute("aria-label")
    while tab.evaluate("document.activeElement.id") != "try":
        press(tab, "Tab")
    assert press(tab, "Enter").startswith("Which cell would you dig?")
    assert not tab.locator("#board i").count()
    assert press(tab, "Enter").startswith("That cell is open already")
    right = press(tab, "ArrowUp", "Home", "Enter")
    assert right.startswith("Right: that cell was provably safe")
    assert "This is the 1-2-1 pattern." in right
    assert press(tab, "ArrowRight", " ").startswith("No: that cell was provably a mine")
    assert "its risk of being a mine was 50%" in press(tab, "End", *["ArrowDown"] * 5, "Enter")


def test_the_drill_takes_the_weakest_pattern_first_and_counts_first_tries(visit, tmp_path):
    for ending in (loss(), loss(WALL, 3), loss(CORNER, 0)):
        keeper(tmp_path).keep(ending)
    tab = visit(load_history(tmp_path).games)
    assert tab.locator("#patterns h3").all_inner_texts() == ["The 1-2-1 pattern", "The 1-1 pattern"]
    tab.get_by_role("button", name="Start the drill: 3 positions").click()
    for number, (size, picks) in enumerate([(20, [0]), (20, [1, 0]), (10, [2, 2])], 1):
        tab.get_by_role("heading", name=f"Drill: position {number} of 3").wait_for()
        assert tab.get_by_role("gridcell").count() == size
        for cell in picks:
            tab.get_by_role("gridcell").nth(cell).click()
        tab.locator("#next").click()
    assert "You got 2 of 3 positions right at the first try." in press(tab)


@pytest.mark.parametrize(("count", "size"), [(0, PHONE), (2000, PHONE), (30, DESKTOP)])
def test_the_page_fits_its_screen_and_passes_axe(visit, count, size):
    from axe_playwright_python.sync_playwright import Axe

    tab = visit(list(many_games(count)), size)
    tab.get_by_role("heading", name=f"Loss 1 of {count // 2}" if count else "No games yet").wait_for()
    assert tab.get_by_role("img").count() == (4 if count else 0)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    results = Axe().run(tab)
    assert not results.violations_count, results.generate_report()
