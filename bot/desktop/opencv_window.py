"""Opens an OpenCV window, and waits for its events."""

import time

import cv2

from bot.desktop.system import this_platform


def open_window(title: str) -> None:
    platform = this_platform()
    platform.prepare_for_windows()
    # On macOS a window follows its picture's size only if it has no other flag.
    no_toolbar = cv2.WINDOW_GUI_NORMAL if platform.windows_have_toolbar else 0
    cv2.namedWindow(title, cv2.WINDOW_AUTOSIZE | no_toolbar)


def await_key(seconds: float) -> int:
    """As `cv2.waitKey`, whose shortest wait on Windows is 15 ms, which is nearly a whole frame."""
    deadline = time.perf_counter() + seconds
    while (key := cv2.pollKey()) < 0 and (left := deadline - time.perf_counter()) > 0:
        time.sleep(min(left, 0.001))
    return key
