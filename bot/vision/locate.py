"""Finds the cells: patches of the game's colours that have its checkers."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.devices import Frame, Rect
from bot.vision.grid import SMALLEST_PITCH, Colours, Grid, gap
from bot.vision.lattice import alternates, by_checkers, by_shores
from bot.vision.palette import Palette, fit_palette, is_watery
from bot.vision.refusals import NoBoardError, PartialBoardError

__all__ = ["SMALLEST_PITCH", "Field", "NoBoardError", "PartialBoardError", "field_in"]

_FLAT = 14  # levels between a ground and the corners of its cell
_LEAST_FLAT = 0.5  # of the corners; a photograph has few
_FLOODED = 0.3  # of the cells; the water's shades are a poorer guide than its shores
_CORNERS = (0.17, 0.83)


class Field(NamedTuple):
    """Cells that have been found. They may be a whole board or not, and their board has no mines yet."""

    outline: Rect
    grid: Grid
    grounds: Colours
    palette: Palette


def field_in(frame: Frame, outline: Rect) -> Field | None:
    for grid, grounds in _likely_grids(frame, outline):
        if (gap(grid.sample_smoothed(frame, _CORNERS, _CORNERS), grounds) < _FLAT).mean() > _LEAST_FLAT:
            return Field(outline, grid, grounds, fit_palette(grid, grounds))
    return None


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
