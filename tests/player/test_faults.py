"""The bot follows the board or stops with the cause. It never clicks blind."""

from dataclasses import replace

import pytest

from bot.board import HARD, MEDIUM
from bot.devices import Button
from bot.formats.settings import Settings
from bot.games.practice.game import PracticeGame
from bot.player.pending import MOST_UNANSWERED
from tests.player.judge import wrongs
from tests.player.support import FIRST_DIG, play
from tests.practice import faults, tints
from tests.practice.log import Fate
from tests.practice.scenery import Setup

MIDWAY = FIRST_DIG + 0.5  # of a game of Hard


def play_hard(*troubles, **options):
    return play(PracticeGame(HARD, seed=3), faults=troubles, **options)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "fault",
    [
        faults.Frozen(MIDWAY),
        faults.DroppedClicks(),
        faults.LateClicks(),
        faults.Unfocused(),
        faults.Covered(MIDWAY, lasts=0.6),
        faults.Covered(MIDWAY, (0.3, 0.3, 0.3, 0.3), lasts=0.6),
    ],
    ids=repr,
)
def test_it_wins_despite(fault):
    run = play_hard(fault)
    assert (run.error, run.results, wrongs(run)) == (None, ["won"], [])


@pytest.mark.sampled
@pytest.mark.parametrize("fault", [faults.Moved(1.5), faults.Moved(1.5, (25, 0)), faults.Zoomed(1.5)], ids=repr)
def test_it_follows_a_board_that_moves_between_clicks(fault):
    run = play(faults=[fault], settings=Settings(delay=1))
    assert (run.error, run.results) == (None, ["won"])
    assert all(click.fate is Fate.ON_BOARD for click in run.clicks)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("fault", "words", "patience"),
    [
        (faults.Escaped(MIDWAY), "Esc", faults.ONE_FRAME),
        (faults.Cornered(MIDWAY), "corner", 0.05),
        (faults.MouseTaken(MIDWAY, lasts=2), "you took the mouse", 1.6),
        (faults.Covered(MIDWAY), "covered", 10.5),
        (faults.Covered(MIDWAY, (0.6, 0.6, 0.5, 0.5)), "covered", 10.5),
        (faults.ScrolledOff(MIDWAY), "out of view", 10.5),
        (faults.Restarted(MIDWAY, heard=True), "restarted", 1.5),
        (faults.Restarted(MIDWAY), "restarted", 12),
        (faults.DeadMouse(MIDWAY), "no effect", 11),
    ],
    ids=repr,
)
def test_it_stops_in_time_with_the_cause(fault, words, patience):
    run = play_hard(fault)
    assert words in run.error
    assert run.ended_at - fault.at < patience
    assert not wrongs(run)


def test_esc_is_heard_during_a_long_delay():
    run = play(faults=[faults.Escaped(MIDWAY)], settings=Settings(delay=10))
    assert "Esc" in run.error
    assert run.ended_at < MIDWAY + 0.05


@pytest.mark.sampled
@pytest.mark.parametrize("lag", [0.05, 0.2, 0.35, 0.5])
def test_a_lagging_page_costs_no_game_and_no_guess(lag):
    run = play(faults=[faults.Lagging(seconds=lag)], seed=4)
    assert (run.error, run.results, run.outcomes[0].guesses) == (None, ["won"], 0)


def test_unanswered_digs_are_bounded():
    unanswered = []
    for moment in (MIDWAY / 2, MIDWAY):
        run = play_hard(faults.Frozen(moment, lasts=20))
        assert "stopped answering" in run.error
        unanswered.append(sum(click.shown > moment + 1 and click.button is Button.LEFT for click in run.clicks))
    assert 0 < max(unanswered) <= MOST_UNANSWERED + 4  # and one now and then, to see if the page is back


def test_moves_that_land_late_are_not_taken_for_the_user():
    run = play_hard(faults.LateMoves())
    assert (run.error, run.results) == (None, ["won"])


@pytest.mark.parametrize("told", [False, True])
def test_with_swapped_buttons_no_mine_is_dug_for_a_flag(told):
    run = play(faults=[faults.SwappedButtons()], flags=True, settings=Settings(swap_buttons=told))
    assert (run.error, run.results) == (None, ["won"])
    assert run.clicks[0].acted_as is (Button.RIGHT if told else Button.LEFT), "the probe, which digs unless it is told"


def test_buttons_that_are_swapped_in_mid_game_cost_no_game():
    run = play_hard(faults.SwappedButtons(MIDWAY), chords=False)
    assert (run.error, run.results, wrongs(run)) == (None, ["won"], [])


def test_it_waits_for_the_user_to_switch_to_the_tab_and_says_so():
    run = play(faults=[faults.Covered(lasts=1.2)], wait=30)
    assert run.results == ["won"]
    assert ["no Minesweeper board is in view" in words for words in run.said] == [True]
    assert 1.2 < run.clicks[0].sent < 1.5


@pytest.mark.parametrize(
    ("setup", "fault", "words"),
    [
        (Setup(), faults.Covered(), "no Minesweeper board"),
        (Setup(search_page=True), faults.Covered(), "board"),
        (Setup(), faults.ScrolledOff(), "covers part of the board"),
        (Setup(), faults.Covered(part=(0.1, 0.1, 0.3, 0.3)), "covers part of the board"),
        (Setup(tint=tints.overexposed), faults.Fault(), "HDR"),
    ],
)
def test_an_unreadable_board_ends_the_run_in_time_and_untouched(setup, fault, words):
    run = play(setup=replace(setup, time_limit=3), faults=[fault], wait=1)
    assert words in run.error
    assert not run.clicks


def test_a_board_of_another_difficulty_is_named_and_untouched():
    run = play(PracticeGame(MEDIUM), wanted=HARD)
    assert "medium, not hard" in run.error
    assert not run.clicks
