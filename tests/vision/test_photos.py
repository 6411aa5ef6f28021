"""Imitation photos of a screen: each is read right, or not at all."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

import bot
from bot.board import EASY, HARD, MEDIUM, NUMBERS, UNREAD, Board, Side, State
from bot.cli.main import main
from bot.devices import Rect
from bot.formats.pictures import open_picture, to_frame
from bot.vision import NoBoardError, find_scene
from bot.vision.refusals import PoorPhotoError, TinyBoardError
from bot.vision.screenshot import read_frame
from tests.practice.scenery import Setup
from tests.practice.support import dig
from tests.support import FIXTURES, costly
from tests.vision.photos import Shot, photograph
from tests.vision.support import LABELS, as_image, midway, misreadings, screenshot

REAL = FIXTURES / "real" / "medium-100-hover.png"
ROWS = LABELS[REAL.with_suffix(".json")]["grid"]
TRUTH = "".join(ROWS)


def real_photo(**shot):
    """Of the real game's cells, with no header."""
    return photograph(open_picture(REAL), (0, 0, 540, 420), 18, Shot(**shot))


def photo_of(desk, **shot):
    return photograph(screenshot(desk), desk.box, desk.game.position().board.columns, Shot(**shot))


def share_read(marks, truth):
    assert not misreadings(marks, truth)
    return sum(mark in NUMBERS for mark in marks) / sum(mark in NUMBERS for mark in truth)


@pytest.mark.sampled
@pytest.mark.parametrize("degrees", [0.7, -1.5, 3, -10])
def test_a_turned_screenshot_is_straightened(degrees):
    turned = as_image(open_picture(REAL)).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    reading = read_frame(to_frame(turned))
    assert share_read(reading.position.marks, TRUTH) > 0.97
    assert reading.straightened


@pytest.mark.sampled
@pytest.mark.parametrize(
    "shot",
    [
        {"slant": (0.2, -0.15), "turn": 4},
        {"shadow": 0.4},
        {"cast": (0.7, 0.85, 1), "gamma": 1.2, "turn": 2},
        {"cast": (1, 0.9, 0.75), "saturation": 1.15, "turn": -2},
        {"moire": 0.05, "turn": 5},
        {"glare": 0.4, "turn": -5},
        {"pitch": 18, "turn": 8},
        {"pitch": 70, "turn": 8, "room": 1.3},
    ],
    ids=lambda shot: " ".join(shot),
)
def test_a_photo_is_read(shot):
    assert share_read(read_frame(real_photo(**shot)).position.marks, TRUTH) > 0.93


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("period", "degrees", "phases"), [(15, 88, (0, 0, 0)), (11, 25, (0, 0, 0)), (22, 160, (0, 2, 4))]
)
def test_stripes_that_are_much_stronger_than_the_checkers_are_taken_out(period, degrees, phases):
    photo = real_photo(turn=3).copy()
    y, x = np.indices(photo.shape[:2])
    wave = 2 * np.pi * (x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))) / period
    photo[..., :3] = (photo[..., :3] * (1 + 0.1 * np.sin(wave[..., None] + phases))).clip(0, 255)
    assert share_read(read_frame(photo).position.marks, TRUTH) > 0.93


@pytest.mark.sampled
@pytest.mark.parametrize("board", [EASY.board, HARD.board, Board(12, 30, 55)], ids=["easy", "hard", "30 x 12"])
def test_a_photo_of_any_board_gives_its_size_and_its_total(board):
    desk = midway(Setup((Rect(0, 0, 1400, 1000),), (150, 200)), board, flags=4)
    reading = read_frame(photo_of(desk, turn=7, room=1.7, shadow=0.2))
    assert (reading.position.board, reading.open_sides) == (board, frozenset())
    assert share_read(reading.position.marks, desk.game.position().marks) > 0.95


def test_missing_corners_are_unread_and_the_rest_is_read():
    marks = read_frame(real_photo(turn=9, room=1.04)).position.marks
    assert UNREAD in (marks[0], marks[17], marks[-18], marks[-1])
    assert share_read(marks, TRUTH) > 0.75


