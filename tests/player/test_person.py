"""A person is at the keyboard, and has left flags on the board. No click goes wrong for it."""

import pytest

from bot.board import EASY, HARD, MEDIUM, NUMBERS, State
from bot.devices import Button
from bot.formats.recording import read_recording
from bot.formats.settings import Settings
from bot.games.practice.game import PracticeGame
from bot.player.stops import Cause
from tests.player.support import FIRST_DIG, play
from tests.practice import faults
from tests.practice.log import Fate
from tests.practice.scenery import Setup

MIDWAY = FIRST_DIG + 0.3


def assert_won(run):
    assert (run.error, run.results) == (None, ["won"])


@pytest.mark.sampled
@pytest.mark.parametrize("key", ["ctrl", "alt", "shift"])
@pytest.mark.parametrize("at", [0, MIDWAY])
def test_no_click_goes_out_while_a_key_is_held(key, at):
    run = play(faults=[faults.ModifierHeld(at, key)])
    assert_won(run)
    assert not [click for click in run.clicks if click.keys and click.fate is not Fate.WITHHELD]
    chorded_later = any(click.button is Button.MIDDLE and click.sent > at + 0.5 for click in run.clicks)
    assert chorded_later == (at == 0), "only the first dig makes the flags trustworthy again"


@pytest.mark.sampled
@pytest.mark.parametrize("at", [0, FIRST_DIG - 0.1, *(FIRST_DIG + 0.1 * step for step in range(1, 5))])
def test_a_key_that_slips_into_a_click_costs_no_game(at):
    run = play(faults=[faults.ModifierSlipsIn(at, lasts=0.02)], seed=1)
    assert any(click.keys for click in run.clicks)
    assert_won(run)


def test_ctrl_c_in_the_browser_stops_it_with_no_mine_dug():
    run = play(PracticeGame(HARD), faults=[faults.CtrlC(MIDWAY)])
    assert (run.reason, run.desk.game.state) == (Cause.INTERRUPTED, State.PLAYING)
    assert run.ended_at < MIDWAY + 0.15


def test_a_key_that_is_stuck_is_named():
    run = play(faults=[faults.ModifierHeld(lasts=60)])
    assert (run.reason, run.clicks) == (Cause.KEY_HELD, [])


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
def test_flags_on_safe_cells_beside_blanks_are_taken_off(seed):
    game = PracticeGame(MEDIUM, seed)
    assert_won(play(game))
    board, marks = MEDIUM.board, game.position().marks
    flooded = [
        cell for cell, mark in enumerate(marks) if mark in NUMBERS and "0" in (marks[n] for n in board.neighbours[cell])
    ]
    run = play(seed=seed, faults=[faults.Flagged(FIRST_DIG + 0.15, (flooded[0], flooded[-1]))])
    assert_won(run)


@pytest.mark.sampled
@pytest.mark.parametrize("nth", [1, 2, 3])
@pytest.mark.parametrize("button", Button)
def test_any_one_click_may_be_dropped(button, nth):
    assert_won(play(faults=[faults.NthClickDropped(button=button, nth=nth)]))


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(8))
def test_a_persons_flag_that_flies_off_does_not_prove_the_right_button(seed):
    run = play(faults=[faults.Flagged(0, (seed * 19 + 1,)), faults.RightAsLeft()], seed=seed)
    assert_won(run)
    assert Button.MIDDLE not in [click.button for click in run.clicks]


def test_a_press_on_the_end_panel_that_only_activates_the_window_is_repeated_for_a_game_that_has_answered():
    run = play(PracticeGame(EASY, seed=1), faults=[faults.Unfocused(on_panel=True)], games=2)
    assert (run.error, run.results) == (None, ["won"] * 2)
    assert Fate.ONLY_FOCUSED in [click.fate for click in run.clicks]
    assert not any(click.opened_menu for click in run.clicks)


@pytest.mark.parametrize("slowly", [{"pace": 0.1}, {"settings": Settings(delay=11)}], ids=["pace", "delay"])
@pytest.mark.parametrize("nth", [1, 2])
def test_a_dropped_click_is_sent_again_however_slowly_it_plays(slowly, nth):
    troubles = [faults.NthClickDropped(button=Button.LEFT, nth=nth), faults.Escaped(23)]
    run = play(PracticeGame(EASY, 1), Setup(time_limit=30, grab_cost=0.05), troubles, **slowly)
    assert run.reason in (None, Cause.ESC)
    dropped = run.clicks[nth - 1]
    assert dropped.fate is Fate.DROPPED
    assert dropped.point in [click.point for click in run.clicks[nth:]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_what_it_says_of_a_restarted_game_is_what_the_board_shows(seed):
    run = play(PracticeGame(HARD, seed), faults=[faults.LateClicks(seconds=0.1), faults.Restarted(MIDWAY + 0.3)])
    words = {State.FRESH: "play the new game", State.PLAYING: "has begun", State.LOST: "is lost"}
    assert run.reason is Cause.RESTARTED
    assert words[run.desk.game.state] in run.error


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(4))
def test_once_r_is_heard_no_click_follows_into_the_new_game(seed):
    run = play(PracticeGame(HARD, seed), faults=[faults.Restarted(MIDWAY + 0.1 * seed, heard=True)])
    assert (run.reason, run.desk.game.state) == (Cause.RESTARTED, State.FRESH)


def test_a_stop_in_mid_burst_leaves_every_click_in_the_recording(tmp_path):
    times = [click.sent for click in play().clicks]
    mid_burst = next(time for time, later in zip(times, times[3:], strict=False) if later - time < 0.005) + 0.001
    run = play(faults=[faults.Escaped(mid_burst)], record=tmp_path / "game.zip")
    assert run.reason is Cause.ESC
    assert len(read_recording(tmp_path / "game.zip").clicks) == len(run.clicks)
