"""Weighs the frames in which a game looks over. One frame can look like anything: a veil, a fade, another tab.

An ending is a game's only if the game led to it: its own cells were seen to end, or the board behind the end panel
bears out what was known. Anything else in its place is a cover.
"""

from contextlib import suppress
from math import inf

import numpy as np

from bot.board import Cells, State
from bot.devices import Frame
from bot.google.colours import PANEL_SHADE
from bot.google.timing import TIMING
from bot.tracker.flags import Flags
from bot.tracker.knowledge import Knowledge
from bot.tracker.masks import cells_of, truths_of
from bot.tracker.numbers import shown_position
from bot.tracker.placement import Placement
from bot.tracker.same_game import bears_out
from bot.vision import NoBoardError, find_scene
from bot.vision.cells.scan import Scan
from bot.vision.ending.confetti import is_going_off
from bot.vision.palette import is_grassy, is_watery
from bot.vision.pixels import brightened

_FRAMES = 3  # different ones in a row, all with the same ending
_BEHIND_PANEL = 0.6  # of the board's brightness: no brighter frame can hold the end panel
_WET = 0.3  # of the open cells
_UNDER_TURF = 0.6  # seconds for which its own turf can make a lost game look plain


class EndingWatch:
    def __init__(self) -> None:
        self.looks: State | None = None  # in the latest frame, if that may be this game's ending
        self.glimpsed: State | None = None  # in this game's own cells, with no lasting sight of it in play since
        self.foreign = False  # the latest frame shows an end panel or a mine, but of another game
        self._glimpsed_at = self._since = -inf
        self._frames = 0
        self._proved = self._panel = False
        self._opened: Cells = 0

    def see_in_play(self, time: float) -> None:
        self.looks, self._proved = None, False
        if time - self._glimpsed_at > _UNDER_TURF:
            self.glimpsed = None

    def sees_blast(self, frame: Frame, time: float, placement: Placement, scan: Scan, known: Knowledge) -> bool:
        """Whether a mine of this game is just going off. A quick restart may leave no other sign of the loss."""
        grid, palette = placement.scene.grid, placement.scene.palette
        odd = ~scan.clear & ~truths_of(known.opened, known.board)
        if not (is_going_off(frame, grid, palette, odd) and _is_ours(frame, placement, scan, known)):
            return False
        self.glimpsed, self._glimpsed_at = State.LOST, time
        return True

    def see(self, frame: Frame, time: float, placement: Placement, scan: Scan, known: Knowledge) -> None:
        """Take a new frame in which the board is not in plain sight."""
        panel = _panel(frame, placement)
        looks = panel or placement.reader.ending(frame)
        if panel:
            undimmed = brightened(frame, 1 / PANEL_SHADE)
            ours = panel is self.glimpsed or _is_ours(undimmed, placement, placement.reader.scan(undimmed), known)
        else:
            goes_on = looks is self.glimpsed and time - self._glimpsed_at < _UNDER_TURF  # the shake blurs our numbers
            ours = bool(looks) and (goes_on or _is_ours(frame, placement, scan, known))
        self.foreign = not ours and (bool(panel) or looks is State.LOST)
        looks = looks if ours else None
        if looks is not self.looks or bool(panel) != self._panel:
            self.looks, self._panel, self._since, self._frames, self._opened = looks, bool(panel), time, 0, 0
        self._frames += 1
        self._proved = bool(looks)
        if looks is State.WON and not panel:
            # Grass turns pale under any white veil. Only a win leaves every safe cell open, or floods them.
            self._opened |= cells_of(scan.opened)
            opened, board = known.opened | self._opened, known.board
            wet = cells_of(is_watery(placement.scene.grid.grounds(frame))) & known.opened
            cleared = not opened & known.mines and opened.bit_count() == board.size - board.mines
            self._proved = cleared or wet.bit_count() > _WET * known.opened.bit_count()
        if self._proved and not panel:
            self.glimpsed, self._glimpsed_at = looks, time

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


def _is_ours(frame: Frame, placement: Placement, scan: Scan, known: Knowledge) -> bool:
    grounds = placement.scene.grid.grounds(frame)
    grassy = cells_of(is_grassy(grounds) & ~scan.dirty)  # turf leaves some dirt in sight
    return bears_out(known, shown_position(scan, known.board, Flags()), cells_of(is_watery(grounds)), grassy)