def test_a_photo_that_cuts_the_board_is_a_part():
    reading = read_frame(real_photo(turn=3, room=1.3, aim=(-0.4, 0)))
    assert Side.RIGHT in reading.open_sides
    assert reading.mines is None
    columns = reading.position.board.columns
    assert share_read(reading.position.marks, "".join(row[:columns] for row in ROWS)) > 0.8


@pytest.mark.slow
@costly
@given(st.floats(-10, 10), st.floats(0, 0.12), st.floats(0.5, 1), st.integers(0, 1000))
def test_heavy_moire_and_glare_give_no_wrong_number(turn, moire, glare, seed):
    try:
        reading = read_frame(real_photo(pitch=24, turn=turn, moire=moire, glare=glare, seed=seed))
    except NoBoardError:
        return
    seen = reading.position.rows()
    placings = [
        "".join(row[left : left + len(seen[0])] for row in ROWS[top : top + len(seen)])
        for top in range(len(ROWS) - len(seen) + 1)
        for left in range(len(ROWS[0]) - len(seen[0]) + 1)
    ]
    assert any(not misreadings(reading.position.marks, truth) for truth in placings)
    assert not reading.state.ended


@costly
@example(0.3, 0, 3, 0)
@example(0, 55, -5, 0.15)
@given(st.floats(-0.06, 0.2), st.integers(0, 50), st.floats(-8, 8), st.floats(-0.2, 0.2))
def test_a_bent_photo_gives_each_cell_its_own_row_and_column(bulge, curve, turn, slant):
    reading = read_frame(real_photo(pitch=24, bulge=bulge, curve=curve, turn=turn, slant=(slant, 0), room=1.6))
    assert (reading.position.board, reading.open_sides) == (MEDIUM.board, frozenset())
    assert share_read(reading.position.marks, TRUTH) > 0.9


def test_a_photo_that_is_one_column_off_googles_size_is_refused():
    narrow = np.ascontiguousarray(open_picture(REAL)[:, :510])
    with pytest.raises(PoorPhotoError):
        read_frame(photograph(narrow, (0, 0, 510, 420), 17, Shot(pitch=24, turn=4)))


def test_a_photo_of_a_lost_game_shows_its_mine():
    desk = midway(seed=1)
    dig(desk, mine := min(desk.game.mines))
    desk.devices.clock.sleep(1.2)
    reading = read_frame(photo_of(desk, turn=4))
    assert (reading.state, reading.position.marks[mine]) == (State.LOST, "*")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("shot", "refusal"),
    [
        ({"pitch": 10, "turn": 5}, TinyBoardError),
        ({"blur": 0.2, "turn": 3}, PoorPhotoError),
    ],
)
def test_a_photo_that_cannot_be_read_is_not_blamed_on_a_theme(shot, refusal):
    with pytest.raises(refusal):
        read_frame(real_photo(**shot))


@pytest.mark.sampled
@pytest.mark.parametrize("bulge", [0.8, 0.6])
def test_a_photo_that_is_bent_beyond_any_lens_is_refused_or_has_no_edge_to_count_on(bulge):
    with suppress(PoorPhotoError):
        assert read_frame(real_photo(bulge=bulge, turn=3)).open_sides == set(Side)


def test_live_play_never_straightens():
    with pytest.raises(NoBoardError):
        find_scene(real_photo(turn=8))


def test_the_picture_to_draw_on_has_the_board_upright_in_its_box(tmp_path, capsys):
    photo, drawing = tmp_path / "photo.png", tmp_path / "seen.png"
    as_image(real_photo(turn=8, slant=(0.1, 0))).save(photo)
    snapshot = bot.read(photo)
    upright = find_scene(snapshot.frame).grid
    assert upright.board == MEDIUM.board
    assert np.allclose(upright.box, snapshot.box, atol=2)
    assert main(["read", "--json", "--annotate", str(drawing), str(photo)]) == 0
    assert json.loads(capsys.readouterr().out)["straightened"] is True
    assert drawing.is_file()
