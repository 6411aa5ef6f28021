"""Finds the cells: patches of the game's colours that have its checkers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.board import Board
from bot.devices import Frame, Rect
from bot.google.colours import DIRT
from bot.vision.find.lattice import alternates, by_checkers, by_edges, by_shores
from bot.vision.grid import SMALLEST_PITCH, Grid
from bot.vision.palette import (
    FAMILIAR,
    Palette,
    explained,
    fit_palette,
    is_grassy,
    is_night_tint,
    is_tint,
    is_watery,
    untinted_palette,
)
from bot.vision.pixels import Colours, Truths, cropped, gap, nearest
from bot.vision.refusals import GlareError, NightTintError, NoBoardError, OtherGameError, TinyBoardError

_FLAT = 14  # levels between a ground and the corners of its cell
_LEAST_FLAT = 0.5  # of the corners; a photograph has few
_FLOODED = 0.3  # of the cells; the water's shades are a poorer guide than its shores
_THEME_REACH = 2  # cells
_GLANCE = 16  # pixels between samples
_CLIPPED = 250  # a level that no grass reaches unless it is overexposed
_BRIGHTEST_GLARE = 3
_LEAST_KNOWN = 0.5  # of the cells
_MOST_UNKNOWN = 0.14  # the tutorial card hides fewer
_FEWEST_OPEN = 2  # cells; a single one may hold anything, such as Snake's fruit


class Field(NamedTuple):
    """Cells that have been found. They may be a whole board or not, and their board has no mines yet."""

    outline: Rect
    grid: Grid
    grounds: Colours
    palette: Palette


def field_in(frame: Frame, outline: Rect) -> Field | None:
    for grid, grounds in _likely_grids(frame, outline):
        if (gap(grid.corners(frame), grounds) < _FLAT).mean() > _LEAST_FLAT:
            return Field(outline, grid, grounds, fit_palette(grid, grounds))
    return None


def fault_of(field: Field) -> type[NoBoardError] | None:
    """Why these cells cannot be read, if they cannot."""
    grid, grounds = field.grid, field.grounds
    known = explained(field.palette, grounds)
    if field.palette.grass.max() >= _CLIPPED and is_tint(field.palette, brightest=_BRIGHTEST_GLARE):
        return GlareError
    if not is_tint(field.palette) and (own := untinted_palette(grounds)):  # a window or the page has misled the fit
        return OtherGameError if _is_themed(grid, grounds, explained(own, grounds)) else NoBoardError
    if _is_themed(grid, grounds, known) or not is_tint(field.palette) or not _has_grass_or_dirt(grounds):
        return NightTintError if is_night_tint(grounds) else OtherGameError
    if known.mean() < _LEAST_KNOWN or not reaches_edges(grid, known):
        return NoBoardError  # the outline has taken in some of the page
    return TinyBoardError if grid.pitch < SMALLEST_PITCH else None


def _is_themed(grid: Grid, grounds: Colours, known: Truths) -> bool:
    """Only a theme gives many cells a colour that the game lacks, and keeps their checkers. A window is plain."""
    cells = grounds.reshape(grid.board.rows, grid.board.columns, 3)
    plain = np.zeros(cells.shape[:2], bool)
    for lines, marks in ((cells, plain), (cells.swapaxes(0, 1), plain.T)):
        same = gap(lines[1:], lines[:-1]) < 1
        marks[1:] |= same
        marks[:-1] |= same
    strange = ~known & ~plain.ravel()
    return bool(strange.mean() > _MOST_UNKNOWN) and alternates(grid, grounds, among=strange)


def _has_grass_or_dirt(grounds: Colours) -> bool:
    """With no grass to measure a tint by, the dirt must be as the game draws it."""
    dirt = np.concatenate([rendering.show(DIRT) for rendering in FAMILIAR])
    return bool(is_grassy(grounds).any() or (nearest(grounds, dirt) < _FLAT).mean() > 1 - _MOST_UNKNOWN)


def shows_dirt(field: Field) -> bool:
    """Whether some cells are open, or a win has flooded the board. A few cells of blue could be Snake's body."""
    dirt = nearest(field.grounds, field.palette.dirt) < _FLAT + field.palette.doubt
    return bool(dirt.sum() >= _FEWEST_OPEN or is_watery(field.grounds).mean() > _FLOODED)


def lies_in_theme(frame: Frame, field: Field) -> bool:
    """Whether the checkers go on round these cells in other colours, as when a theme has changed only the dirt."""
    grid = field.grid
    rooms = grid.left, grid.top, frame.shape[1] - grid.left - grid.width, frame.shape[0] - grid.top - grid.height
    left, top, right, bottom = (min(max(int(room / grid.pitch), 0), _THEME_REACH) for room in rooms)
    board = Board(top + grid.board.rows + bottom, left + grid.board.columns + right, 0)
    box = *grid.pixel(-left, -top), board.columns * grid.pitch, board.rows * grid.pitch
    wider = replace(Grid.of(board, box), dark_corner=bool((grid.dark_corner + left + top) % 2))
    grounds = wider.grounds(frame)
    return _is_themed(wider, grounds, explained(field.palette, grounds))


def reaches_edges(grid: Grid, known: Truths) -> bool:
    cells = known.reshape(grid.board.rows, grid.board.columns)
    return bool(min(line.mean() for line in (cells[0], cells[-1], cells[:, 0], cells[:, -1])) > _LEAST_KNOWN / 2)


def _likely_grids(frame: Frame, outline: Rect) -> Iterator[tuple[Grid, Colours]]:
    checkered = None
    if (grid := by_checkers(frame, outline)) and alternates(grid, grounds := grid.grounds(frame)):
        checkered = grid, grounds
    if checkered and is_watery(checkered[1]).mean() < _FLOODED:
        yield checkered
    if grid := by_shores(frame, outline):
        yield grid, grid.grounds(frame)
    if checkered:
        yield checkered
    part = cropped(frame, outline)
    if is_watery(part[::_GLANCE, ::_GLANCE, :3].astype(np.float32)).mean() > _FLOODED and (board := by_edges(part)):
        grid = Grid.of(board, outline)
        yield grid, grid.grounds(frame)
