"""The fast reader: what one lossless frame proves about each cell, even through flying turf and the shake."""

from dataclasses import dataclass, replace
from math import floor

import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame
from bot.vision.cells.colour_table import (
    BROWN,
    FLAG_BLEND,
    FLAG_CORE,
    FLAGGED,
    GREEN,
    GROUND,
    NUMBER,
    PURE,
    RED,
    Bits,
    Table,
)
from bot.vision.grid import Grid
from bot.vision.pixels import Truths, packed

SHAKE = 4  # page pixels by which a frame may be shifted
_RIM = 0.08  # of a cell: the dark green band that lies on the dirt round every covered cell
_GRID_ERROR = 0.45  # pixels
_MOST_SAMPLES = 30  # along a cell's side
# In shares of a cell. However the board is shaken, each row of the waist crosses the digit, within the width.
_WAIST = 0.38
_DIGIT_MARGIN = 0.14
_BARE_ROWS = 2
_HIDDEN_BORDER = 0.22  # nearly a whole side: more than a digit or the pointer can touch
_FLAG_BORDER = 0.55  # more than a flying flag can


@dataclass(frozen=True)
class Scan:
    """Each field has an entry for each cell."""

    possible: Bits  # the numbers that it may show, and FLAGGED; all of them if something foreign is in the way
    clear: Truths  # nothing but the game shows in it
    opened: Truths
    blank: Truths  # open, and certainly a zero
    grassy: Truths  # covered, or wholly under turf
    flagged: Truths
    hidden: Truths  # under something large, or no longer grass or dirt
    dirty: Truths  # has dirt somewhere, perhaps a neighbour's
    red: Truths  # has a flag's red somewhere, which no 3 explains
    faint: Truths  # has no ink that the last speck of a flying flag could not give

    def without(self, cells: Truths) -> "Scan":
        """Saying nothing of these cells, except whether they look covered."""
        others = ~cells
        possible = np.where(cells, np.uint16(NUMBER | FLAGGED), self.possible)
        flags = ("clear", "opened", "blank", "hidden")
        return replace(self, possible=possible, **{name: getattr(self, name) & others for name in flags})


class Scanner:
    def __init__(self, grid: Grid, shape: tuple[int, ...], table: Table) -> None:
        self.places = sample_places(grid)
        self.offsets = grid.offsets(shape, self.places, self.places)
        self._grid, self._table = grid, table
        self._pixels = np.empty(self.offsets.shape, np.uint32)  # reused: new memory costs more than the work on it
        self._bits = np.empty(self.offsets.shape, np.uint16)
        self._inner = within(self.places, SHAKE * grid.scale / grid.pitch)
        self._waist = within(self.places, _WAIST)
        self._width = within(self.places, _DIGIT_MARGIN)

    def scan(self, frame: Frame, shake: float | None = None) -> Scan:
        """Given the most by which this frame can be shaken, it knows an open cell from a thinner sliver of dirt."""
        bits = self._table.look_up(packed(frame).take(self.offsets, out=self._pixels, mode="wrap"), self._bits)
        inner = bits[self._inner, self._inner]
        every, some = _in_every(bits), _in_some(bits)
        inner_some = _in_some(inner)
        border = np.concatenate([bits[0], bits[-1], bits[1:-1, 0], bits[1:-1, -1]])
        foreign = len(border) - (border & GROUND).sum(axis=0, dtype=np.uint16)
        unlike_flag = (border & FLAGGED == 0).sum(axis=0, dtype=np.uint16)
        # Whatever comes from outside a cell must cross its border, which the cell's own digit leaves alone.
        clear = (foreign == 0) & (some & PURE != 0) & (every & (NUMBER | FLAGGED) != 0)
        dirt = inner_some & BROWN != 0
        sliver = dirt if shake is None else self._has_own_dirt(bits, shake)
        bare_rows = (np.bitwise_and.reduce(bits[self._waist, self._width], axis=1) & BROWN != 0).sum(axis=0)
        return Scan(
            possible=(np.where(clear, every, 0xFFFF) & (NUMBER | FLAGGED)).astype(np.uint16),
            clear=clear,
            opened=clear & sliver & (every & NUMBER != 0),
            blank=clear & (bare_rows >= _BARE_ROWS) & (every & GROUND != 0),
            grassy=_in_every(inner) & GREEN != 0,
            flagged=(inner_some & RED != 0) & (every & FLAGGED != 0) & ~dirt,
            hidden=(unlike_flag > _HIDDEN_BORDER * len(border)) | (foreign > _FLAG_BORDER * len(border)),
            dirty=some & BROWN != 0,
            red=(some & RED != 0) & (every & 1 << 3 == 0) | (some & FLAG_CORE != 0),
            faint=every & FLAG_BLEND != 0,
        )

    def _has_own_dirt(self, bits: Bits, shake: float) -> Truths:
        """A shake that brings a neighbour's dirt into a covered cell brings the rim in first."""
        scale, pitch = self._grid.scale, self._grid.pitch
        reach = (shake - round(_RIM * pitch / scale)) * scale + _GRID_ERROR * max(scale, 1)
        own = within(self.places, reach / pitch)
        return np.asarray(_in_some(bits[own, own]) & BROWN != 0)


def sample_places(grid: Grid) -> NDArray[np.float64]:
    """Along a cell's side, about a pixel apart. The outermost pixels, which the neighbours share, are left out."""
    side = min(floor(grid.pitch + 0.01), _MOST_SAMPLES)
    return (np.arange(1, side - 1) + 0.5) / side


def within(places: NDArray[np.float64], margin: float) -> slice:
    """The samples that are at least this share of a cell from both of its edges."""
    first = int(np.searchsorted(places, margin))
    return slice(first, len(places) - first)


def _in_every(bits: Bits) -> Bits:
    return np.asarray(np.bitwise_and.reduce(np.bitwise_and.reduce(bits)))


def _in_some(bits: Bits) -> Bits:
    return np.asarray(np.bitwise_or.reduce(np.bitwise_or.reduce(bits)))
