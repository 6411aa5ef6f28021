"""Thinned frames: on a real X server, and in play on a large screen."""

from contextlib import closing, contextmanager
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY
from bot.desktop import open_screen_only
from bot.devices import Rect
from bot.errors import BotError
from bot.games.practice.game import PracticeGame
from tests.player.support import play
from tests.practice.scenery import Setup
from tests.support import linux_only, own_server

SIDE = 200
NOISE = np.random.default_rng(1).integers(256, size=(SIDE, SIDE, 4), dtype=np.uint8)
rects = st.builds(Rect, *[st.integers(0, SIDE // 2)] * 2, *[st.integers(5, SIDE // 2)] * 2)


@contextmanager
def noisy_screen(monkeypatch):
    from Xlib import X
    from Xlib.display import Display

    with own_server(monkeypatch, "-screen", "0", f"{SIDE}x{SIDE}x24"), closing(Display()) as display:
        window = display.screen().root.create_window(0, 0, SIDE, SIDE, 0, 24)
        window.map()
        window.put_image(window.create_gc(), 0, 0, SIDE, SIDE, X.ZPixmap, 24, 0, NOISE.tobytes())
        display.sync()
        with open_screen_only() as screen:
            yield screen


@linux_only
@pytest.mark.parametrize("shares_memory", [True, False])
def test_a_thinned_frame_has_just_every_second_pixel(monkeypatch, shares_memory):
    @given(rects)
    def check(rect):
        left, top, width, height = region = rect.trimmed(2)
        frame, expected = screen.grab(region, 2), NOISE[top : top + height : 2, left : left + width : 2]
        assert frame.flags.c_contiguous
        assert np.array_equal(frame[..., :3], expected[..., :3])

    if not shares_memory:
        monkeypatch.setattr("socket.send_fds", Mock(side_effect=OSError))
    with noisy_screen(monkeypatch) as screen:
        with pytest.raises(BotError, match="cannot capture"):
            screen.grab(Rect(2, 2, SIDE, SIDE), 2)
        if shares_memory:
            monkeypatch.setattr("mss.MSS.grab", None)  # the server alone must do it
        check()


@given(st.builds(Rect, *[st.integers(-50, 50)] * 2, *[st.integers(8, 50)] * 2), st.integers(1, 4))
def test_trimming_keeps_the_largest_part_that_lies_on_the_steps(rect, step):
    part = rect.trimmed(step)
    assert rect.overlap(part) == part
    assert not any(side % step for side in part)
    assert max(rect.width - part.width, rect.height - part.height) <= 2 * (step - 1)


@pytest.mark.parametrize(
    ("scale", "step"), [(2, 2), *(pytest.param(*case, marks=pytest.mark.slow) for case in [(1.5, 1), (2.5, 2), (3, 2)])]
)
def test_on_a_large_screen_a_stretched_game_is_won_twice_from_thinned_frames(scale, step):
    setup, steps = Setup((Rect(-1, -1, 1601, 1601),), origin=(101, 300), scale=scale), []
    run = play(PracticeGame(EASY, 1), setup, games=2, listeners=[steps.append])
    assert [outcome.result for outcome in run.outcomes] == ["won", "won"]
    assert {each.placement.step for each in steps} == {step}
    assert steps[0].frame.shape[1] == pytest.approx(450 * scale / step, abs=6)
