"""The layered window, on Windows or under Wine."""

import ctypes
import sys
import time
from contextlib import closing

import numpy as np
import pytest

from bot.desktop.overlay import open_overlay
from bot.desktop.shared.screen import open_screen
from bot.desktop.windows import win32
from bot.devices import Rect

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")

REGION = Rect(140, 130, 201, 103)
PINK, WHITE = (180, 105, 255), (255, 255, 255)
WHITE_POPUP = 0x80000000 | 0x10000000 | 0x100 | 0x6  # WS_POPUP, WS_VISIBLE, SS_NOTIFY and SS_WHITERECT
TOPMOST = 0x8


@pytest.fixture
def below(display):
    """A white window of ours that has the focus and takes clicks."""
    win32.use_physical_pixels()
    user = ctypes.WinDLL("user32")
    window = user.CreateWindowExW(TOPMOST, "STATIC", "", WHITE_POPUP, 100, 100, 400, 300, None, None, None, None)
    user.SetForegroundWindow(window)
    yield user, window
    user.DestroyWindow(window)


def corner_mark():
    picture = np.zeros((REGION.height, REGION.width, 4), np.uint8)
    picture[5:25, 10:50] = (*PINK, 255)
    return picture


def comes_to_show(screen, overlay, picture):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        overlay.tend()
        if (screen.grab(REGION)[..., :3] == np.where(picture[..., 3:], picture[..., :3], WHITE)).all():
            return True
        time.sleep(0.02)
    return False


def test_shows_each_picture_to_the_pixel_and_then_nothing(below):
    with closing(open_screen()) as screen, closing(open_overlay(screen)) as overlay:
        for picture in (corner_mark(), corner_mark()[::-1].copy()):
            overlay.show(REGION, picture)
            assert comes_to_show(screen, overlay, picture)
        overlay.hide()
        assert comes_to_show(screen, overlay, corner_mark() * 0)


def test_the_mouse_reaches_the_window_below_which_keeps_the_focus(below):
    from ctypes import wintypes

    user, window = below
    with closing(open_screen()) as screen, closing(open_overlay(screen)) as overlay:
        overlay.show(REGION, corner_mark())
        assert comes_to_show(screen, overlay, corner_mark())
        assert user.WindowFromPoint(wintypes.POINT(REGION.left + 20, REGION.top + 15)) == window
        assert user.GetActiveWindow() == user.GetForegroundWindow() == window
