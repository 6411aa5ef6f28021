"""Chords, and what clicks cost the page."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY, FLAG, MINE, State
from bot.devices import Button
from bot.games.rules import Game, deal
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.practice.support import WALL, dig, look, walled_game


def walled(digs, flags):
    game = Game(EASY.board, lambda _: WALL)
    for cell in flags:
        game.toggle_flag(cell)
    for cell in digs:
        game.dig(cell)
    return game


@pytest.mark.parametrize(
    ("flags", "cell"),
    [([5], 6), ([5, 15, 16], 6), ([5, 15, 25], 16), ([5, 15], 5)],
    ids=["too few flags", "too many", "a covered cell", "a flag"],
)
def test_a_chord_does_nothing_on(flags, cell):
    assert walled([6], flags).chord(cell) == []


def test_a_chord_on_a_blank_does_not_finish_a_flood_that_a_flag_stopped():
    game = walled([0], [11])
    game.toggle_flag(11)
    assert game.chord(0) == []


def test_a_chord_floods_and_the_flood_stops_at_a_flag():
    game = walled([6], [5, 15, 37])
    assert {7, 16, 17, 27, 57} <= set(game.chord(6))
    assert game.position().marks[37] == FLAG


def test_a_chord_beside_a_wrong_flag_digs_the_mine_and_the_rest_too():
    game = walled([6], [5, 7])
    game.chord(6)
    assert (game.state, game.position().marks[15:18]) == (State.LOST, MINE + "30")
    assert game.chord(6) == []


@given(st.integers(0, 9999), st.lists(st.integers(0, 79), max_size=80))
def test_while_every_flag_is_on_a_mine_no_chord_loses(seed, cells):
    game = Game(EASY.board, lambda first: deal(EASY.board, first, Random(seed)))
    opened = game.dig(44)
    for cell in cells:
        if cell in game.mines:
            game.toggle_flag(cell)
        opened += game.chord(cell)
    assert sorted(opened) == [cell for cell, mark in enumerate(game.position().marks) if mark.isdigit()]
    assert game.state is (State.WON if len(opened) == 70 else State.PLAYING)


@pytest.mark.parametrize(("flags", "lost"), [([5, 15], False), ([5, 7], True)])
def test_the_log_tells_what_a_chord_did(flags, lost):
    desk = Desk(walled_game())
    desk.game.resume([6], flags)
    click = dig(desk, 6, Button.MIDDLE)
    assert (click.acted_as, click.dug_mine, len(desk.log.results)) == (Button.MIDDLE, lost, lost)
    assert click.opened == sum(map(str.isdigit, desk.game.position().marks)) - 1 > 0


@pytest.mark.parametrize(("button", "frames"), [(Button.LEFT, 1), (Button.MIDDLE, 10), (Button.RIGHT, 10)])
def test_costly_clicks_queue_and_left_ones_hold_frames_back(button, frames):
    desk = Desk(walled_game(), Setup(page_cost=0.0017, click_cost=0, grab_cost=0))
    dig(desk, 0)
    start = desk.time + Setup().latency
    for _ in range(100):
        desk.devices.mouse.click(desk.centre(0), button)
    pictures = set()
    desk.devices.clock.sleep(start - desk.time)
    while desk.time < start + 0.168:
        pictures.add(look(desk).tobytes())
        desk.devices.clock.sleep(0.004)
    desk.settle()
    assert len(pictures) - 1 == frames
    assert desk.log.clicks[-1].shown == pytest.approx(start + 0.18, abs=0.01)
