"""Each fault does to the devices what it says, and the log records it."""

from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, EASY, FLAG, State
from bot.devices import Button, Point, Rect
from bot.google.colours import GRASS
from tests.practice import faults
from tests.practice.desk import Desk
from tests.practice.log import Fate
from tests.practice.schedules import random_faults
from tests.practice.support import bounds, dig, look, matching, rgb, walled_game, win
from tests.support import costly

MONITOR = Rect(0, 0, 1280, 900)
HOME = (415, 300, 865, 660)


def desk_with(*troubles):
    return Desk(walled_game(), faults=troubles)


def grass(desk):
    return matching(desk.devices.screen.grab(MONITOR), GRASS[0], 10)


@pytest.mark.parametrize(
    ("fault", "seen"),
    [
        (faults.Moved(1, (90, -40), lasts=1), (505, 260, 955, 620)),
        (faults.ScrolledOff(1, 0.25, lasts=1), (415, 0, 865, 270)),
        (faults.Zoomed(1, 0.8, lasts=1), (460, 336, 820, 624)),
        (faults.Covered(1, (0, 0, 1, 0.5), lasts=1), (415, 480, 865, 660)),
    ],
)
def test_the_view_changes_while_the_fault_lasts(fault, seen):
    desk = desk_with(fault)
    for wait, expected in [(0.9, HOME), (0.2, seen), (1, HOME)]:
        desk.devices.clock.sleep(wait)
        assert bounds(grass(desk)) == pytest.approx(expected, abs=1)
    (incident,) = desk.log.incidents
    assert (incident.fault, incident.happened, incident.visible) == (fault, 1, pytest.approx(61 / 60))


def test_a_move_misleads_clicks_before_a_grab_can_show_it():
    desk = desk_with(faults.Moved(0.001, (45, 0)))
    aims = desk.centre(0), desk.centre(2)
    desk.devices.clock.sleep(0.002)
    assert bounds(grass(desk)) == HOME
    for aim in aims:
        desk.devices.mouse.click(aim, Button.LEFT)
    assert [(click.fate, click.cell) for click in desk.log.clicks] == [(Fate.OFF_BOARD, None), (Fate.ON_BOARD, 1)]


def test_a_cover_takes_the_clicks_on_it():
    desk = desk_with(faults.Covered(part=(0, 0, 0.5, 1)))
    assert (dig(desk, 0).fate, desk.game.state) == (Fate.ON_COVER, State.FRESH)
    assert (dig(desk, 7).fate, desk.game.state) == (Fate.ON_BOARD, State.PLAYING)


def test_a_blind_screen_shows_no_windows_and_says_why():
    desk = desk_with(faults.WallpaperOnly(lasts=1))
    assert not grass(desk).any()
    assert "Screen Recording" in desk.devices.screen.why_blind()
    desk.devices.clock.sleep(1.1)
    assert grass(desk).any()
    assert desk.devices.screen.why_blind() is None


@pytest.mark.parametrize(("noticed", "fate"), [(True, Fate.WITHHELD), (False, Fate.DROPPED)])
def test_a_dead_mouse_does_nothing_and_says_why(noticed, fate):
    desk = desk_with(faults.DeadMouse(noticed=noticed))
    parked = desk.devices.mouse.position()
    assert dig(desk, 0).fate is fate
    assert (desk.devices.mouse.position(), desk.game.state) == (parked, State.FRESH)
    assert "Accessibility" in desk.devices.mouse.why_ignored()


def test_the_user_restarts_and_presses_escape():
    desk = desk_with(faults.Restarted(1), faults.Escaped(2))
    dig(desk, 0)
    for state, pressed in [(State.PLAYING, False), (State.FRESH, False), (State.FRESH, True)]:
        assert (desk.game.state, desk.devices.stop_key.pressed()) == (state, pressed)
        desk.devices.clock.sleep(1.1)
    assert [incident.visible for incident in desk.log.incidents] == pytest.approx([1 + 2 / 60, 2])


def test_the_user_pushes_the_mouse_and_lets_go():
    desk = desk_with(faults.MouseTaken(speed=(1000, 500), lasts=0.2))
    desk.devices.clock.sleep(1)
    assert desk.devices.mouse.position() == pytest.approx((230, 130), abs=10)


