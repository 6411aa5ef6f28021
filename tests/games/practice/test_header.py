"""The counter, the difficulty menu, and boards of other sizes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY, HARD, MEDIUM, Board, State
from bot.devices import Button, Point
from bot.games.practice.game import PracticeGame
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.support import bounds, click, dig, matching, walled_game, win
from tests.support import costly

BUTTON = (40, -30)
ITEMS = {EASY: (60, 1), MEDIUM: (60, 24), HARD: (60, 47)}


def tap(game, place):
    game.press(*place, Button.LEFT)
    game.release(*place)


@pytest.mark.parametrize(("difficulty", "left"), [(EASY, 188), (MEDIUM, 218), (HARD, 237)])
def test_the_counter_stands_where_googles_does(difficulty, left):
    digits = matching(PracticeGame(difficulty).picture()[:60, left - 8 : left + 30], (255, 255, 255), 90)
    assert bounds(digits) == pytest.approx((9, 24, 30, 38), abs=2)


def test_the_counter_shows_the_mines_less_the_flags():
    flagged = PracticeGame(Board(16, 30, 99))
    flagged.resume(flags=[0, 1])
    headers = [game.picture()[:60] for game in (flagged, *(PracticeGame(Board(16, 30, n)) for n in (97, 99)))]
    assert np.array_equal(headers[0], headers[1])
    assert not np.array_equal(headers[0], headers[2])


@costly
@given(st.integers(4, 20), st.integers(4, 32))
def test_a_board_of_any_size_is_played_and_drawn_to_its_end_panel(rows, columns):
    game = PracticeGame(Board(rows, columns, rows * columns // 9), fair=False)
    win(game)
    game.advance(7)
    side = game.difficulty.cell_size
    assert (game.state, game.panel_shown) == (State.WON, True)
    assert game.picture().shape[:2] == (60 + rows * side, columns * side)


def test_another_difficulty_starts_a_new_game_and_the_same_one_does_not():
    game = PracticeGame(MEDIUM)
    click(game, 135)
    for picked, state in [(MEDIUM, State.PLAYING), (HARD, State.FRESH)]:
        tap(game, BUTTON)
        tap(game, ITEMS[picked])
        assert (game.difficulty, game.state, game.menu_open) == (picked, state, False)


def test_a_click_beside_the_list_closes_it_and_digs():
    game = walled_game()
    tap(game, BUTTON)
    click(game, 70)
    assert (game.menu_open, game.state) == (False, State.PLAYING)


@pytest.mark.parametrize(("wait", "opens"), [(2, True), (7, False)])
def test_the_menu_works_during_the_celebration_but_not_under_the_panel(wait, opens):
    game = walled_game()
    win(game)
    game.advance(wait)
    tap(game, BUTTON)
    assert game.menu_open == opens


def test_at_a_desk_the_new_board_is_centred_and_the_log_tells_of_the_abandoned_game():
    desk = Desk(PracticeGame(MEDIUM))
    dig(desk, 135)
    for x, y in (BUTTON, ITEMS[HARD]):
        desk.devices.mouse.click(Point(desk.box[0] + x, desk.box[1] + y), Button.LEFT)
        desk.settle()
    assert [(each.fate, each.abandoned) for each in desk.log.clicks[1:]] == [
        (Fate.ON_MENU, False),
        (Fate.ON_MENU, True),
    ]
    assert desk.box == (340, 230, 600, 500)
    assert dig(desk, 479).cell == 479
