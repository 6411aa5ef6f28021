"""The progress page, in Chromium."""

import time
from dataclasses import replace
from random import Random

import pytest

from bot.board import MEDIUM
from bot.games.practice.game import PracticeGame
from bot.progress.history import Moment, Slip, load_history, save_game
from bot.progress.page import build_page
from bot.progress.puzzles import packed_puzzle
from tests.games.tutor.conftest import DESKTOP, PHONE, browser, new_tab  # noqa: F401
from tests.games.tutor.test_access import violations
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


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
@pytest.mark.parametrize("count", [0, 2000])
def test_the_page_fits_its_screen_and_passes_axe(visit, count, size):
    tab = visit(list(many_games(count)), size)
    tab.get_by_role("heading", name=f"Loss 1 of {count // 2}" if count else "No games yet").wait_for()
    assert tab.get_by_role("img").count() == (4 if count else 0)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(tab, least_passes=10) == []


def midway_loss(seed):
    game = PracticeGame(MEDIUM, seed=seed)
    game.resume_midway(0.5)
    return game.position(), min(game.mines)


def test_on_a_phone_the_keyboard_reaches_every_control_and_every_corner_of_a_wide_board(visit, tmp_path):
    for seed in range(9):
        keeper(tmp_path).keep(loss(*midway_loss(seed)))
    tab = visit(load_history(tmp_path).games, PHONE)
    tab.get_by_role("heading", name="Loss 1 of 9").wait_for()
    controls = tab.locator("button:visible, summary:visible, [role=gridcell][tabindex='0']")
    for control in controls.all():
        press(tab, "Tab")
        assert control.evaluate("control => control === document.activeElement")
    press(tab, "Enter", "Enter")  # "Show older losses" hands the focus to the first that it adds
    tab.get_by_role("heading", name="Loss 9 of 9").wait_for()
    press(tab, "Tab")
    in_sight = """() => {
      const {x, y, width, height} = document.activeElement.getBoundingClientRect();
      return width >= 24 && document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for keys, place in ((["Home", *["ArrowUp"] * 14], "1 column 1,"), (["End", *["ArrowDown"] * 14], "14 column 18,")):
        assert press(tab, *keys, "Enter")
        assert tab.locator(".picked, :focus").last.get_attribute("aria-label").startswith(f"Row {place}")
        assert tab.evaluate(in_sight)
    assert violations(tab) == []


def test_the_page_of_2000_games_is_built_in_under_two_seconds(tmp_path):
    """By the processor's clock, so that a busy machine does not fail it."""
    moments = [Moment(Slip.LOST, *midway_loss(seed), "1-1") for seed in range(10)]
    random = Random(1)
    for game in many_games(2000):
        save_game(tmp_path, replace(game, board=MEDIUM.board, moments=() if game.won else (random.choice(moments),)))
    for moment in moments:
        packed_puzzle(tmp_path, moment)  # as the coach does after each game
    started = time.process_time()
    page = build_page(load_history(tmp_path).games, tmp_path, "coach")
    assert time.process_time() - started < 2
    assert "You won 1,000 of 2,000 games." in page
