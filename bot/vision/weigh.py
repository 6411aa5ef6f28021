"""The patient reader, for a cell whose digit is mostly in view but whose pixels cannot be trusted one by one.

Compression smears a digit's colour over the dirt around it, but keeps the total. So this adds up how the cell
differs from bare dirt, and asks toward which ink that sum points.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board import COVERED, FLAG, NUMBERS, UNREAD, UNSEEN
from bot.colours import FLAG_RED, INKS
from bot.vision.glimpse import within
from bot.vision.grid import Colours, Flags, gap, middle
from bot.vision.palette import Palette

_DIRT_NOISE = 22
_GREEN_NOISE = 26
_INK = 40  # the least that a pixel of ink differs from the ground
_GREY_INK = 105  # an 8 differs from the dirt by less than this, and every other digit by more
_LEAST_INK = 0.025  # as a share of the cell; a whole serif 1 has about twice that
_LEAST_EIGHT = 0.08
# Degrees.
_WIDEST_ANGLE = 24
_LEAD = 6
_UNLIKELY = 14


class Scales:
    """Weighs cells, each given as rows and columns of samples at `places`."""

    def __init__(self, palette: Palette, places: NDArray[np.float64]) -> None:
        self._greens, self._browns = palette.greens, palette.browns
        self._inks = palette.show(INKS)
        self._flag = palette.show([FLAG_RED])[0, 0]
        self._white = palette.show([(255, 255, 255)])[0, 0]
        self._inner = (within(places, 0.15),) * 2
        self._waist = within(places, 0.38), within(places, 0.2)
        self._fringe = np.ones((2 * max(round(len(places) / 14), 1) + 1,) * 2, np.uint8)

    def ground(self, cell: Colours) -> str:
        """COVERED, FLAG, UNREAD, or UNSEEN for an open cell."""
        usable = ~self._pointer(cell)[self._inner]
        pixels = cell[self._inner][usable]
        if usable.mean() < 0.25:
            return UNREAD
        if (_nearest(pixels, self._browns) < _DIRT_NOISE).mean() > 0.12:
            return UNSEEN
        green = (_nearest(pixels, self._greens) < _GREEN_NOISE).mean()
        redness = (pixels[:, 2] - pixels[:, 1]) / (self._flag[2] - self._flag[1])
        if (redness > 0.5).mean() > 0.06 and green > 0.3:
            return FLAG
        return COVERED if green > 0.9 and redness.max() < 0.1 and usable.mean() > 0.4 else UNREAD

    def number(self, cell: Colours, most: int) -> str:
        """An open cell's number, or UNREAD. One above `most` would not fit its neighbours, so it needs more proof."""
        turf = _nearest(cell, self._greens) < _GREEN_NOISE
        usable = ~self._pointer(cell) & ~_grown(turf, self._fringe)
        brown = _nearest(cell, self._browns) < _DIRT_NOISE
        if not (brown & usable).any():
            return UNREAD
        dirt = middle(cell[brown & usable])
        differences = cell - dirt
        strengths = np.linalg.norm(differences, axis=-1)
        inked = (strengths > _INK) & usable
        if inked[self._inner].sum() < 3:
            return "0" if (strengths[self._waist] < _INK).all(axis=1).sum() >= 3 else UNREAD
        total = differences[self._inner][usable[self._inner]].sum(axis=0)
        ways = self._inks - dirt
        lengths = np.linalg.norm(ways, axis=-1)
        cosines = ways @ total / (lengths * max(float(np.linalg.norm(total)), 1))
        angles = np.degrees(np.arccos(cosines.clip(-1, 1))).min(axis=0)
        amounts = np.linalg.norm(total) / lengths[0] / turf.size
        angles[most:] += _UNLIKELY
        if np.sort(strengths[inked])[-3] > _GREY_INK * lengths[0, 7] / 72:
            angles[7] = np.inf
        elif amounts[7] > _LEAST_EIGHT and usable[self._waist].all():
            angles[:7] += _UNLIKELY
        else:
            return UNREAD
        best, second = np.argsort(angles)[:2]
        sure = angles[best] < _WIDEST_ANGLE and angles[second] - angles[best] > _LEAD and amounts[best] > _LEAST_INK
        return NUMBERS[best + 1] if sure else UNREAD

    def _pointer(self, cell: Colours) -> Flags:
        """Black, white and the greys beside them, which would pass for a 7 or an 8."""
        return _grown((cell.max(axis=-1) < 36) | (gap(cell, self._white) < 32), self._fringe)


def is_lossy(cells: Colours) -> bool:
    """Whether cells with digits have pixels brighter than their dirt. The game draws none, but compression does."""
    brightness = cells.sum(axis=-1).reshape(-1, cells.shape[2])
    ranked = np.sort(brightness, axis=0)
    overshoot = ranked[-3] - ranked[len(ranked) * 9 // 10]
    return bool((overshoot > 6).mean() > 0.6)


def _nearest(pixels: Colours, colours: Colours) -> Colours:
    distance: Colours = gap(pixels[..., None, :], colours).min(axis=-1)
    return distance


def _grown(pixels: Flags, fringe: NDArray[np.uint8]) -> Flags:
    return np.asarray(cv2.dilate(pixels.astype(np.uint8), fringe), bool)
