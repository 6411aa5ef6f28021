"""Reads frames of one board that stays in one place."""

import numpy as np

from bot.board import COVERED, FLAG, MEDIUM, NUMBERS, UNREAD, UNSEEN, Cell, Position, State
from bot.devices import Frame
from bot.vision.ending import ending
from bot.vision.glimpse import Glimpse, Glimpser
from bot.vision.grid import Colours, Grid, Truths, colours_at, packed, smoothed
from bot.vision.palette import Palette
from bot.vision.sighting import Sighting
from bot.vision.table import FLAGGED, GROUND, NUMBER, TOLERANCE, Table
from bot.vision.weigh import Scales, is_lossy

SINGLES = {1 << number: mark for number, mark in enumerate(NUMBERS)}  # the marks of sets with one number left

_SURROUND_SAMPLES = 32
_UNDER_POINTER = 4  # cells
_CARD_SPAN = 6  # the tutorial card touches at most this many rows and columns


class Reader:
    def __init__(self, grid: Grid, palette: Palette, shape: tuple[int, ...], tolerance: int = TOLERANCE) -> None:
        self.grid = grid
        self.palette = palette
        self._table = Table(palette, tolerance)
        self._glimpser = Glimpser(grid, shape, self._table)
        self._surround = grid.surround(shape, _SURROUND_SAMPLES)
        self._scales = Scales(palette, self._glimpser.places)

    def glimpse(self, frame: Frame) -> Glimpse:
        return self._glimpser.glimpse(frame)

    def ending(self, frame: Frame) -> State | None:
        return ending(frame, self.grid, self.palette)

    def spills(self, frame: Frame) -> Truths:
        """For each side, whether the board's colours go on beyond it."""
        beyond = self._table.look_up(packed(frame).take(self._surround)) & GROUND
        return np.asarray(beyond.sum(axis=1) > _SURROUND_SAMPLES / 2)

    def is_obstructed(self, frame: Frame) -> bool:
        """Whether more than a pointer lies over a game that is still on."""
        glimpse = self.glimpse(frame)
        hidden = glimpse.hidden & ~self.card(frame, glimpse)
        return int(hidden.sum()) > _UNDER_POINTER and not self.ending(frame)

    def is_over(self, frame: Frame) -> bool:
        glimpse, board = self.glimpse(frame), self.grid.board
        cleared = int(glimpse.opened.sum()) == board.size - board.mines
        return cleared or bool(glimpse.hidden.any() and self.ending(frame))

    def weigh(self, frame: Frame, cell: Cell, most: int, among: int) -> str:
        """The number of an open cell that glimpses have not settled, or UNREAD."""
        return self._scales.number(colours_at(frame, self._glimpser.offsets[..., cell]), most, among & NUMBER)

    def card(self, frame: Frame, glimpse: Glimpse) -> Truths:
        """The cells that the tutorial card touches, if it is there: a small dark patch on an untouched Medium."""
        board = self.grid.board
        cells = np.zeros((board.rows, board.columns), bool)
        if self.grid.difficulty is MEDIUM and glimpse.hidden.any():
            blue, green, red = self.grid.grounds(frame).T
            dark = (green < 0.8 * self.palette.grass[1, 1]) & (green > 0.9 * red) & (red > 1.3 * blue)
            rows, columns = np.nonzero((dark & glimpse.hidden).reshape(cells.shape))
            if len(rows) >= 6 and max(np.ptp(rows), np.ptp(columns)) < _CARD_SPAN:
                cells[max(rows.min() - 1, 0) : rows.max() + 2, max(columns.min() - 1, 0) : columns.max() + 2] = True
        return cells.ravel() & ~glimpse.clear

    def read(self, frame: Frame) -> Sighting:
        """All that one frame shows by itself, whatever compression it has been through."""
        board = self.grid.board
        glimpse = self.glimpse(frame)
        pixels = colours_at(frame, self._glimpser.offsets)
        lossy = is_lossy(pixels)
        if lossy:
            pixels = colours_at(smoothed(frame, 3 if self.grid.pitch > 22 else 2), self._glimpser.offsets)
        under_card = self.card(frame, glimpse) & ~glimpse.flagged
        marks = [
            COVERED
            if under_card[cell]
            else (not lossy and _ground(glimpse, cell)) or self._scales.ground(pixels[:, :, cell])
            for cell in range(board.size)
        ]
        opened = [cell for cell, mark in enumerate(marks) if mark == UNSEEN]
        most = {cell: sum(marks[other] != UNSEEN for other in board.neighbours[cell]) for cell in opened}
        for cell in opened:
            if lossy or not glimpse.clear[cell]:
                marks[cell] = self._scales.number(pixels[:, :, cell], most[cell])
            elif glimpse.blank[cell]:
                marks[cell] = "0"
            else:
                marks[cell] = self._glimpsed_number(pixels[:, :, cell], int(glimpse.possible[cell]), most[cell])
        state = self.ending(frame)
        if state is None:
            state = State.WON if len(opened) == board.size - board.mines else State.PLAYING if opened else State.FRESH
        return Sighting(Position(board, "".join(marks)), state)

    def _glimpsed_number(self, pixels: Colours, possible: int, most: int) -> str:
        if possible & GROUND:
            return UNREAD if most else "0"
        mark = SINGLES.get(possible) or self._scales.number(pixels, most, possible & NUMBER)
        if mark == UNREAD:
            mark = SINGLES.get(possible & (FLAGGED | NUMBER >> 8 - most), UNREAD)
        return UNREAD if mark == UNREAD or self._scales.looks_unlike(pixels, int(mark)) else mark


def _ground(glimpse: Glimpse, cell: Cell) -> str | None:
    if glimpse.opened[cell]:
        return UNSEEN
    if glimpse.flagged[cell]:
        return FLAG
    return COVERED if glimpse.grassy[cell] else None
