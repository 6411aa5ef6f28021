"""The page's rules and input."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, DIFFICULTIES, EASY, FLAG, MEDIUM, State
from bot.devices import Button
from bot.games.fair import is_fair
from bot.games.practice.game import PracticeGame
from bot.games.practice.panels import button_area
from tests.practice.support import WALL, click, walled_game, win


def lose(game):
    click(game, 0)
    click(game, 5)


@given(st.sampled_from(list(DIFFICULTIES.values())), st.integers(0, 999), st.data())
def test_the_first_dig_opens_an_area_of_a_deal_that_logic_can_finish(difficulty, seed, data):
    board = difficulty.board
    first = data.draw(st.integers(0, board.size - 1))
    game = PracticeGame(difficulty, seed)
    click(game, first)
    assert game.position().marks[first] == "0"
    assert len(game.mines) == board.mines
    assert is_fair(board, game.mines, first)


def test_a_seed_fixes_the_whole_run_of_deals():
    def deals(seed):
        game = PracticeGame(MEDIUM, seed, fair=False)
        for _ in range(3):
            click(game, 100)
            yield game.mines
            game.type_key("r")

    assert list(deals(1)) == list(deals(1))
    assert len({*deals(1), *deals(2)}) == 6


def test_a_cell_opens_on_the_press_and_the_header_is_no_cell():
    game = walled_game()
    for x, y in [(10, -1), (-1, 10), (450, 10), (10, 360)]:
        game.press(x, y, Button.LEFT)
    assert game.state is State.FRESH
    game.press(0, 0, Button.LEFT)
    assert game.position().rows()[0] == "00002#####"


def test_the_first_dig_removes_all_flags_but_a_flag_blocks_it():
    game = walled_game()
    game.resume(flags=[0, 11, 5, 78])
    click(game, 0)
    assert (game.state, game.position().marks.count(FLAG)) == (State.FRESH, 4)
    click(game, 1)
    assert FLAG not in game.position().marks
    assert game.position().marks[11] == "0"


def test_a_later_flag_blocks_a_flood():
    game = walled_game()
    game.resume(digs=[6], flags=[11])
    click(game, 0)
    assert game.position().rows()[1] == "0F003#####"


def test_a_middle_click_digs_around_a_satisfied_number_only():
    game = walled_game()
    game.resume(digs=[6], flags=[5])
    click(game, 6, Button.MIDDLE)
    assert game.position().marks[16] == COVERED
    game.resume(flags=[15])
    click(game, 6, Button.MIDDLE)
    assert game.position().marks[16] == "3"


def test_each_game_leaves_one_result():
    game = walled_game()
    game.advance(1)
    click(game, 0)
    game.advance(3)
    win(game)
    click(game, 5)
    game.type_key("\r")
    lose(game)
    assert [(result.won, result.first, result.mines) for result in game.results] == [(True, 0, WALL), (False, 0, WALL)]
    assert game.results[0].seconds == pytest.approx(2)


@pytest.mark.parametrize(("key", "restarts_midway"), [("r", True), ("R", True), (" ", False), ("\r", False)])
def test_keys_restart(key, restarts_midway):
    game = walled_game()
    click(game, 0)
    game.type_key(key)
    assert (game.state is State.FRESH) == restarts_midway
    lose(game)
    game.type_key(key)
    assert game.state is State.FRESH


def test_the_panel_comes_by_itself_after_the_celebration():
    game = walled_game()
    win(game)
    game.advance(6.2)
    assert not game.panel_shown
    game.advance(6.4)
    assert game.panel_shown


@pytest.mark.parametrize("end", [win, lose])
@pytest.mark.parametrize(("wait", "clicks"), [(0.1, 3), (1.1, 2), (2.1, 1)])
def test_clicks_after_the_end_bring_the_panel_sooner(end, wait, clicks):
    game = walled_game()
    end(game)
    game.advance(wait)
    for _ in range(clicks):
        assert not game.panel_shown
        click(game, 0)
    assert game.panel_shown


def test_only_a_whole_left_click_on_the_button_restarts_and_the_fading_panel_takes_clicks():
    game = walled_game()
    win(game)
    x, y, _, _ = button_area(EASY)
    game.advance(7)
    for button, release_at in [(Button.RIGHT, x), (Button.LEFT, x - 1)]:
        game.press(x, y, button)
        game.release(release_at, y)
        assert game.state is State.WON
    game.press(x, y, Button.LEFT)
    game.release(x, y)
    game.advance(7.25)
    click(game, 0)
    assert game.state is State.FRESH
    game.advance(7.35)
    click(game, 0)
    assert game.state is State.PLAYING


def test_a_game_can_be_taken_up_midway_with_right_and_wrong_flags():
    game = PracticeGame(MEDIUM, 3)
    game.resume_midway(0.5, right_flags=4, wrong_flags=2)
    marks = game.position().marks
    flags = {cell for cell, mark in enumerate(marks) if mark == FLAG}
    assert (game.state, len(flags & game.mines), len(flags - game.mines)) == (State.PLAYING, 4, 2)
    assert sum(map(str.isdigit, marks)) >= 106
