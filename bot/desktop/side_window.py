"""An ordinary window beside the board, for desktops on which nothing can be drawn over it."""

import time
from collections.abc import Callable, Sequence
from math import inf

import cv2
import numpy as np

from bot.desktop.opencv_window import open_window
from bot.desktop.system import this_platform
from bot.devices import Box, Frame, Rect

TITLE = "Minesweeper coach"
_MOST_TRIES = 50  # a window manager takes a moment to list a new window
_LONGEST_BLANK = 3.0  # seconds; then it closes, since it may be what hides a board that has moved or grown
_GAP = 16  # from the board, with room for the window's frame
_BARS = 80  # the height of the window's title and of a task bar


class SideWindow:
    """It stays in front, and where the user puts it, unless the board moves or changes its size."""

    catches_clicks = False  # none that is meant for the board
    density = 1.0

    def __init__(self, monitors: Sequence[Rect], on_desktop: Callable[[Rect], Box]) -> None:
        self._desktop, self._on_desktop = Rect.around(monitors), on_desktop
        self._picture: Frame | None = None
        self._board: Rect | None = None
        self._tries_to_front = 0
        self._close_at = inf

    def show(self, region: Rect, picture: Frame) -> None:
        if self._picture is None or self._was_closed():
            open_window(TITLE)
            self._board, self._tries_to_front = None, _MOST_TRIES
        self._close_at = inf
        scale = self._on_desktop(region)[2] / region.width  # Xwayland has units of its own
        picture = np.asarray(cv2.resize(picture, None, fx=scale, fy=scale), np.uint8)
        if region != self._board:  # before it is painted, since it opens wherever the desktop likes
            self._board = region
            cv2.moveWindow(TITLE, *self._beside(region, picture))
        self._paint(picture)

    def hide(self) -> None:
        if self._picture is not None and not self._was_closed():
            self._paint(np.full_like(self._picture, 255))
            self._close_at = time.monotonic() + _LONGEST_BLANK

    def tend(self) -> None:
        if time.monotonic() > self._close_at:
            self.close()
        if self._picture is not None:
            cv2.pollKey()
        if self._tries_to_front:  # or the first dig would bring the browser over it
            self._tries_to_front = 0 if this_platform().keep_in_front(TITLE) else self._tries_to_front - 1

    def close(self) -> None:
        if self._picture is not None:
            cv2.destroyAllWindows()
            cv2.pollKey()
        self._picture, self._close_at = None, inf

    def _paint(self, picture: Frame) -> None:
        self._picture = picture
        cv2.imshow(TITLE, picture[..., :3])
        self.tend()

    def _beside(self, board: Rect, picture: Frame) -> tuple[int, int]:
        """On the side that has more room. It runs off the screen only if it would otherwise hide the board."""
        right = board.left + board.width
        more_on_the_right = self._desktop.left + self._desktop.width - right >= board.left - self._desktop.left
        place, desktop = (Rect(*map(round, self._on_desktop(area))) for area in (board, self._desktop))
        height, width = picture.shape[:2]
        top = max(min(place.top, desktop.top + desktop.height - height - _BARS), desktop.top)
        return place.left + (place.width + _GAP if more_on_the_right else -width - _GAP), top

    def _was_closed(self) -> bool:
        try:
            return cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) < 1
        except cv2.error:  # Qt's answer once its last window has gone
            return True
