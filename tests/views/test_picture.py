import numpy as np
import pytest
from PIL import Image

from bot.board import Position
from bot.errors import BotError
from bot.formats.pictures import to_frame
from bot.views.picture import annotate, save_picture

FRAME = np.full((70, 95, 4), (80, 200, 160, 255), np.uint8)
BOX = (10.0, 10.0, 75.0, 50.0)
COVERED = Position.from_rows(["###", "###"], 1)
PLAIN = annotate(FRAME, BOX, COVERED)


def changed_cells(picture):
    changed = (picture != PLAIN).any(axis=-1)[10:60, 10:85]
    return np.flatnonzero(changed.reshape(2, 25, 3, 25)[:, 5:-5, :, 1:-1].any(axis=(1, 3))).tolist()


def test_the_outline_lies_just_outside_the_board():
    assert np.array_equal(PLAIN[10:60, 10:85], FRAME[10:60, 10:85])
    assert all((PLAIN[y, x] != FRAME[y, x]).any() for y, x in [(9, 40), (60, 40), (30, 9), (30, 85)])


def test_each_mark_has_its_own_label_which_leaves_the_digit_free():
    pictures = [annotate(FRAME, BOX, COVERED.with_marks({4: mark})) for mark in "012345678F*?o"]
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)
    for picture in pictures:
        assert changed_cells(picture) == [4]
        assert np.array_equal(picture[40:60, 43:60], FRAME[40:60, 43:60])


def test_a_click_is_drawn_on_its_own_cell():
    assert changed_cells(annotate(FRAME, BOX, COVERED, clicks=[(72.5, 22.5)])) == [2]


def test_a_board_that_reaches_past_the_picture_is_drawn_as_far_as_it_goes():
    picture = annotate(FRAME, (-1.5, -1.5, 99.0, 73.0), COVERED.with_marks({0: "1"}), clicks=[(-40, 500)])
    assert picture.shape == FRAME.shape
    assert (picture[2, 0] != FRAME[2, 0]).any()


@pytest.mark.parametrize("name", ["a.png", "a.PNG", "a.webp", "a.bmp", "a.jpg"])
def test_a_saved_picture_has_the_frames_colours_whatever_its_alpha(tmp_path, name):
    save_picture(tmp_path / name, FRAME * np.array([1, 1, 1, 0], np.uint8))
    with Image.open(tmp_path / name) as image:
        assert np.abs(to_frame(image).astype(int) - FRAME).max() <= (2 if name == "a.jpg" else 0)


@pytest.mark.parametrize(("name", "cause"), [("a.txt", "no picture format"), ("missing/a.png", "No such file")])
def test_a_bad_path_is_explained(tmp_path, name, cause):
    with pytest.raises(BotError, match=cause):
        save_picture(tmp_path / name, FRAME)
    assert not list(tmp_path.iterdir())
