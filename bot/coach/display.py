"""Where the marks go: over the board itself or, where that cannot be done, on a copy of it in a window."""

from collections.abc import Callable
from math import inf

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.board import FLAG, NUMBERS, UNSEEN, Position
from bot.coach.eraser import LONGEST_LAG, Eraser
from bot.coach.marks import SMALLEST_CELL, Mark, draw
from bot.devices import Box, Clock, Frame, Overlay, Screen
from bot.formats.pictures import to_frame
from bot.google.colours import FLAG_RED, INKS
from bot.tracker.placement import Placement
from bot.views.picture import font_of

_TENDING = 0.09  # seconds between answers to the desktop's events
# The copy has none of the game's grounds, or it would be found as a board itself.
_SLATE, _PAPER, _LINES = (125, 130, 160), (250, 250, 250), (70, 70, 90)


class Display:
    def __init__(
        self, screen: Screen, clock: Clock, overlay: Overlay | None, window: Overlay, say: Callable[[str], None]
    ) -> None:
        self.eraser = Eraser(screen, clock)
        self._clock, self._overlay, self._window, self._say = clock, overlay, window, say
        self._surface = overlay or window  # the one in use
        self._shown: tuple[Placement, Position, frozenset[Mark]] | None = None
        self._first_shown_at, self._tended_at = inf, -inf

    def show(self, placement: Placement, position: Position, marks: frozenset[Mark]) -> None:
        region, box = placement.region, _in_units(placement)
        pitch = box[2] / position.board.columns
        surface = self._overlay if self._overlay and pitch >= SMALLEST_CELL else self._window
        if surface is not self._surface:
            self.hide()
            self._surface = surface
        before, self._shown = self._shown, (placement, position, marks)
        if before and before[2] == marks and (surface is self._overlay or before[1] == position):
            return
        picture = draw(marks, position.board, box, (region.width, region.height))
        if surface is self._window:
            copy = _copy_of(position, box, (region.width, region.height))
            surface.show(region, np.asarray(cv2.copyTo(picture, picture[..., 3], copy), np.uint8))
            return
        grass = tuple(round(float(level)) for level in placement.scene.palette.grass[0])
        surface.show(region, picture)
        self.eraser.note_shown(region, picture, grass, pitch)
        self._first_shown_at = min(self._first_shown_at, self._clock.now()) if marks else inf

    def hide(self) -> None:
        """Call this too before the board is shown in another place."""
        if self._shown:
            self._shown = None
            self._surface.hide()
            self.eraser.note_hidden()

    def tend(self) -> None:
        if self._clock.now() < self._tended_at + _TENDING:
            return
        self._tended_at = self._clock.now()
        for surface in filter(None, (self._overlay, self._window)):
            surface.tend()
        overdue = self._clock.now() - self._first_shown_at > LONGEST_LAG and not self.eraser.has_seen_marks
        if overdue and self._shown and self._surface is self._overlay:
            # They are hidden or, which is worse, on the wrong cells.
            self._say("The marks do not show where they are drawn, so they go in a window of their own.")
            self._overlay = None
            self.show(*self._shown)


def _in_units(placement: Placement) -> Box:
    left, top, width, height = (side * placement.region.width / placement.shape[1] for side in placement.box)
    return left, top, width, height


def _copy_of(position: Position, box: Box, size: tuple[int, int]) -> Frame:
    image = Image.new("RGB", size, _LINES)
    pen = ImageDraw.Draw(image)
    pitch = box[2] / position.board.columns
    font = font_of(round(pitch * 0.7))
    for cell, mark in enumerate(position.marks):
        row, column = position.board.place(cell)
        x, y = box[0] + column * pitch, box[1] + row * pitch
        pen.rectangle((x, y, x + pitch, y + pitch), _PAPER if mark in NUMBERS + UNSEEN else _SLATE, _LINES)
        if mark in NUMBERS[1:]:
            pen.text((x + pitch / 2, y + pitch / 2), mark, INKS[int(mark) - 1], font, anchor="mm")
        elif mark == FLAG:
            pen.regular_polygon((x + pitch * 0.42, y + pitch * 0.42, pitch * 0.33), 3, 270, FLAG_RED)
    return to_frame(image)
