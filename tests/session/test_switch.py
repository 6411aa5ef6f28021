"""The bot picks a difficulty in the menu, clicks only what it has seen, and abandons no game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import DIFFICULTIES, EASY, HARD, MEDIUM, Board, State
from bot.devices import Rect
from bot.games.practice.art import Look
from bot.games.practice.game import PracticeGame
from bot.player.stops import Cause, StoppedError
from bot.session.session import Session
from bot.session.switch import Switch
from tests.practice import faults, tints
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.scenery import Setup
from tests.practice.support import click, walled_game, win
from tests.support import costly

ALL = list(DIFFICULTIES.values())


def switch(desk, wanted):
    """Returns the new board, or the reason for the stop."""
    session = Session(desk.devices, print)
    try:
        return Switch(desk.devices, session.guard, session.hands).to(wanted, session.find_board(None, 1))
    except StoppedError as stop:
        return stop
    finally:
        desk.settle()


def fates(desk):
    return [click.fate for click in desk.log.clicks]


@pytest.mark.slow
@costly
@given(
    st.permutations(ALL),
    st.builds(Look, labels=st.just(("Leicht", "Mittel", "Schwer")), dark=st.booleans()),
    st.builds(Setup, scale=st.sampled_from([0.8, 1, 1.5]), tint=st.sampled_from([None, tints.display_p3])),
)
def test_two_clicks_on_the_menu_bring_the_wanted_board(order, look, setup):
    desk = Desk(PracticeGame(order[0], look=look), setup)
    placement = switch(desk, order[1])
    assert (placement.difficulty, desk.game.difficulty, desk.game.state) == (order[1], order[1], State.FRESH)
    assert placement.centre(0) == pytest.approx(desk.centre(0), abs=1)
    assert fates(desk) == [Fate.ON_MENU] * 2


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("game", "setup", "fault"),
    [
        (Board(16, 30, 99), Setup(), faults.Fault()),
        (EASY, Setup(pixels_per_point=2, pointer_drawn=True), faults.Fault()),
        (EASY, Setup(), faults.Unfocused()),
        (EASY, Setup(), faults.Lagging()),
        (EASY, Setup(), faults.RestlessHand(speed=(60, 60), lasts=5)),
    ],
)
def test_it_switches_despite(game, setup, fault):
    desk = Desk(PracticeGame(game), setup, [fault])
    assert switch(desk, HARD).difficulty is HARD
    assert set(fates(desk)) <= {Fate.ON_MENU, Fate.ONLY_FOCUSED}


@pytest.mark.sampled
@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize("wait", [0.9, 6.1, 8])
def test_it_switches_at_any_time_after_the_end(won, wait):
    desk = Desk(walled_game())
    if won:
        win(desk.game)
    else:
        desk.game.resume([0])
        click(desk.game, 5)
    desk.devices.clock.sleep(wait)
    assert switch(desk, MEDIUM).difficulty is MEDIUM
    assert (desk.game.state, len(desk.log.results)) == (State.FRESH, 1)


def test_a_game_in_progress_is_left_alone():
    desk = Desk(walled_game())
    desk.game.resume([0])
    assert "in progress" in str(switch(desk, HARD))
    assert not desk.log.clicks


@pytest.mark.parametrize(
    ("setup", "fault"),
    [(Setup(origin=(300, 20)), faults.Fault()), (Setup(), faults.Covered(part=(0, -0.2, 0.3, 0.15)))],
    ids=["off the screen", "under a window"],
)
def test_a_menu_that_is_not_seen_is_not_clicked(setup, fault):
    desk = Desk(walled_game(), setup, [fault])
    assert "menu is not in view" in str(switch(desk, HARD))
    assert not desk.log.clicks


def test_no_item_is_clicked_if_the_list_does_not_open():
    desk = Desk(walled_game(), faults=[faults.SwappedButtons()])
    assert switch(desk, HARD).reason is Cause.NO_SWITCH
    assert [(click.fate, click.opened_menu) for click in desk.log.clicks] == [(Fate.ON_MENU, True)]


def test_a_menu_under_a_backdrop_is_not_clicked_again():
    desk = Desk(walled_game(), faults=[faults.Unfocused(), faults.Veiled(1, (0, 0, 0), 0.1)])
    assert switch(desk, HARD).reason is Cause.NO_SWITCH
    assert fates(desk) == [Fate.ONLY_FOCUSED]


def test_a_board_that_does_not_fit_the_screen_is_named():
    desk = Desk(walled_game(), Setup(monitors=(Rect(0, 0, 800, 560),), origin=(100, 100), grab_cost=0.2))
    assert "zoom out" in str(switch(desk, HARD))


def test_esc_stops_a_switch():
    desk = Desk(walled_game(), faults=[faults.Escaped(0.03)])
    assert switch(desk, HARD).reason is Cause.ESC
    assert not desk.log.clicks


@pytest.mark.slow
def test_a_tour_plays_each_difficulty_in_turn():
    desk = Desk(PracticeGame(MEDIUM, seed=1), Setup(grab_cost=0.018))
    session = Session(desk.devices, print)
    outcomes = list(session.play(session.find_board(None, 1), 2, ALL[:2]))
    played = [(difficulty, True) for difficulty in ALL[:2] for _ in range(2)]
    assert [(outcome.difficulty, outcome.result is State.WON) for outcome in outcomes] == played
    assert [(result.difficulty, result.won) for result in desk.log.results] == played
    assert not any(click.abandoned or click.fate is Fate.OFF_BOARD for click in desk.log.clicks)
