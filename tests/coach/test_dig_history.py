"""A person's digs, worked out from the times at which cells came open."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, EASY, UNSEEN, Position, State
from bot.coach.dig_history import DigHistory
from bot.games.rules import Game, deal
from bot.solver import prove

BOARD = EASY.board


def note_as_turf_flies(history, game, opened, time, random):
    """The cells of one dig show in any order, within a quarter of a second, and then their numbers."""
    truth = game.position()
    hidden = random.sample(sorted(opened), len(opened))
    for step in range(len(opened)):
        hidden.pop()
        seen = truth.with_marks(dict.fromkeys(opened, UNSEEN) | dict.fromkeys(hidden, COVERED))
        history.note(seen, time + 0.25 * step / len(opened), watched=True)
    history.note(truth, time + 0.3, watched=True)


@given(st.integers(0, 10**6))
def test_lists_just_the_digs_that_had_no_proof(seed):
    random = Random(seed)
    game, history = Game(BOARD, lambda first: deal(BOARD, first, random)), DigHistory(BOARD)
    note_as_turf_flies(history, game, game.dig(44), 0, random)
    guesses, time = [], 0
    while game.state is State.PLAYING:
        time += 1
        before = game.position()
        safe = prove(before, thorough=True).safe
        unmined = [cell for cell, mark in enumerate(before.marks) if mark == COVERED and cell not in game.mines]
        cell = random.choice(sorted(safe) if safe and random.random() < 0.7 else unmined)
        opened = game.dig(cell)
        alike = {each for each in opened if game.position().marks[each] == "0"} or {cell}
        if not alike & safe:
            guesses.append(alike)
        note_as_turf_flies(history, game, opened, time, random)
    lucky = history.review(None).lucky
    assert len(lucky) == len(guesses)
    assert all(move.cell in alike for move, alike in zip(lucky, guesses, strict=True))


def row(marks):
    return Position.from_rows([marks], mines=2)


def lucky_cells(*sights):
    history = DigHistory(row(sights[0][0]).board)
    for marks, time, watched in sights:
        history.note(row(marks), time, watched)
    return [move.cell for move in history.review(None).lucky]


def test_the_order_of_digs_that_show_together_is_taken_in_the_persons_favour():
    start = ("01#1######", 0, False)  # cell 4 is safe, but cell 5 is proved only by cell 4's number
    assert lucky_cells(start, ("01#1#1####", 5, True), ("01#101####", 7, True)) == [5]
    assert lucky_cells(start, ("01#1#1####", 5, True), ("01#101####", 5.1, True)) == []


@given(st.integers(0, 10**6))
def test_quick_play_of_proved_cells_holds_no_guess(seed):
    """A number that is dug just before the blank that it proves looks like a part of that blank's area."""
    random = Random(seed)
    game, history = Game(BOARD, lambda first: deal(BOARD, first, random)), DigHistory(BOARD)
    game.dig(44)
    for time in range(BOARD.size):
        history.note(game.position(), 0.1 * time, watched=True)
        if game.state is State.PLAYING and (safe := prove(game.position(), thorough=True).safe):
            game.dig(random.choice(sorted(safe)))
    assert history.review(None).lucky == ()


def test_digs_made_out_of_sight_are_not_judged():
    start = ("01########", 0, True)
    assert lucky_cells(start, ("01####1###", 5, True)) == [6]
    assert lucky_cells(start, ("01####1###", 5, False)) == []


def test_a_board_that_comes_back_is_the_same_game_only_if_it_shows_what_it_did():
    history = DigHistory(row("01#1######").board)
    history.note(row("01#1######"), 0, watched=True)
    assert history.goes_on_in(row(f"0{UNSEEN}#101####"))
    assert not history.goes_on_in(row("01#2######"))
    assert not history.goes_on_in(row("##########"))
