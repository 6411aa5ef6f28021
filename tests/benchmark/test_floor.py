from random import Random

import pytest

from bot.benchmark.floor import floor_seconds
from bot.board import COVERED, EASY, MEDIUM
from bot.games.fair import fair_deal
from bot.games.practice.game import PracticeGame
from bot.games.practice.round import FinishedRound
from bot.google.colours import INKS
from bot.solver import Level, prove
from tests.practice.support import WALL, click, matching, tile


def floor_of(mines, turf_seed=0):
    return floor_seconds(FinishedRound(EASY, True, 9.9, 0, frozenset(mines), turf_seed))


def test_a_deal_that_the_first_dig_wins_takes_no_time():
    assert floor_of(range(70, 80)) == 0


def test_a_deal_that_needs_a_guess_has_no_floor():
    assert floor_of(WALL) is None


def test_one_round_of_reading_takes_a_few_frames_that_depend_on_the_turf():
    mines = [*range(70, 75), *range(76, 80), 69]
    floors = [floor_of(mines, seed) for seed in range(8)]
    assert floors == [floor_of(mines, seed) for seed in range(8)]
    assert len(set(floors)) > 1
    assert all(1 / 60 <= floor < 0.4 for floor in floors)


@pytest.mark.parametrize("seed", range(3))
def test_the_floor_is_below_but_near_a_player_who_waits_for_pure_ink(seed):
    game = PracticeGame(MEDIUM, seed)
    click(game, 135)
    known = game.position().with_marks(dict.fromkeys(range(MEDIUM.board.size), COVERED))
    for frame in range(1200):
        game.advance(frame / 60)
        for cell in prove(known, Level.COUNTING, thorough=True).safe:
            click(game, cell)
        if game.state.ended:
            break
        known = known.with_marks(
            {
                cell: mark
                for cell, mark in enumerate(game.position().marks)
                if mark != known.marks[cell]
                and (mark == "0" or matching(tile(game, cell), INKS[int(mark) - 1], 15).sum() >= 10)
            }
        )
    (result,) = game.results
    assert result.seconds / 3 < floor_seconds(result) < result.seconds


def test_chords_lower_the_floor():
    results = [
        FinishedRound(MEDIUM, True, 9.9, 135, fair_deal(MEDIUM.board, 135, Random(seed)), seed) for seed in range(3)
    ]

    def total(**options):
        return sum(floor_seconds(result, **options) for result in results)

    assert 1.2 * total(chords=True) < total()


def test_chords_do_not_get_round_a_guess():
    assert floor_seconds(FinishedRound(EASY, True, 9.9, 0, WALL, 0), chords=True) is None
