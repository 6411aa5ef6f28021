"""Weighs the frames in which a game looks over. One frame can look like anything: a veil, a fade, a stray picture."""

from contextlib import suppress

import numpy as np

from bot.board import Cells, State
from bot.devices import Frame
from bot.google.timing import TIMING
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of
from bot.tracker.placement import Placement
from bot.vision import NoBoardError, find_scene
from bot.vision.cells.scan import Scan
from bot.vision.palette import is_grassy, is_watery

_FRAMES = 3  # different ones in a row, all with the same ending
_BEHIND_PANEL = 0.6  # of the board's brightness: no brighter frame can hold the end panel
_WET = 0.3  # of the open cells
_DRY = 0.8  # of the proved mines, some of which flowers and flying flags hide


class EndingWatch:
    def __init__(self) -> None:
        self.doubt()

    def doubt(self) -> None:
        """The game is plainly still on, or the frame is of something else."""
        self.looks: State | None = None
        self._frames = 0
        self._since = 0.0
        self._proved = self._panel = False
        self._opened: Cells = 0

    def see(self, frame: Frame, time: float, placement: Placement, scan: Scan, known: Knowledge) -> None:
        """Take a new frame in which the board is not in plain sight."""
        panel = _panel(frame, placement)
        looks = panel or placement.reader.ending(frame)
        if looks is not self.looks or bool(panel) != self._panel:
            self.doubt()
            self.looks, self._panel, self._since = looks, bool(panel), time
        self._frames += 1
        if looks is State.WON and not panel:
            # Grass turns pale under any white veil. Only a win leaves every safe cell open, or floods them.
            self._opened |= cells_of(scan.opened)
            opened, board = known.opened | self._opened, known.board
            cleared = not opened & known.mines and opened.bit_count() == board.size - board.mines
            self._proved = cleared or _flooded(frame, placement, known)
        else:
            self._proved = bool(looks)

    def result(self, time: float) -> State | None:
        """A panel counts once it has stopped fading, which is when its picture has its true colours."""
        lasted = time - self._since > TIMING.panel_fade
        return self.looks if self._proved and (lasted or (self._frames >= _FRAMES and not self._panel)) else None


def _panel(frame: Frame, placement: Placement) -> State | None:
    bottom_row = frame[-round(placement.scene.grid.pitch) :: 4, ::4, 1]
    if np.mean(bottom_row) < _BEHIND_PANEL * placement.scene.palette.grass[1, 1]:
        with suppress(NoBoardError):
            panel = find_scene(frame).panel
            return panel.state if panel else None
    return None


def _flooded(frame: Frame, placement: Placement, known: Knowledge) -> bool:
    """Water lies where this game's open cells were, and its mines are islands."""
    grounds = placement.scene.grid.grounds(frame)
    wet, dry = cells_of(is_watery(grounds)) & known.opened, cells_of(is_grassy(grounds)) & known.mines
    return wet.bit_count() > _WET * known.opened.bit_count() and dry.bit_count() >= _DRY * known.mines.bit_count()
