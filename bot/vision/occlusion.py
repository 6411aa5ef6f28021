"""Notices what lies over the parts of the page that the reader does not read: the header, and an ended game."""

import numpy as np

from bot.devices import Frame
from bot.google.colours import BLASTS, WATER
from bot.vision.grid import Grid
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, gap, middle

# In page pixels above the board. The header's icons and the menu's button lie between these lines.
OVER_ICONS, UNDER_ICONS = 55, 5

_ALONG_HEADER = np.linspace(0.02, 0.98, 100)
_EVEN = 10  # levels of colour
_OWN_COLOUR = 20
_SHADES = 12  # tried between the two ends of each change of colour
_FLASH = 0.55  # toward white. A mine starts paler, but no paler than many a window


def header_colour(frame: Frame, grid: Grid, height: int) -> Colours | None:
    """The one green along a line across the header, or None if anything else lies on it."""
    row = round(grid.top - height * grid.scale)
    if row < 0:
        return None
    line = frame[row, (grid.left + _ALONG_HEADER * grid.width).astype(np.intp), :3].astype(np.float32)
    blue, green, red = colour = middle(line)
    return colour if green > max(blue, red) + _EVEN and gap(line, colour).max() <= _EVEN else None


def ending_is_clear(frame: Frame, grid: Grid, palette: Palette) -> bool:
    """Whether an ended game shows only its own colours. Confetti may fill a cell, but not three in a row."""
    blasts = palette.show(BLASTS)[0]
    changes = [
        (palette.greens, palette.whitened(palette.greens, _FLASH)),
        (palette.dirt, palette.show(WATER)[0]),
        (blasts, palette.whitened(blasts, _FLASH)),
    ]
    own = np.concatenate([np.linspace(start, end, _SHADES).reshape(-1, 3) for start, end in changes])
    foreign = gap(grid.grounds(frame)[:, None], own).min(axis=1) > _OWN_COLOUR + palette.doubt
    foreign = foreign.reshape(grid.board.rows, grid.board.columns)
    return not any((cells[2:] & cells[1:-1] & cells[:-2]).any() for cells in (foreign, foreign.T))
