"""The mines that a lost game shows: each is a cell that flashes from white to a bright colour, with a darker disc."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.board import Cell
from bot.devices import Frame
from bot.google.colours import BLASTS, DISC_SHADE, FLASH_WHITE, RIM, WATER
from bot.vision.grid import Grid
from bot.vision.palette import Palette, is_grassy
from bot.vision.pixels import Colours, gap, middle, nearest, nearest_range

_DISC = (0.36, 0.45, 0.55, 0.64)  # places inside the disc, in shares of a cell
_MIDDLE = np.linspace(0.29, 0.71, 8)  # where the disc may be, however the board shakes
_PATCH = (6, 6)  # of those samples, which fit within the disc
_MOST_BARE = 0.1  # of a patch
_AROUND = (0.12, 0.2, 0.4, 0.6, 0.8, 0.88)
_OUTSIDE_DISC = np.hypot(*np.meshgrid(np.subtract(_AROUND, 0.5), np.subtract(_AROUND, 0.5))) > 0.3
_BLURRED_PITCH = 16  # pixels
_NEAR = 26  # levels
_NOT_DIRT = 15  # levels; stricter than _NEAR, since a pale orange mine is close to dirt
_MOST_DIRT = 0.2  # a shaken cell shows a little of its neighbour's
_LEAST_DISC = 0.15  # turf and confetti may hide the rest
_LEAST_AROUND = 0.35  # of the samples round the disc, which must have the mine's colour
_GREY = 14  # levels between the channels of a pointer's white
_DARKER = 40  # summed over the channels
_DITHER = 34  # levels
_MOSTLY = 0.72  # of the samples; dither spoils the others
CONFETTI_SHADE = 0.8  # confetti is a darker shade of its mine's colour
_FLASH_STAGES = np.linspace(0, FLASH_WHITE, 9, dtype=np.float32)
_PLAINLY_OLDER = 0.2  # in whiteness: 140 ms

Blast = tuple[Cell, float | None]  # a mine and, where its colours are true, how far its cell still is toward white


def blasts(frame: Frame, grid: Grid, palette: Palette, grounds: Colours) -> Iterator[Blast]:
    """Each mine in turn, since the first is enough to tell a loss."""
    # A small flag smears into its grass, and gives the colours of a yellow mine.
    spent = set(np.flatnonzero(is_grassy(grounds)).tolist()) if grid.pitch < _BLURRED_PITCH else set()
    for cell, whiteness in chain(_by_colour(frame, grid, palette), _by_shape(frame, grid, palette, grounds)):
        if cell not in spent:
            spent.add(cell)
            yield cell, whiteness


def _by_shape(frame: Frame, grid: Grid, palette: Palette, grounds: Colours) -> Iterator[Blast]:
    """A GIF may have no room for a mine's colours, but it keeps a darker disc on a square that is unlike the land."""
    land = (nearest(grounds, palette.greens) < _NEAR) | (nearest(grounds, palette.browns) < _NOT_DIRT)
    odd = ~land & ~is_grassy(grounds) & (np.ptp(grounds, axis=-1) > 2 * _GREY)
    if not odd.any():
        return
    discs = grid.sample_smoothed(frame, _DISC, _DISC, odd).reshape(len(_DISC) ** 2, -1, 3)
    around = grid.sample_smoothed(frame, _AROUND, _AROUND, odd)[_OUTSIDE_DISC]
    square = middle(around)
    solid = ((square - discs).sum(axis=-1) > _DARKER) & (gap(discs, middle(discs)) < _DITHER)
    shaped = (solid.mean(axis=0) > _MOSTLY) & ((gap(around, square) < _DITHER).mean(axis=0) > _MOSTLY)
    shaped &= gap(square, grounds[odd]) < _DITHER  # the end of a pen's stroke is a disc on plain grass
    shaped &= nearest(middle(discs), palette.greens) > _NEAR  # so is turf, on the pale grass of a win
    # A small digit blurs into a disc, and its dirt into the rim or the water.
    blurs = palette.show((RIM, *WATER))[0]
    shaped &= nearest_range(square, palette.dirt[[1, 0, 1]], blurs) > _DITHER
    middles, neighbours = grid.sample(frame, _MIDDLE, _MIDDLE, odd), grid.board.neighbours
    for index, cell in enumerate(np.flatnonzero(odd).tolist()):
        amid_land = shaped[index] and land[list(neighbours[cell])].mean() >= 0.5
        if amid_land and _has_disc(middles[:, :, index], middle(discs[:, index]), square[index], _DITHER):
            yield cell, None


def _by_colour(frame: Frame, grid: Grid, palette: Palette) -> Iterator[Blast]:
    colours, near = palette.show(BLASTS)[0], _NEAR + palette.doubt / 2
    discs = grid.sample(frame, _DISC, _DISC).reshape(len(_DISC) ** 2, -1, 3)
    shaded = (gap(discs[..., None, :], colours * DISC_SHADE) < near).mean(axis=0) > _LEAST_DISC
    suspects = shaded.any(axis=1)
    if not suspects.any():
        return
    around = grid.sample_smoothed(frame, _AROUND, _AROUND, suspects)[_OUTSIDE_DISC]
    dirt = nearest(around, palette.dirt) < _NOT_DIRT
    foreign = (nearest(around, palette.greens) > _NEAR) & ~dirt & (dirt.mean(axis=0) < _MOST_DIRT)
    foreign &= np.ptp(around / palette.white * 255, axis=-1) > _GREY
    middles = grid.sample(frame, _MIDDLE, _MIDDLE, suspects)
    for index, cell in enumerate(np.flatnonzero(suspects).tolist()):
        pixels = around[foreign[:, index], index]
        for colour in colours[shaded[cell]]:
            stages = colour + (palette.white - colour) * _FLASH_STAGES[:, None]
            ends = np.array([colour * CONFETTI_SHADE, stages[-1]])
            flashing = pixels[nearest_range(pixels, colour[None], ends) < near]
            if len(flashing) > _LEAST_AROUND * len(around) and _has_disc(
                middles[:, :, index], colour * DISC_SHADE, middle(flashing), near
            ):
                whiteness = _FLASH_STAGES[gap(flashing[:, None], stages).argmin(axis=1)]
                yield cell, float(np.sort(whiteness)[len(whiteness) * 3 // 4])  # confetti never flashes
                break


def _has_disc(samples: Colours, disc: Colours, square: Colours, near: float) -> bool:
    """Turf may hide much of a disc, but the square never shows through it, as it does round a highlighted digit."""
    bare = gap(samples, square) < max(float(gap(disc, square)) / 2, _NOT_DIRT)
    shaded = (gap(samples, disc) < near) & ~bare
    bares, shades = (sliding_window_view(each, _PATCH).mean(axis=(2, 3)) for each in (bare, shaded))
    return bool(((shades > _LEAST_DISC) & (bares < _MOST_BARE)).any())


def first_blast(mines: dict[Cell, float | None]) -> Cell | None:
    """The one that was dug, if it is alone or every other is plainly younger."""
    ages = sorted((whiteness, cell) for cell, whiteness in mines.items() if whiteness is not None)
    if len(mines) == 1:
        return next(iter(mines))
    return ages[0][1] if len(ages) == len(mines) > 1 and ages[1][0] - ages[0][0] > _PLAINLY_OLDER else None
