"""Notices what lies over a board: a window, a backdrop that it shows through, or the page where it has moved from."""

from math import ceil

import numpy as np

from bot.devices import Frame
from bot.tracker.observation import Visibility
from bot.tracker.placement import Placement
from bot.vision import Reader
from bot.vision.cells.scan import Scan
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, colours_at, gap, middle

_BESIDE_DIGIT = (0.2, 0.5, 0.8)  # in shares of a cell, each way; the middle one of the nine is on the digit
_SAME_SHADE = 4.5  # levels; a backdrop of 3% black is further off
_LIKE_DIRT = 16  # how far off a tinted screen's palette may be
_FEWEST_SAMPLES = 20  # to measure a shade of dirt by
_BLOCK = 3  # turf never leaves a square of this many cells a side without one sample of true ground
_WIDEST_EDGE = 4  # page pixels; the game's own edges take one or two
_FEWEST_OPEN = 9  # cells, to judge a blur by: a lone edge of turf may cross a row at a slant
_CONTRAST = 0.7  # of that between grass and dirt


class OcclusionWatch:
    def __init__(self, placement: Placement) -> None:
        grid = placement.scene.grid
        self._shape = grid.board.rows, grid.board.columns
        self._samples = grid.offsets(placement.shape, _BESIDE_DIGIT, _BESIDE_DIGIT).reshape(-1, grid.board.size)
        rows = np.linspace(grid.top, grid.top + grid.height, 2 * grid.board.rows + 1)[1::2].astype(np.intp)
        self._red_across = np.s_[
            rows, ceil(max(grid.left, 0)) : int(grid.left + grid.width) : round(grid.scale) or 1, 2
        ]
        self._parity = grid.parity
        self._grass = placement.scene.palette.grass[grid.parity]
        self._dirt = np.zeros_like(self._grass)
        self._unmeasured = np.ones(grid.board.size, bool)  # the cells whose shade of dirt has not been seen yet
        # The sides beyond which a larger board would show. By the first plain sight, one may be there already.
        self._walls = ~placement.reader.spills(placement.found_in)
        self._has_shown = False
        # The cells under the tutorial card, those of them not yet seen clear, and those not yet in their true shade.
        self._card = self._card_to_fade = self._card_shadow = np.zeros(grid.board.size, bool)

    def see(self, frame: Frame, reader: Reader, shake: float | None) -> tuple[Visibility, Scan]:
        scan = reader.scan(frame, shake)
        if not self._has_shown:
            self._card = self._card_to_fade = self._card_shadow = reader.card(frame, scan)
        self._card_to_fade = self._card_to_fade & ~scan.clear
        if self._card_to_fade.any():
            # As it fades it tints what is under it, and a tinted rim is the colour of a 7.
            scan = scan.without(self._card)
        if scan.hidden.any():
            return Visibility.OCCLUDED, scan
        self._has_shown = True
        if (reader.spills(frame) & self._walls).any() or self._is_blurred(frame, scan, reader.palette):
            return Visibility.OCCLUDED, scan
        colours = colours_at(frame, self._samples)
        if self._off_shade(colours, scan):
            return Visibility.DIMMED, scan
        if self._unmeasured.any():
            self._measure_dirt(colours, scan, reader.palette.dirt)
        return Visibility.PLAIN, scan

    def _is_blurred(self, frame: Frame, scan: Scan, palette: Palette) -> bool:
        """Frosted glass keeps the game's colours, but leaves no sharp edge along the middles of the rows."""
        if scan.opened.sum() < _FEWEST_OPEN:
            return False
        red = frame[self._red_across].astype(np.int16)
        least = _CONTRAST * (palette.dirt - palette.grass)[:, 2].min()
        return bool(np.ptp(red) > max(least, _WIDEST_EDGE * np.abs(np.diff(red)).max()))

    def _off_shade(self, colours: Colours, scan: Scan) -> bool:
        """A faint backdrop stays within the reader's tolerance, but it takes the clicks all the same."""
        true = (np.minimum(gap(colours, self._grass), gap(colours, self._dirt)) < _SAME_SHADE).any(axis=0)
        self._card_shadow = self._card_shadow & ~true  # the last of its fade is such a backdrop
        odd = ~(true | self._card_shadow | self._unmeasured & scan.dirty).reshape(self._shape)
        for _ in range(_BLOCK - 1):
            odd = odd[1:] & odd[:-1]
            odd = odd[:, 1:] & odd[:, :-1]
        return bool(odd.any())

    def _measure_dirt(self, colours: Colours, scan: Scan, expected: Colours) -> None:
        for parity, shade in enumerate(expected):
            cells = self._parity == parity
            samples = colours[:, cells & self._unmeasured & scan.opened & ~self._card_shadow].reshape(-1, 3)
            samples = samples[gap(samples, shade) < _LIKE_DIRT]
            if len(samples) and (gap(samples, middle(samples)) <= 1).sum() >= max(_FEWEST_SAMPLES, len(samples) / 2):
                self._dirt[cells], self._unmeasured[cells] = middle(samples), False
