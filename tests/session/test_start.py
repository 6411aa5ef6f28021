"""Only a board that answers the pointer is played, and the person hears why any other is not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, DIFFICULTIES, EASY, MEDIUM
from bot.devices import Rect
from bot.formats.settings import Settings
from bot.games.practice.game import PracticeGame
from bot.player.stops import Cause
from bot.session.session import Session
from tests.player.judge import wrongs
from tests.player.support import play
from tests.practice import faults, tints
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.scenery import Setup
from tests.practice.tabs import FILM
from tests.support import costly

PICTURES = ["untouched", "midway", "won", "lost", FILM]


def assert_won(run):
    assert (run.error, run.results, wrongs(run)) == (None, ["won"], [])


@pytest.mark.sampled
@pytest.mark.parametrize("shows", PICTURES)
def test_a_picture_gets_no_click_and_the_game_that_follows_it_is_won(shows):
    run = play(PracticeGame(EASY), faults=[faults.OtherTab(shows=shows, lasts=3)], wait=5)
    assert_won(run)
    assert run.clicks[0].sent > 3
    assert run.said


def test_a_picture_is_named_and_the_pointer_is_left_to_the_person():
    hand = faults.MouseTaken(at=1, speed=(0, -700))
    run = play(PracticeGame(EASY), faults=[faults.OtherTab(shows="midway"), hand], wait=5)
    assert (run.reason, run.clicks) == (Cause.NO_BOARD, [])
    assert "may be a picture" in run.error
    assert "may be a picture" in run.said[0]
    assert max(run.desk.log.moves) < 1


@pytest.mark.parametrize("shows", ["won panel", "lost panel"])
def test_a_picture_of_an_end_panel_gets_one_click_at_most(shows):
    run = play(PracticeGame(EASY), faults=[faults.OtherTab(shows=shows)], wait=5)
    assert (run.reason, run.outcomes) == (Cause.NO_NEXT_GAME, [])
    assert [click.fate for click in run.clicks] == [Fate.ON_COVER]


@costly
@given(
    st.sampled_from(list(DIFFICULTIES.values())),
    st.integers(0, 10**6),
    st.sampled_from([None, 0.3, 0.9, 0.99]),
    st.sampled_from([0.5, 0.67, 1, 2]),
    st.sampled_from([None, tints.display_p3, tints.warm]),
    st.sampled_from([0, 0.3, 0.6]),
)
def test_a_real_game_always_answers(difficulty, seed, played, scale, tint, lag):
    game = PracticeGame(difficulty, seed)
    if played:
        game.resume_midway(played, right_flags=4, wrong_flags=1)
    desk = Desk(game, Setup((Rect(0, 0, 1300, 1200),), scale=scale, tint=tint), [faults.Lagging(seconds=lag)])
    if not game.state.ended:
        assert Session(desk.devices, print).find_board(None, 0).difficulty is difficulty
        assert not desk.log.clicks


def test_a_game_with_one_cell_left_and_every_mine_flagged_answers():
    game = PracticeGame(MEDIUM, 3)
    game.resume_midway(0.9)
    marks, around = game.position().marks, MEDIUM.board.neighbours
    last = next(
        c for c, mark in enumerate(marks) if mark == COVERED and c not in game.mines and game.mines & {*around[c]}
    )
    game.resume(flags=[last, *game.mines])
    game.resume(set(range(MEDIUM.board.size)) - game.mines)
    assert_won(play(game))


@pytest.mark.parametrize(
    ("setup", "settings", "words"),
    [
        (Setup(), Settings(pixel_fix=(45, 0)), "1 cell further right. Every click is moved by pixelFix = [45, 0]"),
        (Setup(pointer_offset=(0, -90)), Settings(), "2 cells higher. Run "),
    ],
)
def test_a_pointer_that_lights_another_cell_names_its_cure_and_clicks_nothing(setup, settings, words):
    run = play(PracticeGame(EASY), setup, settings=settings)
    assert (run.reason, run.clicks) == (Cause.MISAIMED, [])
    assert words in run.error


@pytest.mark.parametrize("played", [False, True])
def test_a_page_that_takes_ctrl_to_be_down_gets_a_tap_and_is_won(played):
    game = PracticeGame(MEDIUM)
    if played:
        game.resume_midway(0.4)
    run = play(game, faults=[faults.CtrlStuck()])
    assert_won(run)
    assert run.desk.log.ctrl_taps == 1


@pytest.mark.sampled
@pytest.mark.parametrize(("seed", "clicks"), [(0, 10), (16, 122), (30, 90), (38, 16)])
def test_ctrl_that_sticks_in_mid_game_is_tapped_even_if_only_one_dig_is_left_to_show_it(seed, clicks):
    run = play(PracticeGame(MEDIUM, seed), faults=[faults.CtrlStuck(after=clicks)])
    assert_won(run)
    assert run.desk.log.ctrl_taps == 1


def test_where_no_key_can_be_sent_the_person_is_asked_to_tap_ctrl():
    run = play(setup=Setup(sends_keys=False), faults=[faults.CtrlStuck(lasts=4)])
    assert_won(run)
    assert ["Tap Ctrl" in words for words in run.said] == [True]


def test_no_swap_or_retry_keeps_it_clicking_for_ever():
    run = play(setup=Setup(sends_keys=False), faults=[faults.CtrlStuck()])
    assert run.reason is Cause.BUTTONS_CHANGED
    assert run.ended_at < 11


def test_where_keys_are_not_heard_digs_that_flag_stop_it():
    ctrl = faults.ModifierHeld(after=8, lasts=0.4, reported=False)
    run = play(setup=Setup(hears_keys=False), faults=[ctrl], chords=False)
    assert (run.reason, wrongs(run)) == (Cause.BUTTONS_CHANGED, [])
    assert "you may be at the keyboard" in run.error


def test_a_mouse_button_that_is_held_down_is_named():
    run = play(faults=[faults.ButtonHeld(lasts=1.5)], wait=5)
    assert_won(run)
    assert ["mouse button is held" in words for words in run.said] == [True]


def test_each_reason_for_waiting_is_told_within_two_seconds_and_only_once():
    troubles = [faults.Covered(lasts=2.5), faults.Covered(part=(0, 0.75, 0.42, 0.5), lasts=5)]
    desk, said = Desk(PracticeGame(MEDIUM), faults=troubles), []
    Session(desk.devices, lambda words: said.append((desk.time, words))).find_board(None, 10)
    (first_at, first), (second_at, second) = said
    assert (first_at < 2, 2.5 < second_at < 4.5) == (True, True)
    assert "no Minesweeper board" in first
    assert "cover" in second
