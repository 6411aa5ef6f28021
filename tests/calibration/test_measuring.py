"""`calibrate` on the in-memory desk, whose page sees the pointer at a known offset."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import DIFFICULTIES, EASY, HARD, MEDIUM
from bot.devices import Rect
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.watcher import Watcher
from calibration.hover import measure_pixel_fix
from tests.practice import faults, tints
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.support import costly

BIG = (Rect(0, 0, 1500, 1300),)


def board_on(desk):
    return Watcher(desk.devices.screen, desk.devices.clock).wait_for(1)


def measured(game, *troubles, **setup):
    desk = Desk(game, Setup(**setup))
    view = board_on(desk)
    for trouble in troubles:
        desk.add(trouble)
    pixel_fix = measure_pixel_fix(desk.devices, view)
    assert not desk.log.clicks
    return pixel_fix


@pytest.mark.sampled
@pytest.mark.parametrize("difficulty", DIFFICULTIES.values(), ids=DIFFICULTIES)
@pytest.mark.parametrize("offset", [(0, 0), (7, -12)])
def test_on_a_plain_screen_the_measurement_is_exact(difficulty, offset):
    assert measured(PracticeGame(difficulty), pointer_offset=offset) == (-offset[0], -offset[1])


@costly
@given(
    difficulty=st.sampled_from([EASY, MEDIUM, HARD]),
    scale=st.sampled_from([0.67, 0.8, 1.1, 1.25, 1.5, 2]),
    shift=st.floats(0, 1),
    across=st.floats(-0.5, 0.5),
    down=st.floats(-0.5, 0.5),
    progress=st.sampled_from([0, 0.3, 0.7]),
)
def test_any_offset_up_to_half_a_cell_is_found_within_a_pixel(difficulty, scale, shift, across, down, progress):
    game = PracticeGame(difficulty)
    if progress:
        game.resume_midway(progress, right_flags=3, wrong_flags=1)
    offset = tuple(round(share * difficulty.cell_size * scale) for share in (across, down))
    x, y = measured(game, monitors=BIG, origin=(90 + shift, 170 + shift), scale=scale, pointer_offset=offset)
    assert max(abs(x + offset[0]), abs(y + offset[1])) <= 1


@pytest.mark.sampled
@pytest.mark.parametrize(
    "setup",
    [
        {"pixels_per_point": 2, "tint": tints.display_p3, "pointer_drawn": True, "grab_cost": 0.02},
        {"pointer_drawn": True},
        {"tint": tints.warm},
        {"search_page": True},
        {"monitors": (Rect(0, 0, 800, 600), Rect(-1000, -300, 1000, 800)), "origin": (-900, -200)},
    ],
    ids=["retina", "pointer drawn", "warm", "search", "negative monitor"],
)
def test_other_screens(setup):
    assert measured(PracticeGame(MEDIUM), pointer_offset=(-9, 4), **setup) == (9, -4)


@pytest.mark.parametrize("origin", [(0, 60), (680, 400)])
def test_a_board_against_the_edge_of_the_screen(origin):
    assert measured(PracticeGame(HARD), origin=origin, pointer_offset=(12, -12)) == (-12, 12)


@pytest.mark.parametrize("trouble", [faults.Lagging(), faults.LateMoves(), faults.Frozen(0.5)], ids=repr)
def test_a_slow_computer_gives_the_same_answer(trouble):
    assert measured(PracticeGame(EASY), trouble, pointer_offset=(20, 1)) == (-20, -1)


def test_an_offset_of_over_a_cell_is_not_taken_for_a_small_one():
    assert measured(PracticeGame(HARD), pointer_offset=(30, -28)) == (-30, 28)


@pytest.mark.parametrize("trouble", [faults.Covered(), faults.MouseTaken(lasts=60), faults.Frozen(lasts=60)], ids=repr)
def test_no_highlight_gives_no_number(trouble):
    with pytest.raises(BotError, match=r"highlight does not follow the pointer.*--pixel-fix"):
        measured(PracticeGame(EASY), trouble)


def test_an_offset_that_grows_across_the_board_is_refused():
    desk = Desk(PracticeGame(HARD))
    mouse = desk.devices.mouse
    move = mouse.move
    mouse.move = lambda point: move(point._replace(x=round(640 + (point.x - 640) * 0.96)))
    with pytest.raises(BotError, match="no pixelFix can cure it"):
        measure_pixel_fix(desk.devices, board_on(desk))
