"""Saved screenshots, of the real game above all."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import NUMBERS, UNREAD
from bot.devices import Rect
from bot.formats.pictures import open_picture
from bot.tracker import Tracker
from bot.tracker.placement import Placement
from bot.vision import TOLERANCE, NoBoardError, find_scene
from bot.vision.screenshot import read_frame
from tests.support import FIXTURES, costly
from tests.vision.support import LABELS, misreadings, read

FILMS = [path for path, label in LABELS.items() if len(label["pictures"]) > 1]
REAL_STILLS = [path for path in LABELS if path.parent.name == "real" and path not in FILMS]


def truth_of(path):
    return "".join(LABELS[path]["grid"])


def frames_of(path):
    return [open_picture(path.with_name(name)) for name in LABELS[path]["pictures"]]


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


@pytest.mark.parametrize("path", LABELS, ids=name_of)
def test_a_settled_picture_is_read_in_full(path):
    label = LABELS[path]
    reading = read_frame(open_picture(path.with_name(label["pictures"][-1])))
    assert (reading.difficulty, reading.state) == (label["difficulty"], label["state"])
    assert reading.box == pytest.approx(label["board"], abs=2)
    if "grid" in label:
        assert reading.position.rows() == label["grid"]


def test_the_real_game_shows_all_eight_digits_on_both_shades():
    found = {
        (mark, (row + column) % 2)
        for path in REAL_STILLS
        for row, marks in enumerate(LABELS[path]["grid"])
        for column, mark in enumerate(marks)
    }
    assert found >= {(mark, shade) for mark in NUMBERS for shade in (0, 1)}


@pytest.mark.parametrize("path", FILMS, ids=name_of)
def test_no_frame_of_an_opening_gives_a_wrong_number(path):
    readings = [read(frame).position.marks for frame in frames_of(path)]
    assert readings[0] != truth_of(path), "the film should begin while turf is flying"
    assert [misreadings(marks, truth_of(path)) for marks in readings] == [[]] * len(readings)


@pytest.mark.parametrize("path", FILMS, ids=name_of)
def test_the_live_reader_has_most_numbers_before_the_turf_has_gone(path):
    frames, truth = frames_of(path), truth_of(path)
    area = Rect(0, 0, *frames[0].shape[1::-1])
    tracker = Tracker(Placement.of(find_scene(frames[-1]), area, frames[-1], TOLERANCE))
    shares = []
    for number, frame in enumerate(frames):
        seen = tracker.see(frame, number / 10).known.seen()
        numbers = [(mark, true) for mark, true in zip(seen.marks, truth, strict=True) if mark in NUMBERS]
        assert all(mark == true for mark, true in numbers)
        shares.append(sum(mark != "0" for mark, _ in numbers) / sum(true in NUMBERS[1:] for true in truth))
    assert shares[1] > 0.6
    assert shares[-1] == 1


@pytest.mark.slow
@given(st.sampled_from(REAL_STILLS), st.tuples(*[st.integers(0, 2)] * 4))
def test_a_crop_that_shaves_the_board_changes_nothing(path, cuts):
    [frame] = frames_of(path)
    left, top, right, bottom = cuts
    shaved = frame[top : frame.shape[0] - bottom, left : frame.shape[1] - right]
    assert read(shaved).position.marks == truth_of(path)


@pytest.mark.slow
@given(st.sampled_from(REAL_STILLS), st.integers(0, 60))
def test_no_tolerance_gives_a_wrong_number(path, tolerance):
    [frame] = frames_of(path)
    assert not misreadings(read(frame, tolerance).position.marks, truth_of(path))


@costly
@given(st.sampled_from(REAL_STILLS), st.floats(0.7, 1), st.floats(0.85, 1))
def test_a_warm_tint_gives_no_wrong_number_and_few_unread(path, blue, green):
    [frame] = frames_of(path)
    marks = read((frame * (blue, green, 1, 1)).round().astype(np.uint8)).position.marks
    assert not misreadings(marks, truth_of(path))
    assert marks.count(UNREAD) < 0.03 * len(marks)


@pytest.mark.parametrize("part", [np.s_[:, 100:], np.s_[:-75], np.s_[50:, 60:], np.s_[:, :-25]])
def test_part_of_a_board_is_refused_as_such(part):
    with pytest.raises(NoBoardError) as refusal:
        read(open_picture(FIXTURES / "real" / "hard-100.png")[part])
    assert "part of the board" in refusal.value.cause
