"""The in-memory screens and clock."""

import numpy as np
import pytest

from bot.board import COVERED, State
from bot.devices import Button, Point, Rect
from bot.errors import BotError
from bot.games.practice.clock import HangError, VirtualClock
from bot.games.practice.desk import plain_desk
from bot.google.colours import GRASS, HEADER
from tests.practice import tints
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.scenery import Setup
from tests.practice.support import bounds, canvas, dig, look, matching, rgb, walled_game

LEFT_MONITOR = Rect(-1600, -200, 1600, 1000)
SETUPS = [
    Setup(),
    Setup(scale=0.67),
    Setup(scale=1.25, origin=(100.5, 90.5)),
    Setup(scale=2),
    Setup(pixels_per_point=2),
    Setup(monitors=(Rect(0, 0, 1280, 900), LEFT_MONITOR), origin=(-900, -100), scale=1.5),
]


@pytest.mark.parametrize("setup", SETUPS)
def test_the_board_is_seen_and_clicked_where_its_box_says(setup):
    desk = Desk(walled_game(), setup)
    monitor = desk.devices.screen.monitors()[-1]
    seen = np.array(bounds(matching(desk.devices.screen.grab(monitor), GRASS[0], 10))) / setup.pixels_per_point
    left, top, width, height = desk.box
    assert seen + monitor[:2] * 2 == pytest.approx([left, top, left + width, top + height], abs=1.01)
    for cell in (0, 9, 70, 79):
        dig(desk, cell)
    assert [click.cell for click in desk.log.clicks] == [0, 9, 70, 79]


def test_a_plain_grab_is_the_canvas_and_stays_as_it_was():
    desk = Desk(walled_game())
    frame = look(desk)
    dig(desk, 0)
    desk.devices.clock.sleep(0.5)
    assert np.array_equal(look(desk), canvas(desk.game))
    assert np.array_equal(frame, canvas(walled_game()))
    assert frame.flags.c_contiguous
    assert not frame.flags.writeable


def test_the_products_plain_desk_shows_the_same_as_this_one():
    desk = Desk(walled_game())
    plain = plain_desk(walled_game())
    for cell, button in [(0, Button.LEFT), (5, Button.RIGHT), (4, Button.MIDDLE), (47, Button.LEFT)]:
        for devices in (plain, desk.devices):
            assert devices.mouse.click(desk.centre(cell), button)
        for _ in range(5):
            for devices in (plain, desk.devices):
                devices.clock.sleep(0.0113)
            assert np.array_equal(*(each.screen.grab(Rect(400, 200, 500, 500)) for each in (plain, desk.devices)))
    assert desk.game.state is State.WON


def test_a_grab_off_the_monitors_is_refused():
    with pytest.raises(BotError, match="not wholly on the screen"):
        Desk(walled_game()).devices.screen.grab(Rect(-1, 0, 50, 50))


@pytest.mark.parametrize(
    ("tint", "grass"),
    [(tints.display_p3, (179, 214, 101)), (tints.warm, (170, 191, 58)), (tints.overexposed, (232, 255, 113))],
)
def test_a_tint_shifts_the_colours(tint, grass):
    assert rgb(look(Desk(walled_game(), Setup(tint=tint)))[5, 5]) == pytest.approx(grass, abs=2)


def test_the_search_page_is_dim_and_holds_other_green_pictures():
    desk = Desk(walled_game(), Setup(search_page=True))
    page = desk.devices.screen.grab(Rect(0, 0, 400, 900))
    assert page[-1, 0, :3].max() < 128
    assert matching(page, GRASS[0]).any()
    assert matching(page, HEADER).any()
    assert np.array_equal(look(desk), canvas(desk.game))


@pytest.mark.parametrize("drawn", [True, False])
def test_the_pointer_can_be_drawn_into_the_capture(drawn):
    desk = Desk(walled_game(), Setup(pointer_drawn=drawn))
    desk.devices.mouse.move(desk.centre(0))
    assert matching(look(desk)[:45, :45], (0, 0, 0)).any() == drawn


def test_a_pointer_offset_moves_hover_and_clicks_but_not_the_reported_position():
    desk = Desk(walled_game(), Setup(pointer_offset=(30, 0)))
    desk.devices.mouse.move(desk.centre(0))
    desk.settle()
    assert desk.devices.mouse.position() == desk.centre(0)
    assert (rgb(look(desk)[5, 5]), rgb(look(desk)[5, 50])) == (GRASS[0], (185, 220, 118))
    assert dig(desk, 0).cell == 1


def test_the_pointer_stops_at_the_edge_of_the_monitors():
    mouse = Desk(walled_game()).devices.mouse
    mouse.move(Point(-50, 5000))
    assert mouse.position() == (0, 899)


def test_a_click_shows_only_after_the_latency_and_at_a_frame():
    desk = Desk(walled_game())
    desk.devices.mouse.click(desk.centre(0), Button.LEFT)
    desk.devices.clock.sleep(0.02)
    assert set(desk.game.position().marks) == {COVERED}
    desk.settle()
    assert desk.game.state is State.PLAYING
    assert desk.log.clicks[0].shown == pytest.approx(2 / 60)


def test_a_slow_grab_can_run_ahead_and_then_shows_the_past():
    desk = Desk(walled_game(), Setup(grab_cost=0.02))
    fresh = look(desk)
    assert desk.time == pytest.approx(0.02)
    desk.devices.screen.grab_ahead(Rect(*map(round, desk.box)))
    dig(desk, 0)
    desk.devices.clock.sleep(0.3)
    start = desk.time
    assert np.array_equal(look(desk), fresh)
    assert desk.time - start < 0.001
    assert not np.array_equal(look(desk), fresh)


def test_the_log_tells_what_each_click_did():
    desk = Desk(walled_game())
    desk.devices.mouse.click(Point(5, 5), Button.LEFT)
    for cell in (0, 5, 54, 54, 54, 54):
        dig(desk, cell)
    clicks = desk.log.clicks
    assert [click.fate for click in clicks] == [Fate.OFF_BOARD] + [Fate.ON_BOARD] * 6
    assert [index for index, click in enumerate(clicks) if click.dug_mine] == [2]
    assert [index for index, click in enumerate(clicks) if click.after_end] == [3, 4, 5, 6]
    assert [index for index, click in enumerate(clicks) if click.restarted] == [6]
    assert [result.won for result in desk.log.results] == [False]


def test_even_a_busy_loop_meets_the_time_limit():
    stop_key = Desk(walled_game(), Setup(time_limit=0.05)).devices.stop_key
    with pytest.raises(HangError):
        while not stop_key.pressed():
            pass


def test_the_clock_runs_actions_at_their_times_and_in_order():
    clock, done = VirtualClock(10), []
    for name, time in [("late", 2), ("first", 1), ("second", 1), ("never", 4)]:
        clock.call_at(time, lambda name=name: done.append((name, clock.time)))
    clock.sleep(3)
    assert done == [("first", 1), ("second", 1), ("late", 2)]
