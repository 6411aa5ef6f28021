"""An ordinary window beside the board, for desktops on which nothing can be drawn over it."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from bot.desktop.opencv_window import open_window
from bot.devices import Box, Frame, Rect

TITLE = "Minesweeper coach"
_GAP = 24  # from the board, with room for the window's frame


class SideWindow:
    """It opens with its first picture, and stays where the user then puts it."""

    def __init__(self, monitors: Sequence[Rect], on_desktop: Callable[[Rect], Box]) -> None:
        self._desktop, self._on_desktop = Rect.around(monitors), on_desktop
        self._picture: Frame | None = None

    def show(self, region: Rect, picture: Frame) -> None:
        if self._picture is None or self._was_closed():
            open_window(TITLE)
            cv2.moveWindow(TITLE, *self._beside(region)[:2])
        self._paint(picture)

    def hide(self) -> None:
        if self._picture is not None and not self._was_closed():
            self._paint(np.zeros_like(self._picture))

    def tend(self) -> None:
        if self._picture is not None:
            cv2.pollKey()

    def close(self) -> None:
        if self._picture is not None:
            cv2.destroyAllWindows()

    def _paint(self, picture: Frame) -> None:
        self._picture = picture
        cv2.imshow(TITLE, picture[..., :3])
        self.tend()

    def _beside(self, board: Rect) -> Rect:
        """On the side that has more room, even if it then runs off the screen: the board must stay in sight."""
        right = board.left + board.width
        more_on_the_right = self._desktop.left + self._desktop.width - right >= board.left - self._desktop.left
        place = Rect(*map(round, self._on_desktop(board)))
        return place._replace(left=place.left + (place.width + _GAP if more_on_the_right else -board.width - _GAP))

    def _was_closed(self) -> bool:
        try:
            return cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) < 1
        except cv2.error:  # Qt's answer once its last window has gone
            return True
