"""A mine in the first moments after it is dug, when its turf and its confetti may still hide its disc."""

import numpy as np

from bot.devices import Frame
from bot.google.colours import BLASTS, FLASH_WHITE
from bot.vision.ending.blasts import CONFETTI_SHADE
from bot.vision.grid import Grid
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, Truths, nearest_range

_PLACES = (np.arange(16) + 0.5) / 16  # in shares of a cell, each way
_MOST_CELLS = 30  # where more than these look odd, something lies over the board
_NEAR = 7  # levels; the blurred edges of digits and flags come close to these colours, but no closer
_LEAST_WHITE = 0.3  # of the flash, by which time the disc is in view
_FEWEST = 5  # samples, of the confetti and of the flash


def is_going_off(frame: Frame, grid: Grid, palette: Palette, among: Truths) -> bool:
    """Whether these cells show both a mine's confetti, and the pale flash of that same colour."""
    if not 0 < among.sum() <= _MOST_CELLS:
        return False
    samples = grid.sample(frame, _PLACES, _PLACES, among).reshape(-1, 3)

    def shows(start: Colours, end: Colours) -> bool:
        return bool(np.count_nonzero(nearest_range(samples, start, end) < _NEAR) >= _FEWEST)

    return any(
        shows(colour * CONFETTI_SHADE, colour)
        and shows(palette.whitened(colour, _LEAST_WHITE), palette.whitened(colour, FLASH_WHITE))
        for colour in palette.show(BLASTS)[0][:, None]
    )
