"""Boards of any size, their mine totals, their parts, and pictures that hold no board of Google's."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from PIL import Image

from bot.assumptions import AssumedTotal, MineTotal, NoTotal, Origin, UnseenEdges
from bot.board import EASY, FLAG, HARD, MEDIUM, Board, Side
from bot.devices import Rect
from bot.errors import BotError
from bot.formats.pictures import open_picture, to_frame
from bot.games.practice.game import PracticeGame
from bot.google.colours import DIRT, GRASS, HEADER, TOUCH_GROUND
from bot.google.layout import HEADER_HEIGHT
from bot.vision import Grid, NoBoardError, find_scene
from bot.vision.refusals import NightTintError, PartialBoardError, TinyBoardError
from bot.vision.screenshot import read_frame
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.support import FIXTURES, costly
from tests.vision.support import LABELS, as_image, as_jpeg, midway, misreadings, screenshot

LARGE = (Rect(0, 0, 1700, 1200),)
REAL_HARD = FIXTURES / "real" / "hard-100.png"


def cut(frame, box, pitch, top, left, rows, columns):
    x, y = round(box[0] + left * pitch), round(box[1] + top * pitch)
    return frame[y : y + round(rows * pitch), x : x + round(columns * pitch)]


def as_on_a_phone(desk):
    """The same header and cells, with the touch layout's ground between and round them."""
    left, top, width, height = map(round, desk.box)
    frame, ground = screenshot(desk), (*TOUCH_GROUND[::-1], 255)
    phone = np.full((height + 110, width + 44, 4), ground, np.uint8)
    phone[:60] = (*HEADER[::-1], 255)
    phone[:60, 22:-22] = frame[top - 60 : top, left : left + width]
    phone[85:-25, 22:-22] = frame[top : top + height, left : left + width]
    return phone


@costly
@given(st.integers(9, 24), st.integers(15, 32), st.floats(0.11, 0.2), st.sampled_from([0.8, 1, 1.25]))
def test_any_board_is_counted_and_its_total_is_the_counter_plus_the_flags(rows, columns, density, scale):
    board = Board(rows, columns, round(rows * columns * density))
    desk = midway(Setup(LARGE, (40, 130), scale), board, flags=4)
    reading = read_frame(screenshot(desk))
    assert reading.position == desk.game.position()
    assert (reading.mines, reading.open_sides, reading.assumed) == (board.mines, frozenset(), [])


def test_a_named_size_with_another_total_has_no_name():
    scene = find_scene(screenshot(Desk(PracticeGame(Board(14, 18, 70)))))
    assert (scene.grid.difficulty, scene.mine_total) == (None, MineTotal(70, Origin.READ, usual=40))
    assert scene.grid.scale == pytest.approx(1, abs=0.03)


def test_more_flags_than_mines_make_the_counter_negative_and_the_total_stays():
    game = PracticeGame(EASY, 1)
    game.resume_midway(0.3, 8, 6)
    assert game.position().marks.count(FLAG) > EASY.board.mines
    scene = find_scene(screenshot(Desk(game)))
    assert (scene.grid.difficulty, scene.mine_total.origin) == (EASY, Origin.READ)


def test_without_its_header_a_named_board_is_assumed_whole_and_that_is_said():
    reading = read_frame(open_picture(REAL_HARD))
    assert (reading.difficulty, reading.mines, reading.open_sides) == ("hard", None, frozenset())
    assert reading.assumptions == [UnseenEdges(frozenset(Side)), AssumedTotal(99)]
    assert "top, bottom, left and right edges" in reading.assumed[0]


def test_the_touch_layout_is_read_and_told_from_the_mouses():
    desk = midway(Setup(LARGE, (40, 130)), Board(19, 12, 35), flags=4)
    phone = as_on_a_phone(desk)
    assert find_scene(phone).touch
    assert not find_scene(screenshot(desk)).touch
    assert read_frame(phone).position == desk.game.position()


@costly
@given(st.integers(0, 8), st.integers(0, 10), st.integers(4, 11), st.integers(4, 13))
def test_a_crop_is_a_part_with_the_right_cells_or_says_what_it_assumed(top, left, rows, columns):
    truth = [row[left : left + columns] for row in LABELS[REAL_HARD.with_suffix(".json")]["grid"][top : top + rows]]
    assume(sum(map(str.isdigit, "".join(truth))) > 3)
    reading = read_frame(cut(open_picture(REAL_HARD), (0, 0), HARD.cell_size, top, left, rows, columns))
    assert reading.position.rows() == truth
    assert (reading.open_sides == set(Side) and reading.mines is None) or "edges" in reading.assumed[0]


ENDS = st.tuples(st.floats(-0.25, 0.25), st.integers(4, 8), st.floats(-0.25, 0.25))


