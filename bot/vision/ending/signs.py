"""Tells from the cells whether the game is over, before any panel says so."""

import numpy as np

from bot.board import State
from bot.devices import Frame
from bot.google.colours import WATER
from bot.vision.ending.blasts import blasts
from bot.vision.grid import Grid
from bot.vision.palette import Palette, is_grassy, is_watery
from bot.vision.pixels import Colours, Truths, gap, nearest, nearest_range

_NEAR = 22  # levels
_CLOSE = 12  # levels
_SAME = 9  # levels
_LEAST_LAND = 0.4  # of the cells; with less, what looks like a mine is something else
_FLASH = (0.2, 0.55)  # how far toward white the grass goes, while it can be told from plain grass
_DAMP = 0.17  # the least share of the way to water that can be told from dirt
_MOST_MINES = 0.35  # of the cells, where the total is unknown
_FEWEST_MINES = 0.1  # likewise; Easy, the sparsest board, has 0.125
_MOST_STRAYS = 0.1  # of the cells: flying flags and flowers hide some
_FLOODED_ROW = 0.6  # of its cells that are not grass
_FEWEST_ISLANDS = 2  # mines with water on both sides, which a blue window over the board does not give
_LIGHTER = 5  # the least that the light shade's channels sum to over the dark one's


def ending(frame: Frame, grid: Grid, palette: Palette) -> State | None:
    grounds = grid.grounds(frame)
    land = nearest(grounds, np.concatenate([palette.grass, palette.dirt])) < _NEAR + palette.doubt
    if land.mean() > _LEAST_LAND and any(blasts(frame, grid, palette, grounds)):
        return State.LOST
    return State.WON if _flashes(frame, grid, palette, grounds) or _floods(frame, grid, palette, grounds) else None


def _flashes(frame: Frame, grid: Grid, palette: Palette, grounds: Colours) -> bool:
    """The mines' grass goes pale, and nothing else does. A veil or a fade would whiten the dirt too."""
    fewest, most = _mine_cells(grid)
    pale = nearest_range(grounds, *(palette.whitened(palette.grass, share) for share in _FLASH)) < _SAME + 1
    if not fewest / 2 <= pale.sum() <= most:
        return False
    dirt = nearest(grounds, palette.dirt) < _SAME
    veiled = ~dirt & (nearest_range(grounds, palette.dirt, palette.whitened(palette.dirt, 1)) < _SAME)
    pale &= _evenly_coloured(frame, grid, grounds)
    cleared = dirt.sum() > (grid.board.size - most) / 2 and veiled.sum() < pale.sum() / 4
    return bool(cleared and pale.sum() >= fewest / 2 and _checkered(grounds, grid, pale))


def _floods(frame: Frame, grid: Grid, palette: Palette, grounds: Colours) -> bool:
    """Water fills whole rows from the top, and leaves the mines' grass as it was. A blue panel does neither."""
    board = grid.board
    water = palette.show(WATER)[0]
    wet = nearest_range(grounds, palette.dirt + (water - palette.dirt) * _DAMP, water) < _CLOSE + palette.doubt
    dry = nearest(grounds, palette.dirt) < _SAME
    # The water's colour is only a guess in a GIF, and on a tinted screen until dirt has been seen.
    wet = (wet | is_watery(grounds)) & ~dry
    if wet.sum() < board.columns / 2:
        return False
    grass = nearest(grounds, palette.grass) < _NEAR
    fewest, most = _mine_cells(grid)
    if not fewest / 4 <= grass.sum() <= most or (is_grassy(grounds) & ~grass).sum() > grass.sum():
        return False
    wet_rows, dry_rows, islands = (cells.reshape(board.rows, board.columns) for cells in (wet, dry, grass))
    flooded = wet_rows.sum(axis=1) > _FLOODED_ROW * (~islands).sum(axis=1)
    depth = int(np.append(flooded, False).argmin())
    if not depth or dry_rows[: max(depth - 2, 1)].mean() > _MOST_STRAYS / 2:
        return False
    ringed = islands & (wet_rows.cumsum(axis=1) > 0) & (wet_rows[:, ::-1].cumsum(axis=1) > 0)[:, ::-1]
    return bool(
        ringed.sum() >= _FEWEST_ISLANDS or _checkered(grounds, grid, wet & _evenly_coloured(frame, grid, grounds))
    )


def _mine_cells(grid: Grid) -> tuple[float, float]:
    """The fewest and the most cells that a won game can have left as grass."""
    board = grid.board
    if board.mines:
        return board.mines, board.mines + _MOST_STRAYS * board.size
    return _FEWEST_MINES * board.size, _MOST_MINES * board.size


def _evenly_coloured(frame: Frame, grid: Grid, grounds: Colours) -> Truths:
    """The edge of a window or of the page, where it runs through cells, blurs into a pale or wet colour too."""
    return np.asarray((gap(grid.corners(frame), grounds) < _CLOSE).sum(axis=(0, 1)) >= 3)


def _checkered(grounds: Colours, grid: Grid, cells: Truths) -> bool:
    """A window over the board may be any colour, but it has no checkers."""
    light, dark = (grounds[cells & (grid.parity == parity)].sum(axis=-1) for parity in (0, 1))
    return bool(len(light) and len(dark) and light.mean() > dark.mean() + _LIGHTER)
