import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from bot.board import MEDIUM
from bot.devices import Button
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from bot.google.colours import DIRT, GRASS, INKS
from bot.views.gif import writing_gif


def flat(level, width=8, height=6):
    return np.full((height, width, 4), level, np.uint8)


def write(path, timed_frames, **options):
    """Write a GIF, and read back each frame's milliseconds and BGR pixels."""
    with writing_gif(path, **options) as gif:
        for time, frame in timed_frames:
            gif.add(time, frame)
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        return [(f.info["duration"], np.asarray(f.convert("RGB"))[..., ::-1]) for f in ImageSequence.Iterator(image)]


@given(st.lists(st.floats(0, 0.3), min_size=1, max_size=40))
def test_every_frame_is_shown_at_its_own_time_and_none_is_too_short_for_a_browser(tmp_path_factory, gaps):
    times = 1000 + np.cumsum(gaps)
    frames = write(tmp_path_factory.mktemp("gif") / "a.gif", [(t, flat(n)) for n, t in enumerate(times)], hold=1.5)
    shown_at = 0
    for milliseconds, pixels in frames:
        assert milliseconds >= 20
        assert shown_at == pytest.approx((times[pixels[0, 0, 0]] - times[0]) * 1000, abs=15.01)
        shown_at += milliseconds
    assert (frames[-1][0], frames[-1][1][0, 0, 0]) == (1500, len(times) - 1)


def test_a_game_keeps_its_colours(tmp_path):
    game = PracticeGame(MEDIUM, fair=False)
    game.press(270, 210, Button.LEFT)
    pictures = []
    for step in range(12):
        game.advance(step / 10)
        pictures.append((step / 10, game.picture()))
    frames = write(tmp_path / "a.gif", pictures)
    for (_, pixels), (_, picture) in zip(frames[:10], pictures[:10], strict=True):
        error = np.abs(pixels.astype(int) - picture[..., :3]).max(axis=-1)
        assert error.mean() < 0.5
        assert error.max() < 40
    for colour in (*GRASS, *DIRT, INKS[0]):
        where = (pictures[-1][1][..., 2::-1] == colour).all(axis=-1)
        assert where.any()
        assert (frames[-1][1][where] == colour[::-1]).all()


def test_repeats_and_changes_of_alpha_make_no_frames(tmp_path):
    clear = flat(9)
    clear[..., 3] = 0
    frames = write(tmp_path / "a.gif", [(0, flat(9)), (0.1, clear), (0.2, flat(9)), (0.3, flat(50))])
    assert [milliseconds for milliseconds, _ in frames] == [300, 2000]


def test_a_change_that_is_undone_at_once_keeps_the_time(tmp_path):
    frames = write(tmp_path / "a.gif", [(0, flat(1)), (0.1, flat(2)), (0.101, flat(1)), (0.3, flat(3))])
    assert [(milliseconds, pixels.max()) for milliseconds, pixels in frames] == [(100, 1), (200, 1), (2000, 3)]


def test_a_lower_frame_rate_drops_frames_but_not_time(tmp_path):
    frames = write(tmp_path / "a.gif", [(n / 50, flat(n)) for n in range(51)], frame_rate=10)
    assert [milliseconds for milliseconds, _ in frames] == [100] * 10 + [2000]


def test_frames_of_another_size_are_fitted_without_distortion(tmp_path):
    frames = write(tmp_path / "a.gif", [(0, flat(9, 40, 20)), (1, flat(200, 100, 100))])
    assert frames[1][1][10, :, 0].tolist() == [0] * 10 + [200] * 20 + [0] * 10


def test_small_changes_take_little_room_and_no_more_memory(tmp_path):
    frame = np.random.default_rng(0).integers(0, 2, (200, 200, 4), np.uint8) * np.uint8(255)
    with writing_gif(tmp_path / "a.gif") as gif:
        tracemalloc.start()
        for step in range(200):
            frame[step, step] = 99
            gif.add(step / 10, frame)
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert held < 10 * frame.nbytes
    assert (tmp_path / "a.gif").stat().st_size < frame.nbytes / 4


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.gif"
    path.write_text("old")
    with pytest.raises(BotError, match="no frames"):
        write(path, [])
    with pytest.raises(BotError, match="cannot write"):
        write(tmp_path / "missing" / "a.gif", [(0, flat(0))])
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]
