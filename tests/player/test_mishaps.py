"""Whatever happens to the page in mid-play, the bot says only what is true and clicks only its own board."""

from dataclasses import replace

import pytest

from bot.board import EASY, MEDIUM
from bot.formats.settings import Settings
from bot.games.practice.game import PracticeGame
from bot.player.stops import Cause, StoppedError
from bot.player.watchdog import LONGEST_IN_VAIN
from bot.session.session import Session
from tests.player.judge import wrongs
from tests.player.support import FIRST_DIG, coin_flip_game, play
from tests.practice import faults, tints
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.scenery import Setup
from tests.practice.support import click

MIDWAY = FIRST_DIG + 0.35  # of a game of Medium
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def strays(run, after):
    return [click for click in run.clicks if click.fate is not Fate.ON_BOARD and click.sent > after]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("colour", "opacity", "fade"),
    [(WHITE, 0.5, 0), (WHITE, 0.25, 0), (WHITE, 1, 0.3), (BLACK, 0.04, 0), (BLACK, 0.1, 0), (BLACK, 0.32, 0.2)],
)
def test_a_veil_is_a_cover_and_no_verdict(colour, opacity, fade):
    run = play(faults=[faults.Veiled(MIDWAY, colour, opacity, fade)])
    assert (run.outcomes, strays(run, MIDWAY + 0.1)) == ([], [])
    assert run.reason in (Cause.COVERED, Cause.DIMMED)


@pytest.mark.slow
@pytest.mark.parametrize(("at", "blur"), [(MIDWAY, 3), (FIRST_DIG + 0.2, 4)])
def test_frosted_glass_of_no_colour_is_a_cover(at, blur):
    run = play(faults=[faults.Veiled(at, opacity=0, blur=blur)])
    assert (run.reason, strays(run, at + 0.1)) == (Cause.COVERED, [])


@pytest.mark.parametrize("at", [0.2, 0.4, 0.55])
def test_one_frame_under_a_white_veil_ends_nothing(at):
    run = play(faults=[faults.Veiled(FIRST_DIG + at, lasts=faults.ONE_FRAME)])
    assert (run.results, len(run.desk.log.results)) == (["won"], 1)


