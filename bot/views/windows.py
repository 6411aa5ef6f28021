"""What must be done before the first OpenCV window opens."""

import ctypes
import sys
from contextlib import suppress


def prepare_for_windows() -> None:
    """OpenCV's wheel bundles a libX11-xcb that does not match newer Xlibs, and Qt then misses X events.

    Clicks get lost, or the window is never painted. The system's own copy, loaded first, takes its place.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libX11-xcb.so.1", ctypes.RTLD_GLOBAL)
