"""Tells from the cells whether the game is over, before any panel says so."""

import numpy as np

from bot.board import State
from bot.colours import BLASTS, DISC_SHADE, WATER
from bot.devices import Frame
from bot.vision.grid import Colours, Flags, Grid, gap, middle
from bot.vision.palette import Palette

_DISC = (0.38, 0.46, 0.54, 0.62)  # places inside a mine's disc, in shares of a cell
_NEAR = 22


def ending(frame: Frame, grid: Grid, palette: Palette) -> State | None:
    grounds = grid.grounds(frame)
    board = grid.difficulty.board
    discs = grid.sample(frame, _DISC, _DISC).reshape(-1, board.size, 3)
    disc = middle(discs)
    blasts = palette.show(BLASTS)[0]
    # A mine flashes from white to its colour, and its disc is a darker shade of whichever it has reached.
    mines = (
        (_distance(grounds, blasts, palette.whitened(blasts, 0.85)) < _NEAR + palette.doubt)
        & (_distance(grounds, palette.greens, palette.greens) > _NEAR)
        & (_distance(grounds, palette.dirt, palette.dirt) > _NEAR / 2)
        & (gap(disc, grounds * DISC_SHADE) < _NEAR)
        & ((gap(discs, disc) < _NEAR / 2).mean(axis=0) > 0.7)
    )
    if mines.any():
        return State.LOST
    pale = _distance(grounds, palette.whitened(palette.grass, 0.2), palette.whitened(palette.grass, 0.55)) < 10
    water = palette.show(WATER)[0]
    wetting = _distance(grounds, palette.dirt + (water - palette.dirt) * 0.3, water) < 12
    flashing = pale.sum() >= board.mines / 2 and _checkered(grounds, grid, pale)
    flooding = wetting.sum() >= board.columns / 2 and _checkered(grounds, grid, wetting)
    flooded = (_distance(grounds, water, water) < 12).mean() > 0.3
    return State.WON if flashing or flooding or flooded else None


def _checkered(grounds: Colours, grid: Grid, cells: Flags) -> bool:
    """A window over the board may be any colour, but it has no checkers."""
    light, dark = (grounds[cells & (grid.parity == parity)].sum(axis=-1) for parity in (0, 1))
    return bool(len(light) and len(dark) and light.mean() > dark.mean() + 5)


def _distance(colours: Colours, starts: Colours, ends: Colours) -> Colours:
    """From each colour to the nearest of several ranges, each from a start to an end."""
    ways = ends - starts
    offsets = colours[:, None] - starts
    shares = ((offsets * ways).sum(axis=-1) / np.maximum((ways * ways).sum(axis=-1), 1)).clip(0, 1)
    nearest: Colours = gap(offsets, shares[..., None] * ways).min(axis=1)
    return nearest