def test_the_user_holds_the_pointer_in_a_corner():
    desk = desk_with()
    desk.add(faults.Cornered())
    assert dig(desk, 0).cell == 0
    assert desk.devices.mouse.position() == (0, 0)


def test_lag_delays_the_answer_but_the_click_lands_at_once():
    click = dig(desk_with(faults.Lagging(seconds=0.5)), 0)
    assert click.landed == click.sent
    assert click.shown == pytest.approx(0.535, abs=0.01)


def test_clicks_keep_their_order_when_a_lag_ends():
    desk = desk_with(faults.Lagging(lasts=0.1))
    desk.devices.mouse.click(desk.centre(0), Button.LEFT)
    desk.devices.clock.sleep(0.2)
    dig(desk, 7)
    first, second = desk.log.clicks
    assert 0.5 < first.shown <= second.shown


def test_a_frozen_page_neither_draws_nor_answers_until_it_thaws():
    desk = desk_with(faults.Frozen(0.1, lasts=0.5))
    dig(desk, 0)
    desk.devices.clock.sleep(0.1)
    frozen = look(desk)
    desk.devices.clock.sleep(0.3)
    assert np.array_equal(look(desk), frozen)
    assert dig(desk, 7).shown > 0.6
    assert not np.array_equal(look(desk), frozen)


def test_about_the_given_share_of_clicks_is_dropped():
    desk = desk_with(faults.DroppedClicks(share=0.3))
    assert 45 <= [dig(desk, 0).fate for _ in range(200)].count(Fate.DROPPED) <= 75


def test_a_late_click_hits_whatever_is_there_when_it_lands():
    click = dig(desk_with(faults.LateClicks(seconds=0.2), faults.Moved(0.1, (0, -45))), 0)
    assert (click.landed, click.cell) == (0.2, 10)


def test_a_late_move_is_reported_late():
    desk = desk_with(faults.LateMoves(seconds=0.01))
    desk.devices.mouse.move(desk.centre(0))
    desk.devices.clock.sleep(0.004)
    assert desk.devices.mouse.position() != desk.centre(0)
    desk.devices.clock.sleep(0.006)
    assert desk.devices.mouse.position() == desk.centre(0)


def test_the_first_click_only_focuses():
    desk = desk_with(faults.Unfocused())
    assert (dig(desk, 0).fate, desk.game.state) == (Fate.ONLY_FOCUSED, State.FRESH)
    assert (dig(desk, 0).fate, desk.game.state) == (Fate.ON_BOARD, State.PLAYING)


def test_swapped_buttons_flag_with_the_left_and_dig_with_the_right():
    desk = desk_with(faults.SwappedButtons())
    dig(desk, 7)
    assert desk.game.position().marks[7] == FLAG
    desk.devices.mouse.click(desk.centre(0), Button.RIGHT)
    desk.settle()
    assert desk.game.state is State.PLAYING


def test_random_faults_are_of_many_kinds():
    assert len({type(fault) for seed in range(200) for fault in random_faults(seed, EASY.board)}) == 31


@costly
@given(st.integers(0, 9999))
def test_a_run_with_random_faults_repeats_exactly_and_every_click_meets_a_fate(seed):
    def run():
        desk = Desk(walled_game(seed=seed), faults=random_faults(seed, EASY.board), seed=seed)
        for point in [desk.centre(cell) for cell in range(6, 80, 10)]:
            desk.devices.mouse.click(point, Button.LEFT)
            desk.devices.clock.sleep(0.08)
        desk.settle()
        assert Fate.UNDER_WAY not in {click.fate for click in desk.log.clicks}
        return [astuple(click) for click in desk.log.clicks], desk.devices.screen.grab(MONITOR).tobytes()

    assert run() == run()


