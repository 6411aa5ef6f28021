"""Tells from the cells whether the game is over, before any panel says so."""

import numpy as np

from bot.board import State
from bot.devices import Frame
from bot.google.colours import BLASTS, DISC_SHADE, WATER
from bot.vision.grid import Colours, Grid, Truths, gap, middle, smoothed
from bot.vision.palette import Palette, is_watery

_DISC = (0.38, 0.46, 0.54, 0.62)  # places inside a mine's disc, in shares of a cell
_AROUND_DISC = (0.1, 0.18, 0.26, 0.74, 0.82, 0.9)
_CORNERS = (0.17, 0.83)
_NEAR = 22


def ending(frame: Frame, grid: Grid, palette: Palette) -> State | None:
    grounds = grid.grounds(frame)
    board = grid.board
    land = np.concatenate([palette.grass, palette.dirt])
    if (_distance(grounds, land, land) < _NEAR).mean() > 0.4 and _shows_mine(frame, grid, palette, grounds):
        return State.LOST
    water = palette.show(WATER)[0]
    pale = _distance(grounds, palette.whitened(palette.grass, 0.2), palette.whitened(palette.grass, 0.55)) < 10
    wetting = _distance(grounds, palette.dirt + (water - palette.dirt) * 0.3, water) < 12
    # Until dirt has been seen on a tinted screen, the colour of its water is only a guess.
    flooded = is_watery(grounds) & ((_distance(grounds, water, water) < 12) | (not palette.complete))
    signs = ((pale, board.mines / 2), (wetting, board.columns / 2), (flooded, 0.3 * board.size))
    for cells, enough in signs:
        if cells.sum() >= enough:
            whole = cells & _evenly_coloured(frame, grid, grounds)
            if whole.sum() >= enough and _checkered(grounds, grid, whole):
                return State.WON
    return None


def _evenly_coloured(frame: Frame, grid: Grid, grounds: Colours) -> Truths:
    """The edge of a window or of the page, where it runs through cells, blurs into a pale or wet colour too."""
    corners = grid.sample_smoothed(frame, _CORNERS, _CORNERS)
    even: Truths = (gap(corners, grounds) < 12).sum(axis=(0, 1)) >= 3
    return even


def _shows_mine(frame: Frame, grid: Grid, palette: Palette, grounds: Colours) -> bool:
    """A mine is a cell that flashes from white to a bright colour, with a disc of a darker shade of the same."""
    part, inside = grid.cut_out(frame)
    part = smoothed(part, 2)
    discs = inside.sample(part, _DISC, _DISC).reshape(len(_DISC) ** 2, -1, 3)
    disc, blasts = middle(discs), palette.show(BLASTS)[0]
    near = _NEAR + palette.doubt
    flashing = (
        (_distance(grounds, blasts, palette.whitened(blasts, 0.85)) < near)
        & (_distance(grounds, palette.greens, palette.greens) > _NEAR)
        & (_distance(grounds, palette.dirt, palette.dirt) > _NEAR / 2)
        & (np.minimum(gap(disc, grounds * DISC_SHADE), gap(disc[:, None], blasts * DISC_SHADE).min(axis=1)) < _NEAR)
        & ((gap(discs, disc) < _NEAR).mean(axis=0) > 0.7)
    )
    # Once it has its colour, patches of it between the confetti will do.
    shaded = (gap(discs[..., None, :], blasts * DISC_SHADE) < near).mean(axis=0) > 0.3
    cells = shaded.any(axis=1)
    around = inside.sample(part, _AROUND_DISC, _AROUND_DISC)[:, :, cells]
    bright = (gap(around[..., None, :], blasts) < near).mean(axis=(0, 1)) > 0.3
    return bool(flashing.any() or (shaded[cells] & bright).any())


def _checkered(grounds: Colours, grid: Grid, cells: Truths) -> bool:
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