@costly
@given(
    st.sampled_from(["hard-100", "hard-80-serif", "hard-100-p3"]), st.integers(1, 11), st.integers(1, 15), ENDS, ENDS
)
def test_a_small_crop_that_ends_near_the_lines_loses_no_cell(name, top, left, down, across):
    label = LABELS[FIXTURES / "real" / f"{name}.json"]
    frame = open_picture(FIXTURES / "real" / f"{name}.png")
    pitch = frame.shape[1] / HARD.board.columns
    truth = [row[left : left + across[1]] for row in label["grid"][top : top + down[1]]]
    assume(sum(map(str.isdigit, "".join(truth))) > 3)
    rows, columns = (
        slice(round((first + before) * pitch), round((first + cells + after) * pitch))
        for first, (before, cells, after) in ((top, down), (left, across))
    )
    seen = read_frame(frame[rows, columns]).grid
    assert [row[1:-1] for row in seen[1:-1]] == [row[1:-1] for row in truth[1:-1]]
    assert not misreadings("".join(seen), "".join(truth))


@pytest.mark.sampled
@pytest.mark.parametrize("page", [None, 30, 255], ids=["alone", "on a dark page", "on a white page"])
def test_the_smallest_crops_are_read(page):
    frame, rows = open_picture(REAL_HARD), LABELS[REAL_HARD.with_suffix(".json")]["grid"]
    box, read, blocks = LABELS[REAL_HARD.with_suffix(".json")]["board"], 0, 0
    for top, left in product(range(0, 17, 3), range(0, 20, 3)):
        block = [row[left : left + 3] for row in rows[top : top + 3]]
        if sum(map(str.isdigit, "".join(block))) < 2:
            continue
        crop, blocks = cut(frame, box, 25, top, left, 3, 3.7 if page else 3), blocks + 1
        with suppress(NoBoardError):
            seen = read_frame(np.pad(crop, ((20, 20), (20, 20), (0, 0)), constant_values=page) if page else crop).grid
            assert seen == block
            read += 1
    assert read >= 0.9 * blocks > 0


@pytest.mark.parametrize("gap", [3, 5, 11])
def test_of_two_boards_side_by_side_the_larger_is_found(gap):
    frame = np.full((700, 1300, 4), 255, np.uint8)
    for difficulty, left in ((MEDIUM, 0), (HARD, 540 + gap)):
        desk = midway(difficulty=difficulty)
        x, y, width, height = map(round, desk.box)
        frame[40 : 100 + height, left : left + width] = screenshot(desk)[y - 60 : y + height, x : x + width]
    grid = find_scene(frame).grid
    assert (grid.board, grid.box) == (HARD.board, (540 + gap, 100, 600, 500))


def test_a_crop_of_easys_size_is_a_part_if_its_numbers_need_cells_beyond_it():
    grid = LABELS[REAL_HARD.with_suffix(".json")]["grid"]

    def overflows(top, left):
        return any(
            grid[top][x].isdigit()
            and int(grid[top][x]) > "".join(row[x - 1 : x + 2] for row in grid[top : top + 2]).count("#")
            for x in range(left + 1, left + 9)
        )

    top, left = next((y, x) for y in range(2, 12, 2) for x in range(2, 14, 2) if overflows(y, x))
    reading = read_frame(cut(open_picture(REAL_HARD), (0, 0), HARD.cell_size, top, left, 8, 10))
    assert (reading.difficulty, reading.mines, reading.open_sides) == (None, None, set(Side))


def test_a_part_is_closed_where_the_picture_shows_the_boards_edge():
    desk = midway()
    left, top, _, _ = map(round, desk.box)
    corner = screenshot(desk)[: top + 200, : left + 260]
    assert read_frame(corner).open_sides == {Side.BOTTOM, Side.RIGHT}


def test_asked_for_a_part_it_assumes_nothing():
    reading = read_frame(open_picture(REAL_HARD), part=True)
    assert (reading.mines, reading.open_sides, list(map(type, reading.assumptions))) == (None, set(Side), [NoTotal])


@pytest.mark.parametrize("side", ["bottom", "left", "right"])
@pytest.mark.parametrize("cells", [1, 2, 4])
def test_a_window_that_ends_between_two_cells_makes_no_smaller_board(side, cells):
    desk = midway(flags=6)
    frame = screenshot(desk).copy()
    left, top, width, height = map(round, desk.box)
    hidden = cells * MEDIUM.cell_size
    window = {"bottom": np.s_[top + height - hidden :], "left": np.s_[:, : left + hidden]}
    frame[window.get(side, np.s_[:, left + width - hidden :])] = 240
    with pytest.raises(PartialBoardError):
        find_scene(frame)