@pytest.mark.parametrize(
    ("fault", "button", "heard"),
    [
        (faults.DeadButton(), Button.MIDDLE, None),
        (faults.DeadButton(), Button.RIGHT, Button.RIGHT),
        (faults.DeadButton(button=Button.RIGHT), Button.RIGHT, None),
        (faults.MiddleAsLeft(), Button.MIDDLE, Button.LEFT),
        (faults.RightAsLeft(), Button.RIGHT, Button.LEFT),
        (faults.RightAsLeft(), Button.MIDDLE, Button.MIDDLE),
        (faults.SwappedButtons(), Button.MIDDLE, Button.MIDDLE),
    ],
)
def test_a_button_may_be_dead_or_arrive_as_another(fault, button, heard):
    desk = desk_with(fault)
    assert dig(desk, 0, button).acted_as is heard
    assert desk.game.position().marks[0] == {Button.LEFT: "0", Button.RIGHT: FLAG}.get(heard, "#")


@pytest.mark.parametrize(("cells", "by"), [((0, 1), (0, 45)), ((-0.2, 0), (-9, 0))])
def test_a_jump_is_measured_in_cells(cells, by):
    assert bounds(grass(desk_with(faults.Jumped(cells=cells)))) == tuple(np.add(HOME, by * 2))


def test_a_veil_fades_in_and_takes_the_clicks_from_the_start():
    desk = desk_with(faults.Veiled(1, (0, 0, 0), 0.5, fade=0.4))
    desk.devices.clock.sleep(1.001)
    assert dig(desk, 79).fate is Fate.ON_COVER
    for time, light in [(1.2, 0.75), (1.4, 0.5), (3, 0.5)]:
        desk.devices.clock.sleep(time - desk.time)
        assert rgb(look(desk)[5, 5]) == pytest.approx(np.multiply(GRASS[0], light), abs=1)


@pytest.mark.parametrize("at", [0.1, 0.105])
def test_a_veil_can_last_one_frame(at):
    desk, veiled = desk_with(faults.Veiled(at, lasts=faults.ONE_FRAME)), 0
    for frame in range(1, 15):
        desk.devices.clock.sleep(frame / 60 + 0.002 - desk.time)
        veiled += rgb(look(desk)[5, 5]) != GRASS[0]
    assert veiled == 1


def test_a_twin_stays_untouched_and_a_click_on_it_is_off_the_board():
    desk = desk_with(faults.Moved(0, (300, 0)), faults.Twin())
    fresh = look(desk)
    dig(desk, 0)
    desk.devices.mouse.click(Point(100, 400), Button.LEFT)
    desk.settle()
    assert desk.log.clicks[-1].fate is Fate.OFF_BOARD
    assert np.array_equal(desk.devices.screen.grab(Rect(5, 300, 450, 360)), fresh)


def test_slow_grabs_take_their_time():
    desk = desk_with(faults.SlowGrabs())
    look(desk)
    assert desk.time == pytest.approx(0.3)


def test_a_late_pointer_is_reported_late_but_clicks_on_time():
    desk = desk_with(faults.LatePointer())
    parked = desk.devices.mouse.position()
    assert dig(desk, 0).shown < 0.05
    assert desk.devices.mouse.position() == parked
    desk.devices.clock.sleep(0.15)
    assert desk.devices.mouse.position() == desk.centre(0)


def mark(desk, cell):
    return desk.game.position().marks[cell]


@pytest.mark.parametrize("key", ["ctrl", "alt", "shift", "super"])
def test_no_button_is_pressed_while_a_modifier_is_held(key):
    desk = desk_with(faults.ModifierHeld(key=key))
    mouse = desk.devices.mouse
    assert (mouse.modifier_held(), dig(desk, 0).fate, mark(desk, 0)) == (True, Fate.WITHHELD, COVERED)
    desk.devices.clock.sleep(0.5)
    assert (mouse.modifier_held(), dig(desk, 0).fate, mark(desk, 0)) == (False, Fate.ON_BOARD, "0")


@pytest.mark.parametrize(
    ("fault", "effect"),
    [
        (faults.ModifierSlipsIn(), FLAG),
        (faults.ModifierSlipsIn(key="alt"), COVERED),
        (faults.ModifierSlipsIn(key="shift"), "0"),
        (faults.ModifierSlipsIn(before_press=False), "0"),
        (faults.ModifierHeld(reported=False), FLAG),
    ],
)
def test_a_click_that_meets_a_key(fault, effect):
    desk = desk_with(fault)
    assert not desk.devices.mouse.modifier_held()
    assert desk.devices.mouse.click(desk.centre(0), Button.LEFT)
    desk.settle()
    assert (mark(desk, 0), desk.devices.mouse.modifier_held()) == (effect, fault.reported)


