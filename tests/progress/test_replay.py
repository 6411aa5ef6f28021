"""The replay and the page round it, in Chromium and Firefox."""

import pytest
from msgspec.structs import replace

from bot.board import EASY
from bot.progress.history import load_history
from tests.games.tutor.conftest import DESKTOP, PHONE, needs_browser
from tests.games.tutor.firefox import launch, until
from tests.games.tutor.test_access import violations
from tests.progress.games import history, played
from tests.progress.test_history import VERSION_1

GRID = "() => [...document.querySelectorAll('#replay-field .cell')].map(cell => cell.dataset.mark).join('')"
WIN, GRIDS = played(0)


def test_the_arrow_keys_go_through_every_position_of_the_game(visit):
    game, grids = played(1, EASY.board)
    tab = visit({"game": game})
    assert tab.evaluate(GRID) == grids[-1].replace("#", "*")
    tab.locator("#slider").press("Home")
    seen = []
    for _ in range(len(game.steps) + len(game.moments)):
        seen.append(tab.evaluate(GRID))
        tab.keyboard.press("ArrowRight")
    assert list(dict.fromkeys(seen)) == grids
    assert tab.locator("#told h3").inner_text() == "You won"


def test_each_pause_is_marked_where_it_happened_with_the_move_that_was_there(visit):
    tab = visit({"game": WIN})
    pauses = sorted(WIN.pauses, key=lambda pause: pause.at)
    assert tab.locator("#graph .pause").count() == len(pauses) > 0
    for pause, button in zip(pauses, tab.locator("#moments [data-slip=waited]").all(), strict=True):
        button.click()
        assert f"Paused {pause.seconds} s" in tab.locator("#told h3").inner_text()
        assert pause.pattern in tab.locator("#told h3").inner_text()
        assert tab.evaluate(GRID) == "".join(pause.grid)
        circled = tab.locator("#replay-field .cell:has(.big_ring)").get_attribute("aria-label")
        assert circled.startswith(f"Row {pause.cell[0] + 1} column {pause.cell[1] + 1},")


def test_play_and_the_slider_follow_the_games_clock(visit):
    tab = visit({"game": WIN})
    tab.clock.install(time=0)
    tab.clock.pause_at(1)
    tab.get_by_role("button", name="Play", exact=True).click()
    tab.clock.run_for(WIN.steps[5].at * 1000 + 100)
    assert tab.evaluate(GRID) == GRIDS[5]
    tab.locator("#slider").fill(str(WIN.steps[20].at))
    assert (tab.evaluate(GRID), tab.locator("#play").inner_text()) == (GRIDS[20], "Play")


def test_a_loss_shows_its_mine_and_proof_beside_the_best_games_line(visit):
    loss, _ = played(1, loses_after=30)
    tab = visit({"best": WIN, "slower": replace(WIN, seconds=999), "loss": loss})
    assert "A needless guess: the starred cell had a risk of" in tab.locator("#told").inner_text()
    assert tab.locator("#rival").inner_text() == f"Best without help: {WIN.seconds} s"
    assert (tab.locator("#replay-field .star").count(), tab.locator("#graph .rival").count()) == (1, 1)
    tab.locator("[data-game]").first.click()
    assert (tab.locator("#game-name").text_content(), tab.locator("#graph .rival").count()) == ("best", 0)


def test_a_game_of_version_1_shows_its_moments_and_feeds_the_drill(visit):
    tab = visit(load_history(VERSION_1).games)
    tab.locator("#games li", has_text="Lost").get_by_role("button").click()
    assert "provable mine" in tab.locator("#told").inner_text()
    assert (tab.locator("#replay-field .star").count(), tab.locator("#slider").is_visible()) == (1, False)
    assert tab.locator("#start-drill").is_visible()


def test_with_no_games_the_page_says_how_to_start(visit):
    tab = visit({})
    assert "run minesweeper-bot coach" in tab.locator("main").inner_text()
    assert "run minesweeper-bot progress again" in tab.locator("header").inner_text()
    assert violations(tab, least_passes=10) == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_no_fault_and_nothing_is_too_wide(visit, size):
    tab = visit(history(12), size)
    for summary in tab.locator("summary").all():
        summary.click()
    assert violations(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for button in ("#start-drill", "#solve", "#finish"):
        tab.locator(button).click()
        assert violations(tab, least_passes=10) == []


@pytest.mark.slow
def test_the_replay_and_the_drill_work_in_firefox(saved, tmp_path):
    with launch(needs_browser("firefox-esr"), tmp_path) as tab:
        tab.visit(saved({"game": WIN}), DESKTOP)
        assert tab.evaluate(GRID) == GRIDS[-1].replace("#", "*")
        tab.click("#back")
        tab.press("Home", "Right")
        assert tab.evaluate(GRID) == GRIDS[1]
        tab.click("#play")
        until(lambda: tab.evaluate(GRID) in GRIDS[3:], "the replay to play")
        tab.evaluate("() => byId('start-drill').focus()")
        tab.press("Enter")
        tab.click("#solve")
        assert tab.read("#answer h3") == ["The proof"]
        tab.visit(saved({"game": WIN}), DESKTOP)
        assert list(tab.evaluate("() => memory.streaks").values()) == [0]
        assert not tab.faults
