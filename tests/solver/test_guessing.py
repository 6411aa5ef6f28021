from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.board import COVERED, HARD, Board, Position, each, surroundings
from bot.errors import BotError
from bot.solver import Level, analyse, guess, guessing, lookahead
from bot.solver.endgame import best_ending, list_layouts
from tests.solver.support import grid, layouts_of, played, small_positions, true_chances, wins_by_first_dig


@pytest.fixture
def no_endgame(monkeypatch):
    monkeypatch.setattr(guessing, "ENDGAME_LAYOUTS", 0)


@given(small_positions(), st.sampled_from(Level))
def test_a_move_is_never_a_proved_mine_and_counting_knows_its_risk(position, level):
    chances = true_chances(position)
    assume(any(chance < 1 for chance in chances.values()))
    move = guess(position, level)
    assert move.cell in chances.keys() - analyse(position, level).proofs.mines
    if level >= Level.COUNTING:
        assert move.risk == chances[move.cell]
        if any(not chance and position.marks[cell] != "?" for cell, chance in chances.items()):
            assert move.risk == 0


@given(small_positions(odd_marks=False))
def test_the_end_game_lists_every_layout_once(position):
    analysis = analyse(position)
    listed = [analysis.proofs.mines.union(each(layout)) for layout in list_layouts(analysis.frontier, 10**6)]
    assert sorted(map(sorted, listed)) == sorted(map(sorted, layouts_of(position)))


def test_the_end_game_is_played_perfectly():
    random = Random(1)
    checked = beat_the_safest = 0
    while checked < 120:
        position, _ = played(Board(5, 6, 8), random)[-1]
        analysis = analyse(position)
        if analysis.proofs.safe or analysis.frontier.unknown.bit_count() > 8:
            continue
        position = position.with_marks(dict.fromkeys(analysis.proofs.mines, "*"))
        wins = wins_by_first_dig(position)
        most = max(wins.values())
        assert best_ending(analysis.frontier, surroundings(position.board), 10**6).wins == most
        assert wins[guess(position).cell] == most
        checked += 1
        beat_the_safest += wins[guess(position, Level.COUNTING).cell] < most
    assert beat_the_safest


def test_an_unavoidable_coin_flip_is_taken_before_a_safer_guess(no_endgame):
    position = grid("##*#### 1o*#### ooo#### #######", 5)
    assert guess(position, Level.COUNTING).risk < 0.2
    assert guess(position) in [(0, 0.5), (1, 0.5)]


def test_a_cell_that_can_show_only_one_number_is_passed_over(no_endgame):
    position = grid("#*#####", 2)
    assert guess(position, Level.COUNTING).cell == 0
    assert guess(position).cell != 0


def test_an_empty_board_is_opened_in_a_corner():
    assert guess(Position(HARD.board, COVERED * HARD.board.size)).cell in (0, 23, 456, 479)


def test_an_unread_cell_is_dug_only_if_there_is_no_other():
    assert guess(grid("0?##", 1)).cell in (2, 3)
    assert guess(grid("0?#", 1)) == (1, 0)


def test_with_no_budget_to_look_ahead_the_safest_cell_is_dug(monkeypatch):
    monkeypatch.setattr(guessing, "ENDGAME_BUDGET", 0)
    monkeypatch.setattr(lookahead, "BUDGET", 0)
    position = grid("1#### ##### #####", 3)
    assert guess(position).risk == min(true_chances(position).values())


def test_a_finished_board_has_no_move():
    with pytest.raises(BotError, match="nothing left to dig"):
        guess(grid("1#", 1))