@pytest.mark.sampled
@pytest.mark.parametrize("lasts", [0.7, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("at", [0.05, FIRST_DIG + 0.05, MIDWAY])
def test_while_its_board_is_covered_it_leaves_another_alone(at, lasts):
    run = play(faults=[faults.Moved(0, (300, 0)), faults.Twin(at), faults.Covered(at, lasts=lasts)], wait=5)
    assert (run.results, bool(run.reason)) == ((["won"], False) if lasts < 1 else ([], True))
    assert not wrongs(run)
    assert not [click for click in run.clicks if click.fate is Fate.OFF_BOARD]


@pytest.mark.parametrize("opacity", [0.1, 0.32])
def test_a_board_that_was_found_behind_a_dialog_is_played_once_that_closes(opacity):
    run = play(faults=[faults.Veiled(0, (0, 0, 0), opacity, lasts=0.5)])
    assert run.clicks[0].sent > 0.5
    assert (run.error, run.results) == (None, ["won"])


def test_a_dialog_that_was_open_from_the_start_is_named():
    run = play(faults=[faults.Veiled(0, (0, 0, 0), 0.32)])
    assert (run.reason, run.clicks) == (Cause.NO_BOARD, [])
    assert "if a dialog is open" in run.error


def test_each_menu_that_right_clicks_on_a_cover_open_is_closed():
    desk, menus = Desk(PracticeGame(MEDIUM), faults=[faults.Covered(MIDWAY)]), [True] * 3
    session = Session(replace(desk.devices, close_menu=lambda: bool(menus) and menus.pop()), print)
    with pytest.raises(StoppedError, match="covered"):
        list(session.play(session.find_board(None, 2)))
    assert not menus


@pytest.mark.slow
def test_a_board_that_jumps_is_followed_and_any_loss_is_owned():
    jumps = [(faults.LateClicks(seconds=0.05), faults.Jumped(FIRST_DIG + 0.5, (0, rows))) for rows in (1, 0.83, 2, 3.3)]
    runs = [play(faults=troubles, seed=seed) for seed, troubles in enumerate(jumps)]
    lost = [run for run in runs if run.desk.log.results and not run.desk.log.results[0].won]
    assert lost, "no jump cost a game, so nothing was tested"
    for run in runs:
        assert not wrongs(run)
        if run in lost:
            assert "moved" in (run.outcomes[0].blame if run.results == ["lost"] else run.error)
        else:
            assert run.results == ["won"]


@pytest.mark.sampled
@pytest.mark.parametrize("at", [0.01, FIRST_DIG, MIDWAY])
def test_a_frozen_page_is_waited_out(at):
    run = play(faults=[faults.Frozen(at, lasts=8)], wait=10)
    assert (run.error, run.results, wrongs(run)) == (None, ["won"], [])


@pytest.mark.parametrize("at", [0.3, 0.4, 0.5, 0.6])
def test_a_pointer_that_is_reported_late_on_a_frozen_page_is_not_taken_for_a_dead_mouse(at):
    run = play(faults=[faults.LatePointer(), faults.Frozen(FIRST_DIG + at, lasts=4)])
    assert (run.error, run.results) == (None, ["won"])


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(8))
def test_a_stalled_page_gets_no_click_until_a_dig_is_overdue(seed):
    """A browser that is slow to draw a dialog goes on showing the board, but gives the clicks to the dialog."""
    at = FIRST_DIG + 0.2 + 0.03 * seed
    run = play(faults=[faults.Frozen(at, lasts=0.6)], seed=seed)
    assert run.results == ["won"]
    assert [click for click in run.clicks if 0.1 < click.sent - at < 0.5] == []


def test_a_page_that_stays_frozen_is_named():
    run = play(faults=[faults.Frozen(MIDWAY, lasts=30)])
    assert run.reason is Cause.FROZEN
    assert "calibrate" not in run.error
    assert run.ended_at - MIDWAY == pytest.approx(LONGEST_IN_VAIN, abs=0.5)


def test_it_plays_on_captures_that_take_a_third_of_a_second():
    run = play(PracticeGame(EASY), faults=[faults.SlowGrabs()])
    assert (run.error, run.results) == (None, ["won"])


def test_a_pixel_fix_that_sends_the_pointer_off_the_board_is_named():
    run = play(PracticeGame(EASY), settings=Settings(pixel_fix=(0, -200)))
    assert "pixelFix = [0, -200]" in run.error
    assert not run.clicks


def test_it_waits_for_the_hand_that_started_it_to_rest():
    run = play(faults=[faults.RestlessHand(lasts=0.8)])
    assert run.results == ["won"]
    assert run.clicks[0].sent > 0.8


def test_a_pointer_that_is_reported_late_on_a_page_that_answers_late_is_no_hand():
    run = play(faults=[faults.LatePointer(), faults.Lagging(seconds=0.3)])
    assert (run.error, run.results) == (None, ["won"])


@pytest.mark.parametrize("swapped", [False, True])
def test_a_game_with_every_covered_cell_flagged_is_won_in_good_time(swapped):
    game = PracticeGame(MEDIUM, seed=5)
    game.resume_midway(0.7)
    game.resume(flags=range(MEDIUM.board.size))
    assert game.position().marks.count("F") - MEDIUM.board.mines > 50
    run = play(game, faults=[faults.SwappedButtons()] if swapped else [])
    assert (run.error, run.results) == (None, ["won"])
    assert run.ended_at < 6


@pytest.mark.slow
def test_the_end_panel_is_found_under_a_warm_tint():
    runs = [play(coin_flip_game(mined), Setup(tint=tints.warm), games=2) for mined in (0, 1)]
    assert sorted(run.results for run in runs) == [["lost", "lost"], ["won", "won"]]


def test_a_loss_that_comes_before_any_number_is_read_is_owned():
    game = PracticeGame(EASY, 2)

    def dig_a_mine(step):
        if step.seen.known.opened and not game.state.ended:
            click(game, min(game.mines))

    assert play(game, listeners=[dig_a_mine]).results == ["lost"]
