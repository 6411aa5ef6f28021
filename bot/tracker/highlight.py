"""Finds the cells that the game has lightened, as it does the one under the pointer. A picture of it never does."""

import numpy as np

from bot.board import Cells
from bot.devices import Frame
from bot.tracker.masks import cells_of
from bot.tracker.placement import Placement

_SAMPLES = (0.16, 0.3, 0.7, 0.84)  # in shares of a cell, each way: inside the rim, and mostly beside the digit
_LIT_SHARE = 0.3  # of them; a digit, a flag or the pointer itself may cover the others
# What the highlight adds to blue, green and red. It is (43, 10, 21) on plain grass and (24, 15, 6) on dirt.
_LEAST_RISE, _MOST_RISE = (6, 2, -2), (70, 30, 40)


def lit_cells(placement: Placement, frame: Frame) -> Cells:
    """Takes a frame of the placement's region. Blank dirt is never lit, and nor is any cell of a finished game."""
    grid, palette = placement.scene.grid, placement.scene.palette
    colours = grid.sample(frame, _SAMPLES, _SAMPLES).reshape(-1, grid.board.size, 3)
    rises = colours - np.stack([palette.grass, palette.dirt])[:, None, grid.parity]
    lit = ((rises >= _LEAST_RISE) & (rises <= _MOST_RISE)).all(axis=-1).any(axis=0)
    return cells_of(lit.mean(axis=0) > _LIT_SHARE)
