"""What lies over a board, or was done to its picture, must bring no wrong cell and no wrong ending."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from bot.board import COVERED, EASY, HARD, MEDIUM, MINE, NUMBERS, UNREAD, Board, Side, State
from bot.formats.pictures import open_picture, to_frame
from bot.games.practice.game import PracticeGame
from bot.google.colours import BLASTS, GRASS, HEADER, INKS, SKY, TOUCH_GROUND
from bot.vision import Reader, find_scene
from bot.vision.refusals import OnlyGrassError, OtherGameError, PartialBoardError
from bot.vision.screenshot import read_frame
from tests.practice.desk import Desk
from tests.practice.support import dig, safe_cells
from tests.support import FIXTURES, costly
from tests.vision.support import LABELS, as_image, midway, misreadings, screenshot

FAULTS = FIXTURES.parent.parent / "shared" / "captures" / "faults"
REAL = FIXTURES / "real" / "medium-100-hover.png"
TRUTH = "".join(LABELS[REAL.with_suffix(".json")]["grid"])


def mixed(frame, other, share):
    return (frame + (np.asarray(other, float) - frame) * share).round().astype(np.uint8)


def as_gif(image, colours, dither=Image.Dither.FLOYDSTEINBERG):
    return to_frame(image.quantize(palette=image.quantize(colours), dither=dither))


def open_all_but_one(game):
    """The one that is left has the most mines round it, so that no zero opens it."""
    neighbours = game.position().board.neighbours
    game.resume(sorted(safe_cells(game), key=lambda cell: len(game.mines.intersection(neighbours[cell])))[:-1])


def ended(result, difficulty=MEDIUM, seed=1):
    desk = midway(difficulty=difficulty, seed=seed)
    if result is State.WON:
        open_all_but_one(desk.game)
    dig(desk, safe_cells(desk.game)[0] if result is State.WON else min(desk.game.mines))
    return desk


def after(desk, seconds):
    desk.devices.clock.sleep(seconds)
    return screenshot(desk).copy()


def reader_of(frame):
    return Reader(find_scene(frame), frame.shape)


def drawn_on_every_cell(draw):
    image = as_image(open_picture(REAL))
    for cell in range(len(TRUTH)):
        row, column = MEDIUM.board.place(cell)
        draw(ImageDraw.Draw(image), 30 * column + 15, 30 * row + 15, TRUTH[cell])
    return read_frame(to_frame(image)).position.marks


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_speck_in_every_cell_changes_nothing(colour):
    assert drawn_on_every_cell(lambda pen, x, y, _: pen.point((x - 2, y), colour)) == TRUTH


@pytest.mark.sampled
@pytest.mark.parametrize("colour", ["red", "blue", "magenta", "white"])
@pytest.mark.parametrize("radius", [6, 9, 12])
def test_a_ring_leaves_a_covered_cell_covered_and_makes_no_other_number(colour, radius):
    marks = drawn_on_every_cell(lambda pen, x, y, _: (x + y) % 90 or pen.circle((x, y), radius, None, colour, 2))
    assert not misreadings(marks, TRUTH)
    assert [mark == COVERED for mark in marks] == [mark == COVERED for mark in TRUTH]


@pytest.mark.sampled
@pytest.mark.parametrize("colour", BLASTS)
def test_confetti_over_a_digit_makes_no_other_number(colour):
    marks = drawn_on_every_cell(
        lambda pen, x, y, mark: mark in NUMBERS[2:] and pen.rectangle((x - 6, y - 2, x + 4, y + 4), colour)
    )
    assert not misreadings(marks, TRUTH)


def highlighted(colour, opacity, y, width):
    frame = open_picture(REAL)
    stroke = np.s_[y - width // 2 : y + width // 2, 30:510]
    frame[stroke] = mixed(frame[stroke], (*colour[::-1], 255), opacity)
    return frame


PENS = st.sampled_from([*BLASTS, (255, 255, 0)]), st.floats(0.25, 0.7)


@costly
@example((255, 0, 0), 0.44, 75, 30)
@example((255, 140, 0), 0.5, 135, 30)
@given(*PENS, st.integers(45, 375), st.integers(18, 42))
def test_a_highlighters_stroke_is_no_mine_and_makes_no_other_number(colour, opacity, y, width):
    reading = read_frame(highlighted(colour, opacity, y, width))
    assert reading.state is State.PLAYING
    assert not misreadings(reading.position.marks, TRUTH)


@costly
@example((219, 50, 54), 0.5, 30, 30)
@example((219, 50, 54), 0.5, 384, 42)
@example((182, 72, 242), 0.3, 30, 42)
@given(*PENS, st.integers(30, 44) | st.integers(376, 390), st.integers(18, 42))
def test_a_stroke_that_hides_an_edge_of_the_board_gives_no_false_edge(colour, opacity, y, width):
    with suppress(PartialBoardError, OtherGameError):
        reading = read_frame(highlighted(colour, opacity, y, width))
        assert reading.state is State.PLAYING
        assert reading.open_sides == set(Side) or not misreadings(reading.position.marks, TRUTH)


@pytest.mark.sampled
@pytest.mark.parametrize("start", range(0, 30, 3))
def test_the_round_end_of_a_stroke_is_no_mine(start):
    image = as_image(screenshot(desk := midway()))
    covered = desk.game.position().marks.index("####")
    row, column = MEDIUM.board.place(covered)
    x, y = desk.box[0] + 30 * column + start, desk.box[1] + 30 * row + 15
    ImageDraw.Draw(image).rounded_rectangle((x, y - 9, x + 70, y + 9), 9, (175, 130, 80))
    assert read_frame(to_frame(image)).state is State.PLAYING


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_on_its_side_is_turned_upright(turns):
    reading = read_frame(np.rot90(screenshot(desk := midway(flags=4)), turns))
    assert (reading.position, reading.straightened) == (desk.game.position(), True)


@pytest.mark.parametrize(("columns", "rows"), [(17, 15), (10, 9), (24, 21)])
def test_snake_is_no_minesweeper(columns, rows):
    image = Image.new("RGB", (32 * columns + 56, 32 * rows + 120), TOUCH_GROUND)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, 69), HEADER)
    pen.circle((40, 35), 14, (231, 71, 29))  # the score's apple, and then the trophy
    pen.rectangle((120, 20, 144, 50), (250, 190, 20))
    for row, column in np.ndindex(rows, columns):
        x, y = 28 + 32 * column, 94 + 32 * row
        pen.rectangle((x, y, x + 31, y + 31), GRASS[(row + column) % 2])
    pen.line((90, 238, 190, 238), (78, 124, 246), 26)
    for look in (read_frame, find_scene):
        with pytest.raises(OnlyGrassError):
            look(to_frame(image))


@pytest.mark.parametrize("frame", range(1, 9))
def test_a_small_dithered_gif_of_flying_turf_gives_no_wrong_number(frame):
    label = FIXTURES / "real" / "medium-125-serif-opening.json"
    with Image.open(label.with_name(LABELS[label]["pictures"][frame])) as image:
        small = image.convert("RGB").resize((324, 252), Image.Resampling.BICUBIC)
    assert not misreadings(read_frame(as_gif(small, 128)).position.marks, "".join(LABELS[label]["grid"]))


@pytest.mark.sampled
@pytest.mark.parametrize(("colours", "scale"), [(64, 0.6), (128, 1), (256, 0.8)])
@pytest.mark.parametrize("frame", [1, 2, 4, 8])
def test_a_gif_that_has_no_room_for_every_ink_gives_no_wrong_number(frame, colours, scale):
    label = FIXTURES / "real" / "medium-125-serif-opening.json"
    with Image.open(label.with_name(LABELS[label]["pictures"][frame])) as image:
        small = image.convert("RGB").resize([round(scale * side) for side in image.size], Image.Resampling.LANCZOS)
    marks = read_frame(as_gif(small, colours, Image.Dither.NONE)).position.marks
    assert not misreadings(marks, "".join(LABELS[label]["grid"]))


def test_a_gif_with_one_true_ink_is_not_trusted_for_the_others():
    frame = open_picture(REAL)
    for ink, nearest in ((INKS[1], (70, 96, 60)), (INKS[3], INKS[0])):
        frame[np.abs(frame[..., :3] - np.array(ink[::-1])).max(axis=-1) < 60, :3] = nearest[::-1]
    assert not misreadings(read_frame(as_gif(as_image(frame), 256, Image.Dither.NONE)).position.marks, TRUTH)


def test_slivers_of_dirt_beside_flying_turf_are_not_taken_for_compression():
    desk = Desk(PracticeGame(HARD, 0))
    dig(desk, 252)
    after(desk, 0.03)
    marks = read_frame(after(desk, 0.03)).position.marks
    assert sum(mark in NUMBERS[1:] for mark in marks) > 10
    assert not misreadings(marks, desk.game.position().marks)


@costly
@given(st.floats(0.05, 0.6), st.integers(0, 400), st.integers(0, 290))
def test_the_fading_card_makes_no_other_number(opacity, left, top):
    frame = open_picture(REAL)
    card = np.s_[top : top + 120, left : left + 120]
    frame[card] = mixed(frame[card], 0, opacity)
    assert not misreadings(read_frame(frame).position.marks, TRUTH)


@pytest.mark.sampled
@pytest.mark.parametrize("share", [0.2, 0.35, 0.5, 0.7])
@pytest.mark.parametrize("colour", [(255, 255, 255), SKY], ids=["white", "blue"])
@pytest.mark.parametrize("stage", ["fresh", "midway", "one cell left"])
def test_a_veil_is_no_ending(share, colour, stage):
    desk = Desk(PracticeGame(HARD)) if stage == "fresh" else midway()
    if stage == "one cell left":
        open_all_but_one(desk.game)
    frame = screenshot(desk)
    assert reader_of(frame).ending(mixed(frame, (*colour[::-1], 255), share)) is None


@pytest.mark.sampled
@pytest.mark.parametrize("difficulty", [EASY, MEDIUM], ids=lambda difficulty: difficulty.name)
@pytest.mark.parametrize("result", [State.WON, State.LOST])
def test_a_fading_panel_is_never_the_other_result(difficulty, result):
    reader = reader_of(screenshot(midway(difficulty=difficulty, seed=1)))
    desk = ended(result, difficulty)
    before, panel = after(desk, 2.5), after(desk, 60)
    for share in (0.15, 0.3, 0.5, 0.7, 0.9):
        frame = mixed(before, panel, share)
        assert reader.ending(frame) in (result, None), share
        assert read_frame(frame).state is result, share


@pytest.mark.parametrize("result", [State.WON, State.LOST])
@pytest.mark.parametrize("difficulty", [EASY, HARD, Board(16, 30, 99)], ids=["easy", "hard", "30 x 16"])
def test_the_panel_is_found_under_a_warm_tint(result, difficulty):
    desk = ended(result, difficulty)
    scene = find_scene((after(desk, 90) * (0.58, 0.8, 1, 1)).astype(np.uint8))
    assert scene.panel.state is result
    assert scene.grid.box == pytest.approx(desk.box, abs=3)


@pytest.mark.parametrize("seconds", [1.3, 1.8, 2.4, 5])
def test_a_win_is_told_as_the_water_rises_even_in_64_colours(seconds):
    frame = after(ended(State.WON), seconds)
    assert read_frame(frame).state is read_frame(as_gif(as_image(frame), 64)).state is State.WON


@pytest.mark.parametrize("seed", range(4))
def test_a_game_just_lost_shows_its_mine_and_no_invented_flag(seed):
    desk = ended(State.LOST, seed=seed)
    reading = read_frame(after(desk, 0.6))
    marks, dug = reading.position.marks, min(desk.game.mines)
    assert (reading.state, marks[dug]) == (State.LOST, MINE)
    assert reading.fatal in (dug, None)
    assert {cell for cell, mark in enumerate(marks) if mark in MINE + "F"} <= desk.game.mines


def test_a_lone_mine_is_the_one_that_was_dug():
    image = as_image(open_picture(REAL))
    cell = TRUTH.index(COVERED)
    y, x = (30 * side for side in MEDIUM.board.place(cell))
    ImageDraw.Draw(image).rectangle((x, y, x + 29, y + 29), BLASTS[2])
    ImageDraw.Draw(image).circle((x + 15, y + 15), 7.5, tuple(round(level * 0.65) for level in BLASTS[2]))
    reading = read_frame(to_frame(image))
    assert (reading.state, reading.fatal) == (State.LOST, cell)


@pytest.mark.skipif(not FAULTS.is_dir(), reason="the shared pictures are not here")
def test_pictures_that_once_went_wrong():
    for case in map(json.loads, (FAULTS / "expected.jsonl").read_text(encoding="utf-8").splitlines()):
        reading = read_frame(open_picture(FAULTS / case["file"]))
        rows = reading.position.rows()
        seen = {"state": reading.state, "grid": rows, "mines": reading.total.mines}
        assert all(seen[key] == case[key] for key in seen.keys() & case.keys()), case["file"]
        assert "not_safe" not in case or reading.open_sides or "edges" in reading.assumed[0], case["file"]
        for place, number in case.get("never_other_than", {}).items():
            row, column = map(int, place.split(","))
            assert rows[row][column] in (number, UNREAD, COVERED), case["file"]
