"""Notices what lies over a board: a window, a backdrop that it shows through, or the page where it has moved from."""

import numpy as np

from bot.devices import Frame
from bot.tracker.observation import Sight
from bot.tracker.placement import Placement
from bot.vision.glimpse import Glimpse
from bot.vision.grid import Truths, colours_at, gap

_BESIDE_DIGIT = (0.2, 0.5, 0.8)  # in shares of a cell, each way; the middle one of the nine is on the digit
_SAME_SHADE = 4.5  # levels; a backdrop of 3% black is further off
_BLOCK = 3  # turf never leaves a square of this many cells a side without one sample of true ground


class CoverWatch:
    def __init__(self, placement: Placement) -> None:
        self.recolour(placement)
        grid = placement.scene.grid
        self._samples = grid.offsets(placement.shape, _BESIDE_DIGIT, _BESIDE_DIGIT).reshape(-1, grid.board.size)
        self._walls: Truths | None = None  # the sides where what lies beyond the board is unlike it
        self._card = self._card_to_fade = self._card_shadow = np.zeros(
            grid.board.size, bool
        )  # the cells under the tutorial card

    def recolour(self, placement: Placement) -> None:
        self._placement = placement
        palette, parity = placement.scene.palette, placement.scene.grid.parity
        self._grass, self._dirt = palette.grass[parity], palette.dirt[parity]

    def see(self, frame: Frame) -> tuple[Sight, Glimpse]:
        reader = self._placement.reader
        glimpse, spills = reader.glimpse(frame), reader.spills(frame)
        if self._walls is None:
            self._walls = ~spills
            self._card = self._card_to_fade = self._card_shadow = reader.card(frame, glimpse)
        self._card_to_fade = self._card_to_fade & ~glimpse.clear
        if self._card_to_fade.any():
            # As it fades it tints what is under it, and a tinted rim is the colour of a 7.
            glimpse = glimpse.without(self._card)
        else:
            self._card = self._card_to_fade
        if glimpse.hidden.any() or (spills & self._walls).any():
            return Sight.COVERED, glimpse
        return Sight.DIMMED if self._off_shade(frame) else Sight.PLAIN, glimpse

    def _off_shade(self, frame: Frame) -> bool:
        """A faint backdrop stays within the reader's tolerance, but it takes the clicks all the same."""
        colours, board = colours_at(frame, self._samples), self._placement.board
        true = (np.minimum(gap(colours, self._grass), gap(colours, self._dirt)) < _SAME_SHADE).any(axis=0)
        self._card_shadow = self._card_shadow & ~true  # the last of its fade is such a backdrop
        odd = ~(true | self._card_shadow).reshape(board.rows, board.columns)
        for _ in range(_BLOCK - 1):
            odd = odd[1:] & odd[:-1]
            odd = odd[:, 1:] & odd[:, :-1]
        return bool(odd.any())
