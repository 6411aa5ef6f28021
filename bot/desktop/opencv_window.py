"""Opens an OpenCV window that gets its events."""

import ctypes
import sys
from contextlib import suppress

import cv2

from bot.desktop import system, windows


def open_window(title: str) -> None:
    if system.is_windows():
        windows.use_physical_pixels()  # or Windows stretches the window, and misreports where it is
    _load_system_x11()
    cv2.namedWindow(title, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)  # without a toolbar


def _load_system_x11() -> None:
    """OpenCV's wheel bundles a libX11-xcb that does not match newer Xlibs, and Qt then misses X events.

    Clicks get lost, or the window is never painted. The system's own copy, loaded first, takes its place.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libX11-xcb.so.1", ctypes.RTLD_GLOBAL)
