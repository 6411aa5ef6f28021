"""Measures pixelFix without a click, from the game's highlight on the cell under the pointer.

A "corner" is a point shared by four cells, and is named by the row and column of the lower right one.

Left of a corner the pointer lights one column, and right of it the next, so bisection finds the very mouse
position at which the game thinks the corner is; rows are bisected in the same moves. pixelFix is that position
less the one at which the capture shows the corner.
"""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from bot.board import COVERED, FLAG, NUMBERS, has
from bot.devices import Devices, Frame, Point
from bot.errors import BotError
from bot.tracker import Placement, lit_cells
from calibration.checks import polls, stop_if_asked

Place = tuple[int, int]  # row, column

CORNERS = 3  # far apart, so that an offset which is not constant shows
FAILURES = 2  # corners at which the highlight may fail to follow, before we give up
PATIENCE = 2.5  # seconds for a slow page to draw the highlight
REACH = 2  # cells watched on each side of a corner
LIGHTING_MARKS = COVERED + FLAG + NUMBERS[1:]  # blank dirt has no highlight


class _HighlightError(Exception):
    """The highlight did not follow the pointer at this corner."""


def measure_pixel_fix(devices: Devices, view: Placement) -> tuple[int, int]:
    untried = _usable_corners(view, devices.screen.grab(view.region))
    if not untried:
        raise BotError("no part of this board lights up under the pointer. Start a new game, and calibrate again.")
    wanted = min(CORNERS, len(untried))
    visited: list[Place] = []
    offsets: list[tuple[float, float]] = []

    def merit(corner: Place) -> tuple[int, float]:
        """Far enough from the edge for a pointer that misses to light a cell, and far from the other corners."""
        return len(_watched(view, corner)), min((math.dist(corner, other) for other in visited), default=0)

    while untried and len(offsets) < wanted and len(visited) - len(offsets) < FAILURES:
        visited.append(corner := max(untried, key=merit))
        untried.remove(corner)
        with suppress(_HighlightError):
            offsets.append(_Corner(devices, view, corner).offset())
    if len(offsets) < min(wanted, 2):
        cure = devices.mouse.why_ignored() or ""
        raise BotError(
            "the game's highlight does not follow the pointer. Check that this is the game and not a picture of it. "
            "Then click the browser's title bar, keep the board uncovered and your hand off the mouse, "
            f"and calibrate again; or give --pixel-fix X Y. {cure}".strip()
        )
    return _agreed(offsets, _pitch(view))


def seen_at(view: Placement, place: tuple[float, float]) -> tuple[float, float]:
    """Where the capture shows a row and column, as x and y in mouse units, unrounded."""
    x, y = view.scene.grid.pixel(place[1], place[0])
    density = view.shape[1] / view.region.width
    return view.region.left + x / density, view.region.top + y / density


def _agreed(offsets: list[tuple[float, float]], pitch: float) -> tuple[int, int]:
    spread = float(np.ptp(offsets, axis=0).max())
    if spread > max(3, pitch / 8):
        raise BotError(
            f"the pointer's offset changes by {spread:.0f} pixels across the board, so no pixelFix can cure it. "
            "Keep the board still, on one monitor; if it was, set that monitor's scaling to 100%."
        )
    x, y = (round(float(mean)) for mean in np.mean(offsets, axis=0))
    return x, y


class _Corner:
    def __init__(self, devices: Devices, view: Placement, corner: Place) -> None:
        self._devices, self._view, self._corner = devices, view, corner
        board = view.board
        row, column = corner
        away = REACH + 1.5
        self._rest = view.point(column + (away if column < board.columns / 2 else -away), row)

    def offset(self) -> tuple[float, float]:
        """How far the game's corner is from the capture's, as x and y in mouse units."""
        row, column = self._corner
        start = self._view.point(column, row)
        self._leave()
        lit_row, lit_column = self._cell_lit_by(start)
        pitch = _pitch(self._view)
        # `before` lights a cell above and left of the corner, and `after` one below and right of it.
        ahead = np.array([column - lit_column, row - lit_row])
        before = np.floor(start + (ahead - 1) * pitch).astype(int) - 2
        after = np.ceil(start + ahead * pitch).astype(int) + 2
        while (after - before).max() > 1:
            middle = (before + after) // 2
            lit_row, lit_column = self._cell_lit_by(Point(*middle.tolist()))
            past = np.array([lit_column >= column, lit_row >= row])
            before, after = np.where(past, before, middle), np.where(past, middle, after)
        for point, expected in ((before, (row - 1, column - 1)), (after, (row, column))):
            if self._cell_lit_by(Point(*point.tolist())) != expected:
                raise _HighlightError
        x, y = after - seen_at(self._view, self._corner)
        return float(x), float(y)

    def _cell_lit_by(self, point: Point) -> Place:
        """Come, and leave again: on a slow page only a change proves that a frame answers this move."""
        (cell,) = self._move_until(point, lambda lit: len(lit) == 1)
        self._leave()
        return cell

    def _leave(self) -> None:
        self._move_until(self._rest, lambda lit: not lit)

    def _move_until(self, point: Point, answered: Callable[[list[Place]], bool]) -> list[Place]:
        devices, view = self._devices, self._view
        devices.mouse.move(point)
        for _ in polls(devices.clock, PATIENCE):
            stop_if_asked(devices)
            cells = lit_cells(view, devices.screen.grab(view.region))
            lit = [place for place in _watched(view, self._corner) if has(cells, view.board.cell(*place))]
            if answered(lit):
                return lit
        raise _HighlightError


def _usable_corners(view: Placement, frame: Frame) -> list[Place]:
    """Corners whose four cells all light up, well clear of the tutorial card."""
    board, marks = view.board, view.read(frame).position.marks
    under_card = view.reader.card(frame, view.reader.scan(frame))
    return [
        (row, column)
        for row, column in map(board.place, range(board.size))
        if row
        and column
        and all(marks[board.cell(row - up, column - left)] in LIGHTING_MARKS for up, left in np.ndindex(2, 2))
        and not any(under_card[board.cell(*place)] for place in _watched(view, (row, column)))
    ]


def _watched(view: Placement, corner: Place) -> list[Place]:
    board = view.board
    row, column = corner
    rows = range(max(row - REACH, 0), min(row + REACH, board.rows))
    return [(y, x) for y in rows for x in range(max(column - REACH, 0), min(column + REACH, board.columns))]


def _pitch(view: Placement) -> float:
    """A cell's width in mouse units."""
    return seen_at(view, (0, 1))[0] - seen_at(view, (0, 0))[0]
