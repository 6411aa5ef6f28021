"""The patient reader, for a cell whose digit is mostly in view but whose pixels cannot be trusted one by one.

Compression smears a digit's colour over the dirt around it, but keeps the total. So this adds up how the cell
differs from bare dirt, and asks toward which ink that sum points.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board import COVERED, FLAG, NUMBERS, UNREAD, UNSEEN
from bot.google.colours import FLAG_RED, INKS
from bot.vision.glimpse import within
from bot.vision.grid import Colours, Truths, gap, middle
from bot.vision.palette import Palette
from bot.vision.shape import likeness
from bot.vision.table import NUMBER

_DIRT_NOISE = 22
_GREEN_NOISE = 26
_INK = 40  # the least that a pixel of ink differs from the ground
_GREY_INK = 1.45  # every other ink is further from the dirt than this many times an 8's
_LEAST_INK = 0.025  # as a share of the cell; a whole serif 1 has about twice that
_LEAST_EIGHT = 0.08
# Doubt about a digit is counted in degrees between its colour and the cell's.
_MOST_DOUBT = 30
_LEAD = 7
_UNLIKELY = 16
_SHAPE_WEIGHT = 50
_FAR = 180


class _Ink(NamedTuple):
    dirt: Colours
    differences: Colours  # from the dirt; zero where turf, the rim or the pointer is
    strengths: Colours
    usable: Truths
    whole: bool  # next to nothing lies over the digit


class Scales:
    """Weighs cells, each given as rows and columns of samples at `places`."""

    def __init__(self, palette: Palette, places: NDArray[np.float64]) -> None:
        self._greens, self._browns = palette.greens, palette.browns
        self._turf = palette.grass
        self._inks = palette.show(INKS)
        self._flag = palette.show([FLAG_RED])[0, 0]
        self._white = palette.show([(255, 255, 255)])[0, 0]
        self._inner = (within(places, 0.15),) * 2
        self._waist = within(places, 0.38), within(places, 0.2)
        self._digit = within(places, 0.22), within(places, 0.3)
        self._middle = np.zeros((len(places),) * 2, bool)
        self._middle[within(places, 0.14), within(places, 0.2)] = True
        self._pitch = 1 / float(places[1] - places[0])
        self._fringe = np.ones((2 * max(round(len(places) / 14), 1) + 1,) * 2, np.uint8)

    def ground(self, cell: Colours) -> str:
        """COVERED, FLAG, UNREAD, or UNSEEN for an open cell."""
        usable = ~self._pointer(cell)[self._inner]
        pixels = cell[self._inner][usable]
        if usable.mean() < 0.15:
            return UNREAD
        if (_nearest(pixels, self._browns) < _DIRT_NOISE).mean() > 0.12:
            return UNSEEN
        green = (_nearest(pixels, self._greens) < _GREEN_NOISE).mean()
        redness = (pixels[:, 2] - pixels[:, 1]) / (self._flag[2] - self._flag[1])
        if (redness > 0.5).mean() > 0.06 and green > 0.3:
            return FLAG
        return COVERED if green > 0.9 and redness.max() < 0.1 else UNREAD

    def number(self, cell: Colours, most: int, among: int = NUMBER) -> str:
        """An open cell's number, or UNREAD. `among` has a bit for each number that has not been ruled out, and one
        above `most` would not fit the cell's neighbours.
        """
        ink = self._ink(cell)
        if ink is None:
            return UNREAD
        if np.count_nonzero(ink.strengths > _INK) < 3:
            bare_rows = (ink.usable & (ink.strengths < _INK))[self._waist].all(axis=1).sum()
            return "0" if (bare_rows >= 3 or not most) and among & 1 else UNREAD
        total = ink.differences.sum(axis=(0, 1))
        ways = self._inks - ink.dirt
        lengths = np.linalg.norm(ways, axis=-1)
        cosines = ways @ total / (lengths * max(float(np.linalg.norm(total)), 1))
        doubts = np.degrees(np.arccos(cosines.clip(-1, 1))).min(axis=0)
        amounts = np.linalg.norm(total) / lengths[0] / ink.usable.size
        # Grey is the colour of every faint edge, so an 8 must be both faint and plentiful.
        faint = np.sort(ink.strengths, axis=None)[-3] < _GREY_INK * lengths[0, 7]
        if faint and amounts[7] < _LEAST_EIGHT:
            return UNREAD
        doubts[slice(7) if faint else 7] += _UNLIKELY
        doubts[most:] += _UNLIKELY
        if ink.whole:
            shapes = likeness(ink.strengths, self._pitch)
            doubts += (shapes.max() - shapes) * _SHAPE_WEIGHT
        doubts[[not among >> number & 1 for number in range(1, 9)]] = _FAR
        best, second = np.argsort(doubts)[:2]
        lead = _LEAD if ink.whole or among != NUMBER else 2 * _LEAD
        sure = doubts[best] < _MOST_DOUBT and doubts[second] - doubts[best] > lead and amounts[best] > _LEAST_INK
        return NUMBERS[best + 1] if sure else UNREAD

    def looks_unlike(self, cell: Colours, number: int) -> bool:
        """Whether a digit is in full view and plainly has another's shape, as when a GIF had no room for its colour."""
        ink = self._ink(cell)
        if not (ink and ink.whole and ink.strengths.any()):
            return False
        shapes = likeness(ink.strengths, self._pitch)
        return bool(shapes.max() > 0.75 and shapes.max() - shapes[number - 1] > 0.3)

    def _ink(self, cell: Colours) -> "_Ink | None":
        turf = _nearest(cell, self._greens) < _GREEN_NOISE
        turf[self._digit] = _nearest(cell[self._digit], self._turf) < _GREEN_NOISE  # a smeared 2 is the rim's green
        pointer = self._pointer(cell)
        usable = ~pointer & ~_grown(turf, self._fringe)
        brown = usable & (_nearest(cell, self._browns) < _DIRT_NOISE)
        if not brown.any():
            return None
        dirt = middle(cell[brown])
        differences = (cell - dirt) * (usable & self._middle)[..., None]
        whole = bool((usable[self._digit]).mean() > 0.9)
        return _Ink(dirt, differences, np.linalg.norm(differences, axis=-1), usable, whole)

    def _pointer(self, cell: Colours) -> Truths:
        """Black, white and the greys beside them, which would pass for a 7 or an 8."""
        return _grown((cell.max(axis=-1) < 36) | (gap(cell, self._white) < 32), self._fringe)


def is_lossy(cells: Colours) -> bool:
    """Whether most cells have pixels brighter than their ground. The game draws none, but compression does."""
    ranked = np.sort(cells.sum(axis=-1).reshape(-1, cells.shape[2]), axis=0)
    inked = ranked[-1] - ranked[0] > 100
    overshoot = ranked[-3] - ranked[len(ranked) * 9 // 10] > 6
    return bool(overshoot[inked].mean() > 0.6) if inked.sum() > 8 else bool(overshoot.mean() > 0.3)


def _nearest(pixels: Colours, colours: Colours) -> Colours:
    distance: Colours = gap(pixels[..., None, :], colours).min(axis=-1)
    return distance


def _grown(pixels: Truths, fringe: NDArray[np.uint8]) -> Truths:
    return np.asarray(cv2.dilate(pixels.astype(np.uint8), fringe), bool)
