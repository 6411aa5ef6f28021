"""The header's counter, and what outweighs it."""

import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import bot
from bot.assumptions import MineTotal, Origin
from bot.board import COVERED, FLAG, MEDIUM, UNSEEN, Board, Position
from bot.formats.pictures import open_picture
from bot.google.colours import HEADER
from bot.misreadings import conflicting_numbers, doubted
from bot.vision import find_scene
from bot.vision.cells.surface import Surface
from bot.vision.header.counter import Counter
from bot.vision.header.total import mine_total
from tests.support import FIXTURES
from tests.vision.support import LABELS, as_jpeg, midway

COUNTER_LEFT, COUNTER_WIDTH, BASELINE = 217, 42, 38  # on Medium, in page pixels


def with_counter(game, number, scale=1, stripes="rgb"):
    """Its digits are smoothed by subpixels, as on Windows: each channel samples its own third of a pixel."""
    frame = cv2.resize(game.picture(), None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    left, width, height = (round(side * scale) for side in (COUNTER_LEFT - 2, COUNTER_WIDTH, 50))
    text = Image.new("L", (3 * width, 3 * height))
    font = ImageFont.load_default(round(60 * scale))
    ImageDraw.Draw(text).text((9 * scale, 3 * round(BASELINE * scale)), str(number), 255, font, anchor="ls")
    thirds = cv2.blur(np.asarray(text, np.float32).reshape(height, 3, -1).mean(axis=1) / 255, (3, 1))
    ink = thirds.reshape(height, width, 3)[..., :: -1 if stripes == "rgb" else 1]
    frame[:height, left : left + width, :3] = HEADER[::-1] + (255 - np.array(HEADER[::-1])) * ink
    return frame


@pytest.mark.sampled
@pytest.mark.parametrize("stripes", ["rgb", "bgr"])
@pytest.mark.parametrize("scale", [0.8, 1, 1.25, 1.5, 2])
def test_the_counter_is_read_through_subpixel_text(scale, stripes):
    for number in (40, 20, 68):
        scene = find_scene(with_counter(midway().game, number, scale, stripes))
        assert scene.mine_total == MineTotal(number, Origin.READ, usual=40)


def test_a_total_that_the_numbers_rule_out_gives_way_to_the_usual_one_and_that_is_said():
    game = midway().game
    picture = with_counter(game, 4)[..., 2::-1]
    advice = bot.solve(picture)
    assert (advice.snapshot.mines, advice.snapshot.difficulty) == (None, "medium")
    assert "total of 4" in advice.assumed[0]
    assert "40 mines" in advice.assumed[1]
    assert advice.safe
    assert not {MEDIUM.board.cell(*place) for place in advice.safe} & game.mines
    assert bot.read(picture, mines=40).assumed == []


@pytest.mark.parametrize(
    ("counter", "lossy", "expected"),
    [
        (Counter(38, plain=False), False, (40, Origin.READ)),
        (Counter(18, plain=False), False, (40, Origin.ASSUMED)),
        (Counter(18, plain=True), False, (20, Origin.READ)),
        (Counter(35, plain=True), True, (40, Origin.ASSUMED)),
        (Counter(68, plain=True), True, (70, Origin.ASSUMED)),
    ],
)
def test_the_usual_total_holds_unless_the_picture_plainly_says_otherwise(counter, lossy, expected):
    total = mine_total(counter, Surface([FLAG] * 2 + [UNSEEN] * 50 + [COVERED] * 200, 0), 40, lossy)
    assert (total.mines, total.origin) == expected


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        (MineTotal(1, Origin.READ, usual=2), MineTotal(2, Origin.ASSUMED, usual=2, misread=1)),
        (MineTotal(1, Origin.READ, usual=5), MineTotal(misread=1)),
        (MineTotal(1, Origin.READ), MineTotal(misread=1)),
        (MineTotal(3, Origin.READ, usual=2), MineTotal(3, Origin.READ, usual=2)),
        (MineTotal(1, Origin.READ, usual=1), MineTotal(1, Origin.READ, usual=1)),
        (MineTotal.given(1), MineTotal.given(1)),
    ],
)
def test_only_an_unusual_count_that_the_numbers_rule_out_is_doubted(total, expected):
    assert doubted(total, Position(Board(1, 4, total.mines), "#2##")) == expected


def test_of_numbers_that_conflict_only_the_much_surer_are_kept():
    position = Position(Board(1, 3, 1), "1#0")
    assert conflicting_numbers(position, frozenset(), {0: 10, 2: 40}) == [0]
    assert conflicting_numbers(position, frozenset(), {0: 30, 2: 40}) == [0, 2]
    assert conflicting_numbers(position.with_marks({2: "1"}), frozenset(), {0: 10, 2: 40}) == []


def test_a_lossy_picture_whose_numbers_conflict_is_solved_without_them_and_says_so():
    path = FIXTURES / "real" / "hard-100.png"
    frame, rows = open_picture(path), LABELS[path.with_suffix(".json")]["grid"]
    marks, board = "".join(rows), Board(20, 24, 99)

    def pixels(cell):
        row, column = board.place(cell)
        return frame[25 * row + 3 : 25 * row + 22, 25 * column + 3 : 25 * column + 22]

    def unopened(cell):
        return sum(marks[other] == COVERED for other in board.neighbours[cell])

    one = next(
        c for c, mark in enumerate(marks) if mark == "1" and unopened(c) == 2 and 0 < c % 24 < 23 and 24 < c < 456
    )
    shade = sum(board.place(one)) % 2
    pixels(one)[:] = pixels(next(c for c, mark in enumerate(marks) if mark == "2" and sum(board.place(c)) % 2 == shade))
    advice = bot.solve(as_jpeg(frame, 1, 80)[..., 2::-1])
    row, column = board.place(one)
    assert advice.snapshot.grid[row][column] == "?"
    assert any("contradict" in line and f"row {row + 1} column {column + 1}" in line for line in advice.assumed)


def test_reading_from_several_threads_leaves_the_callers_warnings_alone():
    before, path = list(warnings.filters), FIXTURES / "real" / "easy-100.png"

    def filters_while_opening(_):
        seen = []
        sys.setprofile(lambda *_: seen.append(warnings.filters == before))
        open_picture(path)
        sys.setprofile(None)
        return all(seen)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(filters_while_opening, range(8)))
    assert warnings.filters == before
