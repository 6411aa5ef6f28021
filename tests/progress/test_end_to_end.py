"""From games that the coach watches, through their files and the `progress` command, to the page in Chromium."""

import json

import pytest

from bot.board import COVERED, EASY, MINE, State
from bot.coach.options import Show
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from bot.progress.history import data_folder
from bot.progress.keeper import Keeper
from bot.solver import analyse
from tests.coach.support import Table
from tests.coach.test_games import dig, restart, safe_cells
from tests.games.tutor.conftest import new_tab
from tests.progress.test_replay import GRID
from tests.support import run_bot


def pause(table, seconds):
    """Gives the time into the game at which it began, and the position that the player stared at."""
    return table.playing_time, table.wait(seconds).game.position()


def test_a_win_with_pauses_and_a_loss_are_replayed_as_they_were_played(browser, tmp_path):
    table = Table(PracticeGame(EASY, seed=2), show=Show.STUCK).wait(0.5).click(44, then=1.1)
    pauses = [pause(dig(table, 3), 3), pause(dig(table, 3), 5)]
    assert dig(table).wait(1).game.state is State.WON
    won, seconds = table.game.position().with_marks(dict.fromkeys(table.game.mines, MINE)), table.playing_time
    assert "Two pauses took" in table.captioned

    restart(table).click(44, then=1.1)
    wrong, right = safe_cells(table)[0], min(analyse(table.game.position()).proofs.mines)
    table.click(wrong, Button.RIGHT).click(right, Button.RIGHT)
    fatal = max(cell for cell in table.game.mines if table.game.position().marks[cell] == COVERED)
    lost = table.game.position().with_marks({fatal: MINE})
    assert "You had cleared" in table.click(fatal, then=0.6).captioned

    keeper = Keeper(data_folder(), True, "progress", pytest.fail)
    for ending in table.endings:
        keeper.keep(ending)
    page = tmp_path / "page.html"
    win, loss = map(json.loads, run_bot("progress", "--json").stdout.splitlines())
    assert (win["help"], win["seconds"], loss["pauses"]) == ("none", pytest.approx(seconds, abs=0.3), [])
    assert [each["at"] for each in win["pauses"]] == pytest.approx([at for at, _ in pauses[::-1]], abs=0.4)
    assert [each["seconds"] for each in win["pauses"]] == pytest.approx([5.25, 3.25], abs=0.4)
    assert run_bot("progress", "--output", page).returncode == 0

    with new_tab(browser) as tab:
        tab.goto(page.as_uri())
        assert tab.evaluate(GRID) == lost.marks
        assert tab.locator("#moments [data-slip='wrong flag']").count() == 1
        tab.locator("#games li", has_text="Won").get_by_role("button").click()
        assert tab.evaluate(GRID) == won.marks
        for (_, position), button in zip(pauses, tab.locator("#moments [data-slip=waited]").all(), strict=True):
            button.click()
            assert tab.evaluate(GRID) == position.marks
            cells = tab.locator("#replay-field .cell")
            circled = cells.evaluate_all("cells => cells.findIndex(cell => cell.querySelector('.big_ring'))")
            assert circled in analyse(position).proofs.safe
