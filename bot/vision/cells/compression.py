"""Tells whether a picture still has the pixels that the game drew. Cells come as rows and columns of samples."""

import numpy as np

from bot.google.colours import INKS
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, gap, nearest

_GIF_COLOURS = 256
_FEWEST_SAMPLES = 14  # along a cell; no browser zoom of 67% or more gives fewer
_LEAST_FLAT = 0.5  # of the pairs of neighbouring samples
_MOST_RIPPLED = 0.35  # likewise: those that differ slightly, as only noise and a digit's edges do
_LEAST_EXACT = 0.5  # of the dirt in inked cells; flying turf leaves over 0.6, and JPEG or WebP under 0.3
# Levels.
_ROUNDING = 3  # what a colour profile may change an exact colour by
_RIPPLE = 12  # a smaller change is noise, and a larger one is an edge
_LIKE_AN_INK = 40
# In sums of the three channels.
_INKED_CELL = 100
_OVERSHOOT = 6
# Of the cells.
_FEWEST_INKED = 8
_HALOED_INKED, _HALOED = 0.6, 0.3
_MOST_TOO_BRIGHT = 0.05  # the pointer's


def has_few_colours(cells: Colours) -> bool:
    """As a GIF has, though so may a true picture of a few digits."""
    colours = np.sort(cells.reshape(-1, 3) @ np.array([1, 1 << 8, 1 << 16], np.float32))
    return bool(np.count_nonzero(np.diff(colours)) < _GIF_COLOURS)


def is_posterised(cells: Colours, palette: Palette) -> bool:
    """A GIF with no dither is as flat as the game, but it has only something like each ink."""
    from_ink = nearest(cells[::2, ::2], palette.show(INKS).reshape(-1, 3))
    return bool(_ROUNDING < from_ink.min() < _LIKE_AN_INK)


def has_true_ink(cell: Colours, number: int, palette: Palette) -> bool:
    return bool(nearest(cell, palette.show(INKS)[:, number - 1]).min() <= _ROUNDING)


def is_lossy(cells: Colours, palette: Palette) -> bool:
    """The game draws flat colours, and none brighter than a cell's ground. Compression adds noise and halos."""
    changes = gap(cells[::3, 1:], cells[::3, :-1])
    if (changes == 0).mean() < _LEAST_FLAT or ((changes > 0) & (changes < _RIPPLE)).mean() > _MOST_RIPPLED:
        return True
    ranked = np.sort(cells.sum(axis=-1).reshape(-1, cells.shape[2]), axis=0)
    inked = ranked[-1] - ranked[0] > _INKED_CELL
    haloed = ranked[-3] - ranked[len(ranked) * 9 // 10] > _OVERSHOOT
    if inked.sum() <= _FEWEST_INKED:
        return bool(haloed.mean() > _HALOED)
    # A small digit leaves too little bare dirt for its halo to stand out from, but that is brighter than any dirt.
    overshot = ranked[-1, inked] > palette.dirt.sum(axis=-1).max() + _ROUNDING
    if len(cells) < _FEWEST_SAMPLES and overshot.mean() > _HALOED:
        return True
    return bool(haloed[inked].mean() > _HALOED_INKED) and not _dirt_is_exact(cells[:, :, inked], palette)


def _dirt_is_exact(cells: Colours, palette: Palette) -> bool:
    """Slivers of dirt beside flying turf are as bright as halos, but they have the dirt's very colour."""
    from_dirt = nearest(cells, palette.dirt)
    too_bright = cells.sum(axis=-1).max(axis=(0, 1)) > palette.dirt.sum(axis=-1).max() + _ROUNDING
    exact = (from_dirt < 1).sum() > _LEAST_EXACT * (from_dirt < _RIPPLE).sum()
    return bool(exact and too_bright.mean() < _MOST_TOO_BRIGHT)
