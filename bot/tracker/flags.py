"""Tells the flags that stand from those that fly, which pass over covered cells and numbers alike."""

from math import inf
from typing import NamedTuple

from bot.board import Cell, Cells, each, grown, has
from bot.google.timing import TIMING
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of
from bot.vision.cells.scan import Scan

_SLOWEST_PASS = 1.0  # seconds for which a flying flag may lie within one cell: it rises and falls through Easy's
_WAKE_RINGS = 2
_WAKE_TIME = 0.25
_SPECK_TIME = 0.6  # from a flag's last solid red until it is gone; it is 0.25 on a page that keeps pace


class Flags(NamedTuple):
    standing: Cells = 0
    showing: Cells = 0  # covered cells with a flag on or over them in this frame
    loose: Cells = 0  # cells with a flag's red in this frame, where no flag stands and no mine is proved
    wake: Cells = 0  # near where such red has lately been: a flag that has shrunk shows none, and may be here
    specks: bool = False  # or, smaller still, anywhere


class FlagWatch:
    def __init__(self) -> None:
        self._standing: Cells | None = None
        self._showing: Cells = 0
        self._untouched = False
        self._changing: dict[Cell, float] = {}  # since when each cell has looked otherwise than it stands
        self._flown_at = self._last_loose_at = -inf
        self._loose_at: dict[Cell, float] = {}

    def see(self, scan: Scan, known: Knowledge, time: float) -> Flags:
        covered = ~(known.opened | cells_of(scan.opened))
        showing, red = cells_of(scan.flagged) & covered, cells_of(scan.red)
        first = self._standing is None
        standing = (showing if self._standing is None else self._standing) & covered
        if self._untouched and scan.dirty.any():  # the first dig throws every flag off
            standing, self._flown_at = 0, time if self._showing else self._flown_at
        self._untouched = (first or self._untouched) and not scan.dirty.any()
        if red & ~covered or self._showing & ~showing & ~known.mines:
            self._flown_at = time
        flying = time - self._flown_at < TIMING.flag_flight
        rising = showing & ~standing & ~cells_of(scan.hidden)  # not `clear`: the pointer pales the grass
        bare = standing & cells_of(scan.grassy)  # or under turf, which passes
        self._changing = {cell: self._changing.get(cell, time) for cell in each(rising | bare)}
        for cell, since in self._changing.items():
            if time - since > (_SLOWEST_PASS if flying and has(rising, cell) else TIMING.flag_growth):
                standing ^= 1 << cell
        self._standing, self._showing = standing, showing
        loose = red & ~standing & ~known.mines
        lately = {cell: seen_at for cell, seen_at in self._loose_at.items() if time - seen_at < _WAKE_TIME}
        self._loose_at = lately | dict.fromkeys(each(loose), time)
        wake = grown(sum(1 << cell for cell in self._loose_at), known.board, _WAKE_RINGS)
        self._last_loose_at = time if loose or (first and scan.dirty.any()) else self._last_loose_at
        return Flags(standing, showing, loose, wake, time - self._last_loose_at < _SPECK_TIME)
