"""The practice game on many screens."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import DIFFICULTIES, EASY, FLAG, HARD, MEDIUM, State
from bot.devices import Rect
from bot.games.practice.art import Look
from bot.games.practice.game import PracticeGame
from bot.google.colours import DIRT, GRASS, INKS, RIM, WATER
from bot.vision import TOLERANCE, NoBoardError, find_scene
from bot.vision.cells.colour_table import Table
from bot.vision.ending.signs import ending
from bot.vision.palette import FAMILIAR, Palette, fit_palette
from tests.practice import tints
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.practice.support import dig, safe_cells
from tests.support import costly
from tests.vision.support import midway, misreadings, read, screenshot

LARGE = (Rect(0, 0, 1500, 1300),)
difficulties = st.sampled_from(list(DIFFICULTIES.values()))
shares = st.floats(0, 1)


def table_of(rendering):
    return Table(Palette((rendering,), rendering.show(GRASS), rendering.show(DIRT)), TOLERANCE)


TABLES = {rendering: table_of(rendering) for rendering in FAMILIAR}


@given(
    st.sampled_from(FAMILIAR), st.integers(1, 8), st.sampled_from(DIRT), st.sampled_from([*GRASS, RIM]), shares, shares
)
def test_no_mixture_of_ink_dirt_and_turf_rules_the_true_number_out(rendering, number, dirt, turf, inked, turfed):
    ink, dirt, turf = rendering.show([INKS[number - 1], dirt, turf])
    colour = (dirt + (ink - dirt) * inked) * (1 - turfed) + turf * turfed
    pixel = np.append(colour.round(), 255).astype(np.uint8).view(np.uint32)
    assert TABLES[rendering].look_up(pixel)[0] >> number & 1


@pytest.mark.parametrize("number", range(1, 8))
def test_one_pixel_of_solid_ink_rules_every_other_number_out(number):
    pixel = np.array([*INKS[number - 1][::-1], 255], np.uint8).view(np.uint32)
    assert TABLES[FAMILIAR[0]].look_up(pixel)[0] & 0x1FF == 1 << number


@costly
@given(difficulties, st.floats(0.67, 2), st.floats(10, 250), st.floats(130, 250), st.booleans(), st.booleans())
def test_a_board_is_found_and_read_at_any_place_and_zoom(difficulty, scale, left, top, serif, wide):
    setup = Setup(LARGE, (left, top), scale, tint=tints.display_p3 if wide else None)
    desk = midway(setup, difficulty, flags=4, look=Look(serif))
    frame = screenshot(desk)
    assert find_scene(frame).grid.box == pytest.approx(desk.box, abs=2)
    assert read(frame).position == desk.game.position()


@pytest.mark.parametrize("scale", [0.67, 1, 1.1, 1.5])
@pytest.mark.parametrize("shade", [0, 1])
def test_rare_digits_are_read_at_half_pixel_offsets(scale, shade):
    board = HARD.board
    cells = {number: board.cell(2 + shade, 2 + 4 * (number - 5)) for number in range(5, 9)}
    mines = {mine for number, cell in cells.items() for mine in board.neighbours[cell][:number]}
    mines |= set(range(board.size - 99 + len(mines), board.size))
    game = PracticeGame(HARD, dealer=lambda _: frozenset(mines))
    game.resume([board.cell(10, 10), *cells.values()])
    marks = read(screenshot(Desk(game, Setup(origin=(100.5, 100.5), scale=scale)))).position.marks
    assert [marks[cell] for cell in cells.values()] == list("5678")
    assert marks == game.position().marks


@pytest.mark.parametrize(
    "look", [Look(True), Look(False, (2, -2), 0), Look(True, (-2, 2), 90), Look(False, (0, 2), 45)]
)
def test_a_restyle_changes_no_reading(look):
    desk = midway(look=look, flags=4)
    assert read(screenshot(desk)).position == desk.game.position()


@pytest.mark.sampled
@pytest.mark.parametrize("drawn", [False, True], ids=["hover", "pointer in the capture"])
@pytest.mark.parametrize("mark", "#F0123")
def test_flags_and_threes_are_told_apart_wherever_the_pointer_is(mark, drawn):
    desk = midway(Setup(pointer_drawn=drawn), HARD, flags=30)
    truth = desk.game.position().marks
    assert any(truth[cell : cell + 2] in (FLAG + "3", "3" + FLAG) for cell in range(len(truth)))
    desk.devices.mouse.move(desk.centre(truth.index(mark)))
    desk.devices.clock.sleep(0.1)
    marks = read(screenshot(desk)).position.marks
    assert not misreadings(marks, truth)
    assert sum(seen != true for seen, true in zip(marks, truth, strict=True)) <= (2 if drawn else 0)


def test_an_overexposed_board_is_refused_with_the_cure():
    with pytest.raises(NoBoardError) as refusal:
        read(screenshot(midway(Setup(tint=tints.overexposed))))
    assert "HDR" in refusal.value.cure_for_picture


@pytest.mark.sampled
@pytest.mark.parametrize("difficulty", [EASY, MEDIUM, HARD], ids=lambda difficulty: difficulty.name)
@pytest.mark.parametrize("result", [State.WON, State.LOST])
@pytest.mark.parametrize("cropped", [False, True], ids=["screen", "game alone"])
def test_an_ending_is_told_at_every_stage(difficulty, result, cropped):
    desk = midway(difficulty=difficulty, seed=1)
    game = desk.game
    game.resume(safe_cells(game)[:3] if result is State.WON else [])
    while not game.state.ended:
        dig(desk, safe_cells(game)[0] if result is State.WON else min(game.mines))
    states = []
    for wait in (0.5, 1, 1.5, 2, 30):
        desk.devices.clock.sleep(wait)
        frame = screenshot(desk)
        states.append(read(game.picture() if cropped else frame).state)
    assert game.panel_shown
    assert states == [result] * 5


@pytest.mark.sampled
@pytest.mark.parametrize("colour", [(255, 255, 255), WATER[0]], ids=["white", "blue as the water"])
@pytest.mark.parametrize("fresh", [True, False], ids=["fresh", "midway"])
def test_a_window_over_the_board_is_no_win_wherever_its_edge_falls(colour, fresh):
    frame = screenshot(Desk(PracticeGame(EASY, 1)) if fresh else midway(difficulty=EASY, seed=1))
    scene = find_scene(frame)
    left = round(scene.grid.box[0])
    for edge in range(left, left + 5 * EASY.cell_size):
        covered = frame.copy()
        covered[:, :edge, :3] = colour[::-1]
        assert ending(covered, scene.grid, scene.palette) is None, edge - left


@costly
@given(st.integers(0, 10_000), st.sampled_from([Setup(tint=tints.display_p3), Setup(search_page=True, scale=1.25)]))
def test_the_panel_is_found_wherever_mines_have_gone_off_around_it(seed, setup):
    desk = midway(setup, EASY, seed)
    dig(desk, min(desk.game.mines))
    desk.devices.clock.sleep(30)
    scene = find_scene(screenshot(desk))
    assert scene.panel.state is desk.game.state
    assert scene.grid.box == pytest.approx(desk.box, abs=3)


@given(st.sampled_from([*GRASS, *DIRT, (255, 255, 255), (0, 0, 0)]), st.integers(1, 700), st.integers(1, 700))
def test_a_plain_picture_holds_no_board(colour, width, height):
    with pytest.raises(NoBoardError):
        find_scene(np.full((height, width, 4), (*colour[::-1], 255), np.uint8))


@pytest.mark.parametrize("rendering", FAMILIAR)
@pytest.mark.parametrize("shade", [0, 1])
def test_turf_over_the_other_shade_is_no_tint(rendering, shade):
    grid = find_scene(screenshot(Desk(PracticeGame(EASY, 1)))).grid
    grounds = rendering.show(DIRT)[grid.parity]
    grounds[:6] = rendering.show(GRASS)[shade]
    assert np.array_equal(fit_palette(grid, grounds).grass, rendering.show(GRASS))
