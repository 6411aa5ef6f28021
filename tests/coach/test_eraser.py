"""Marks in a capture never change what is read."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, EASY, FLAG, HARD, MEDIUM, NUMBERS
from bot.coach.eraser import LONGEST_LAG, Eraser
from bot.devices import Rect
from bot.games.practice.clock import VirtualClock
from bot.games.practice.game import PracticeGame
from bot.views.marks import draw
from bot.views.shapes import Mark, Shape
from bot.vision import Reader, find_scene
from tests.practice.tints import display_p3, warm

GRASS = (81, 215, 170)


def marks_on(cells, shape):
    texts = {Shape.SQUARE: "2", Shape.FENCE: "top left"}
    return [Mark(cell, shape, f"{cell % 99 + 1}%" if shape is Shape.LABEL else texts.get(shape, "")) for cell in cells]


def over(frame, picture):
    return np.where(picture[..., 3:], picture, frame)


@given(
    shape=st.sampled_from(Shape),
    pitch=st.integers(16, 90),
    density=st.sampled_from([1, 1.25, 2]),
    tint=st.sampled_from([np.copy, display_p3, warm]),
    lag=st.none() | st.floats(0, LONGEST_LAG - 0.1),
    later=st.lists(st.sampled_from(Shape), max_size=2),
)
def test_no_trace_of_a_mark_is_left_however_it_is_scaled_tinted_or_late(shape, pitch, density, tint, lag, later):
    region = Rect(-300, 40, 12 * pitch, 12 * pitch)
    box = 2, 2, 10 * pitch, 8 * pitch
    picture = draw(marks_on(range(80), shape), EASY.board, box, region[2:])
    lawn = np.full_like(picture, (*GRASS, 255))
    frame = tint(cv2.resize(over(lawn, picture), None, fx=density, fy=density))
    grass = tuple(tint(lawn)[0, 0, :3].tolist())
    clock = VirtualClock(10)
    eraser = Eraser(None, clock)
    eraser.note_shown(region, picture, grass, pitch)
    if lag is not None:
        marks = [mark for each in later for mark in marks_on(range(80), each)]
        eraser.note_shown(region, draw(marks, EASY.board, box, region[2:]), grass, pitch)
        clock.sleep(lag)
    assert (frame[..., :3] != grass).any()
    assert (eraser.erase(frame, region)[..., :3] == grass).all()


def test_a_mark_that_has_gone_from_the_capture_hides_nothing():
    game = PracticeGame(MEDIUM)
    game.resume_midway(0.5)
    frame, region = game.picture()[60:], Rect(0, 0, 540, 420)
    eraser = Eraser(None, VirtualClock(10))
    eraser.note_shown(region, draw(marks_on(range(252), Shape.CROSS), MEDIUM.board, region, region[2:]), GRASS, 30)
    assert (eraser.erase(frame, region) != frame).any()
    assert not eraser.has_seen_marks
    eraser.note_hidden()
    assert (eraser.erase(frame, region) == frame).all()


@pytest.mark.parametrize("shape", Shape)
def test_the_mark_that_is_up_is_not_taken_for_those_that_it_replaced(shape):
    region = Rect(0, 0, 300, 240)
    pictures = {each: draw(marks_on(range(80), each), EASY.board, region, region[2:]) for each in Shape}
    frame = over(np.full_like(pictures[shape], (159, 194, 229, 255)), pictures[shape])
    erased = []
    for shown in ([shape], [*Shape, shape]):
        eraser = Eraser(None, VirtualClock(10))
        for each in shown:
            eraser.note_shown(region, pictures[each], GRASS, 30)
        erased.append(eraser.erase(frame, region))
    assert np.array_equal(*erased)


@pytest.mark.sampled
@pytest.mark.parametrize("pitch", [17, 20, 25, 26, 30, 31, 37, 45, 52, 60])
def test_under_any_mark_a_dig_and_a_flag_still_show_and_no_number_is_false(pitch):
    zoom = pitch / HARD.cell_size
    game = PracticeGame(HARD, seed=3)
    game.resume_midway(0.7, right_flags=12)
    truth = np.array(list(game.position().marks))
    frame = cv2.resize(game.picture(), None, fx=zoom, fy=zoom)
    scene, region = find_scene(frame), Rect(0, 0, *frame.shape[1::-1])
    reader = Reader(scene, frame.shape)
    for shape in Shape:
        picture = draw(marks_on(range(480), shape), HARD.board, scene.grid.box, region[2:])
        eraser = Eraser(None, VirtualClock(10))
        eraser.note_shown(region, picture, GRASS, scene.grid.pitch)
        scan = reader.scan(eraser.erase(over(frame, picture), region))
        assert eraser.has_seen_marks
        assert not scan.hidden.any()
        assert (scan.opened == ~np.isin(truth, [COVERED, FLAG])).all(), shape
        assert (scan.flagged == (truth == FLAG)).all(), shape
        assert set(truth[scan.blank]) <= {"0"}, shape
        assert all(scan.possible[cell] >> int(mark) & 1 for cell, mark in enumerate(truth) if mark in NUMBERS), shape


def test_no_two_kinds_of_mark_are_alike_without_colour():
    outlines = [draw(marks_on([0], shape), HARD.board, (0, 0, 600, 500), (25, 25))[..., 3] != 0 for shape in Shape]
    for index, one in enumerate(outlines):
        for other in outlines[:index]:
            assert (one ^ other).sum() > 0.3 * (one | other).sum()