@pytest.mark.sampled
@pytest.mark.parametrize("stage", ["fresh", "midway"])
@pytest.mark.parametrize("colour", [0, 40, 255])
@pytest.mark.parametrize("window", [np.s_[:, 210:], np.s_[:460, 200:], np.s_[100:, 70:], np.s_[:520, 40:], np.s_[95:]])
def test_whatever_a_window_leaves_of_a_board_is_blamed_on_the_window(stage, colour, window):
    desk = Desk(PracticeGame(HARD)) if stage == "fresh" else midway(difficulty=HARD)
    frame = screenshot(desk).copy()
    left, top, _, _ = map(round, desk.box)
    frame[top - HEADER_HEIGHT :, left - 10 :][window] = colour
    with pytest.raises(PartialBoardError):
        find_scene(frame)


def recoloured(frame, old, new):
    for before, after in zip(old, new, strict=True):
        frame = np.where((frame[..., :3] == before[::-1]).all(axis=-1)[..., None], np.uint8((*after, 255)), frame)
    return frame


@pytest.mark.sampled
@pytest.mark.parametrize(
    "theme",
    [
        lambda frame: frame[..., [2, 1, 0, 3]],
        lambda frame: frame[..., [0, 2, 1, 3]],
        lambda frame: 255 - frame,
        lambda frame: to_frame(as_image(frame).convert("L")),
        lambda frame: recoloured(frame, GRASS, [(240, 170, 120), (232, 160, 110)]),
        lambda frame: recoloured(frame, DIRT, [(76, 70, 70), (66, 60, 60)]),
    ],
    ids=["red for blue", "red for green", "inverted", "grey", "blue grass", "dark dirt"],
)
def test_a_recoloured_theme_is_refused_as_such_and_pointed_to_the_text_grid(theme):
    with pytest.raises(NoBoardError, match=r"recoloured theme.*text grid") as refusal:
        read_frame(theme(screenshot(midway())))
    assert not isinstance(refusal.value, PartialBoardError)


def test_the_classic_grey_game_is_pointed_to_the_text_grid():
    tile = np.full((24, 24, 4), 192, np.uint8)
    tile[:3], tile[:, :3], tile[-3:], tile[:, -3:] = 255, 255, 128, 128
    with pytest.raises(NoBoardError, match=r"another game.*text grid"):
        read_frame(np.tile(tile, (16, 30, 1)))


@pytest.mark.sampled
@pytest.mark.parametrize("gains", [(0.3, 0.68, 1), (0.1, 0.55, 1), (0, 0.42, 1), (0.15, 0.45, 0.8)])
def test_a_deep_night_tint_is_refused_as_such(gains):
    with pytest.raises(NightTintError, match="night light"):
        read_frame((screenshot(midway()) * (*gains, 1)).astype(np.uint8))


@pytest.mark.sampled
@pytest.mark.parametrize("pitch", [5, 7, 9, 11])
def test_small_cells_are_blamed_even_in_a_jpeg(pitch):
    with pytest.raises(TinyBoardError):
        read_frame(as_jpeg(open_picture(REAL_HARD), pitch / HARD.cell_size, 75))


def test_a_thumbnail_is_refused_as_too_small():
    with pytest.raises(TinyBoardError):
        read_frame(to_frame(as_image(screenshot(Desk(PracticeGame(HARD)))).resize((460, 324), Image.Resampling.BOX)))


@example(301, GRASS[0], 28)
@given(st.integers(0, 10_000), st.sampled_from([GRASS[0], DIRT[0]]), st.integers(2, 30))
def test_a_mottled_lawn_is_no_board_nor_part_of_one(seed, colour, grain):
    noise = np.random.default_rng(seed).normal(0, 6, (240 // grain + 1, 300 // grain + 1, 1))
    lawn = Image.fromarray((noise + colour).astype(np.uint8)).resize((300, 240), Image.Resampling.BICUBIC)
    with pytest.raises(NoBoardError) as refusal:
        find_scene(to_frame(lawn))
    assert not isinstance(refusal.value, PartialBoardError)


def test_an_array_of_three_channels_is_taken_as_opencv_gives_it():
    frame = open_picture(REAL_HARD)
    assert find_scene(frame[..., :3]).grid == find_scene(frame).grid


@pytest.mark.parametrize("pixels", [None, np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3)), "shot.png"])
def test_anything_else_is_refused_with_what_a_frame_is(pixels):
    with pytest.raises(BotError, match="height x width x 3"):
        find_scene(pixels)


def test_a_grid_made_from_a_difficulty_is_the_grid_of_its_board():
    grid = Grid.of(MEDIUM.board, (10, 20, 1080, 840))
    assert (grid.difficulty, grid.scale) == (MEDIUM, 2)
    assert replace(grid, left=0).board == MEDIUM.board
