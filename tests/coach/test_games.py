"""Whose game it is, how it is timed, and the course that is kept of it."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import turns
from bot.board import COVERED, EASY, MEDIUM, State
from bot.coach.course import Slip
from bot.coach.dig_history import DigHistory
from bot.coach.options import Show
from bot.coach.pointer import Trail
from bot.coach.recap import Recap
from bot.devices import Point
from bot.games.practice.game import PracticeGame
from bot.games.rules import Game, deal
from bot.google.colours import BLASTS
from bot.solver import analyse
from tests.coach.support import Table
from tests.coach.test_dig_history import note_as_turf_flies
from tests.practice.faults import Covered, Restarted, Twin
from tests.practice.scenery import Setup


def begun(show=Show.NOTHING, seed=2, difficulty=EASY, **click):
    return Table(PracticeGame(difficulty, seed=seed), show=show).wait(0.5).click(44, then=1.1, **click)


def safe_cells(table):
    return sorted(analyse(table.game.position()).proofs.safe)


def dig(table, cells=80, then=0.25, **click):
    for _ in range(cells):
        if table.game.state is State.PLAYING:
            table.click(safe_cells(table)[0], then=then, **click)
    return table


def slowly(*cases):
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def restart(table):
    table.desk.add(Restarted(table.desk.time))
    return table.wait(0.6)


def slips(ending, slip):
    return [moment for moment in ending.moments if moment.slip is slip]


@pytest.mark.parametrize("resting_on", [44, *slowly(None, 11)])
def test_a_game_that_plays_itself_gets_no_result_wherever_the_pointer_rests(resting_on):
    table = Table(PracticeGame(EASY, seed=2), show=Show.NOTHING).wait(0.5)
    if resting_on is not None:
        table.point(resting_on)
    dig(table.click(44, then=1, by_hand=False), then=0.1, by_hand=False).wait(1)
    assert table.game.state is State.WON
    restart(table).click(44, then=1.1, by_hand=False).click(min(table.game.mines), then=1, by_hand=False)
    assert (table.endings, table.coach.leave(), table.words, table.captioned) == ([], [], "", "")
    assert sum("not played with your mouse" in line for line in table.said) == 2


@pytest.mark.slow
def test_it_waits_for_a_bot_and_keeps_nothing_of_a_game_that_the_bot_touched(monkeypatch):
    table = begun(Show.SAFE)
    with monkeypatch.context() as patch:
        for question in ("screen_is_wanted", "bot_is_playing"):
            patch.setattr(turns, question, lambda: True)
        table.wait(0.1)
        grabs = table.desk.log.grabs
        assert (dig(table, 1).marked(), table.captioned, table.desk.log.grabs) == (set(), "", grabs)
    assert table.wait(1).marked()
    dig(table).wait(1)
    assert (table.game.state, table.endings) == (State.WON, [])
    restart(table).click(44, then=1.1).click(min(table.game.mines), then=1)
    assert [ending.result for ending in table.endings] == [State.LOST]


def test_the_marks_make_way_while_another_program_looks(monkeypatch):
    table = begun(Show.SAFE)
    before = table.marked(), table.captioned
    with monkeypatch.context() as patch:
        patch.setattr(turns, "screen_is_wanted", lambda: True)
        assert (table.wait(0.15).marked(), table.captioned) == (set(), "")
    assert (table.wait(0.2).marked(), table.captioned) == before
    assert dig(table).wait(1).endings[0].seconds


@pytest.mark.parametrize("digs_first", [3, *slowly(0)])
def test_a_glance_at_an_untouched_board_neither_ends_a_game_nor_starts_its_clock_again(digs_first):
    table = dig(begun(), digs_first).wait(1)
    with table.in_another_tab(PracticeGame(EASY)):
        assert table.wait(3).lesson.untouched
    dig(table.wait(1))
    (ending,) = table.wait(1).endings
    assert (ending.result, ending.seconds) == (State.WON, pytest.approx(table.playing_time, abs=0.3))
    assert table.coach.leave() == []
    assert all(pause.seconds < 3.5 for pause in slips(ending, Slip.WAITED))


def test_of_two_boards_it_turns_to_the_one_that_the_pointer_goes_to():
    table = Table(PracticeGame(EASY, seed=2), Setup(origin=(820, 200)), Show.HINT)
    table.desk.add(Twin(0))
    for point in (Point(200, 300), table.desk.centre(44)) * 2:
        table.pointed.append((table.desk.time, point))
        assert table.wait(1.5).glass.place.holds(point)


def test_a_game_that_began_in_another_tab_has_no_time():
    game = PracticeGame(EASY, seed=2)
    game.resume([44])
    table = Table(game, show=Show.NOTHING)
    with table.in_another_tab(PracticeGame(EASY)):
        table.point(44).wait(1)
    (ending,) = dig(table.wait(1)).wait(1).endings
    assert (ending.result, ending.seconds) == (State.WON, None)


def test_a_game_that_ended_out_of_sight_has_no_time():
    table = dig(begun(), 4)
    table.click(min(table.game.mines), then=0).desk.add(Covered(table.desk.time, lasts=2))
    assert [(ending.result, ending.seconds) for ending in table.wait(4).endings] == [(State.LOST, None)]


def test_a_game_with_a_misread_cell_is_kept_without_a_verdict(monkeypatch):
    table, note = begun(), DigHistory.note
    mine, misread = sorted(table.game.mines)[:2]
    monkeypatch.setattr(
        DigHistory, "note", lambda self, seen, *rest: note(self, seen.with_marks({misread: "8"}), *rest)
    )
    (ending,) = dig(table, 2).click(mine, then=0.6).endings
    assert (ending.result, ending.review.verdict) == (State.LOST, None)


def test_restarts_are_counted_before_the_next_result_or_on_leaving():
    table = restart(begun()).click(44, then=0.7)
    restart(table).click(44, then=1.1).click(min(table.game.mines), then=1)
    assert [ending.result for ending in table.endings] == [State.PLAYING, State.PLAYING, State.LOST]
    restart(restart(restart(table).click(44, then=1.1)))
    assert [ending.result for ending in table.coach.leave()] == [State.PLAYING]


@pytest.mark.parametrize("delay", [0.07, *slowly(0.15, 0.25)])
@pytest.mark.parametrize(("seed", "colour"), [(1, 1), *(pytest.param(n, n, marks=pytest.mark.slow) for n in (2, 4, 7))])
def test_a_loss_is_kept_however_soon_the_person_restarts(delay, seed, colour, monkeypatch):
    monkeypatch.setattr("bot.games.practice.round.BLASTS", [BLASTS[colour]])
    table = begun(seed=seed, difficulty=MEDIUM).wait(1)
    mine = min(table.game.mines)
    table.desk.add(Restarted(table.desk.time + delay))
    assert [ending.result for ending in table.click(mine, then=1).endings] == [State.LOST]


@given(st.integers(0, 10**6))
def test_the_steps_of_a_win_open_each_cell_once_and_add_up_to_the_fewest_clicks(seed):
    random, board = Random(seed), EASY.board
    game, history = Game(board, lambda first: deal(board, first, random)), DigHistory(board)
    cell, time = 44, 0
    while game.state is not State.WON:
        note_as_turf_flies(history, game, game.dig(cell), time := time + 1, random)
        covered = [cell for cell, mark in enumerate(game.position().marks) if mark == COVERED]
        cell = random.choice(sorted(set(covered) - game.mines) or [cell])
    steps = Recap(history, Trail(), 1).steps()
    assert sorted(cell for step in steps for cell in step.opened) == sorted(set(range(board.size)) - game.mines)
    assert [step.at for step in steps] == pytest.approx(range(time), abs=0.01)
    again, marks = Game(board, lambda _: game.mines), game.position().marks
    blanks_first = sorted(set(range(board.size)) - game.mines, key=marks.__getitem__)
    assert steps[-1].three_bv == sum(bool(again.dig(cell)) for cell in blanks_first)