def test_ctrl_c_is_a_held_key_first_and_an_interruption_later():
    desk = desk_with(faults.CtrlC(1))
    for time, held, interrupted in [(0.9, False, False), (1.1, True, False), (1.14, True, True), (2, False, True)]:
        desk.devices.clock.sleep(time - desk.time)
        assert (desk.devices.mouse.modifier_held(), desk.devices.stop_key.interrupted()) == (held, interrupted)
    assert not desk.devices.stop_key.pressed()


def test_only_the_nth_click_of_its_button_is_dropped_and_silently():
    desk = desk_with(faults.NthClickDropped(button=Button.RIGHT, nth=2))
    clicks = [dig(desk, cell, button) for cell in (0, 1, 2) for button in (Button.MIDDLE, Button.RIGHT)]
    assert desk.game.position().marks[:3] == FLAG + COVERED + FLAG
    assert [click.fate is Fate.DROPPED for click in clicks] == [False, False, False, True, False, False]


def test_a_page_that_takes_ctrl_to_be_down_flags_until_the_key_is_tapped():
    desk = desk_with(faults.CtrlStuck())
    dig(desk, 1)
    assert (mark(desk, 1), desk.devices.mouse.modifier_held()) == (FLAG, False)
    assert desk.devices.tap_ctrl()
    assert dig(desk, 0).opened


def test_a_flag_from_before_the_game_blocks_a_dig_until_the_first_dig_throws_it_off():
    desk = desk_with(faults.Flagged(cells=(1, 77)))
    assert (dig(desk, 1).opened, desk.game.state) == (0, State.FRESH)
    dig(desk, 0)
    assert (mark(desk, 1), mark(desk, 77)) == ("0", COVERED)


def test_a_flag_that_is_planted_in_play_stays_shut_in_a_flood():
    desk = desk_with(faults.Flagged(cells=(0, 37), after=1))
    dig(desk, 0)
    assert dig(desk, 47).opened > 1
    assert (mark(desk, 0), mark(desk, 37)) == ("0", FLAG)


def test_r_between_two_clicks_sends_the_second_into_the_new_game():
    desk = desk_with(faults.Restarted(after=1))
    desk.devices.mouse.click(desk.centre(0), Button.LEFT)
    dig(desk, 47)
    assert [click.game for click in desk.log.clicks] == [0, 1]
    assert (mark(desk, 0), mark(desk, 47)) == (COVERED, "0")


def at_the_panel(desk):
    win(desk.game)
    desk.devices.clock.sleep(7)
    look(desk)
    return desk


def test_the_window_can_lose_the_focus_on_the_end_panel():
    desk = desk_with(faults.Unfocused(on_panel=True))
    assert dig(desk, 0).fate is Fate.ON_BOARD
    at_the_panel(desk)
    assert [(click.fate, click.restarted) for click in (dig(desk, 54), dig(desk, 54))] == [
        (Fate.ONLY_FOCUSED, False),
        (Fate.ON_BOARD, True),
    ]


def test_a_right_click_opens_the_context_menu_anywhere_but_on_the_bare_canvas():
    assert not dig(desk_with(), 0, Button.RIGHT).opened_menu
    assert dig(desk_with(faults.Covered()), 0, Button.RIGHT).opened_menu
    assert dig(at_the_panel(desk_with()), 54, Button.RIGHT).opened_menu


@pytest.mark.parametrize("closed", [False, True])
def test_the_context_menu_hides_the_board_and_takes_the_next_click_unless_it_is_closed(closed):
    desk = desk_with()
    desk.devices.mouse.click(Point(400, 290), Button.RIGHT)
    desk.settle()
    assert rgb(look(desk)[5, 5]) != GRASS[0]
    if closed:
        desk.devices.close_menu()
    assert dig(desk, 79).fate is (Fate.ON_BOARD if closed else Fate.ON_CONTEXT_MENU)
    assert desk.log.context_menu is None
