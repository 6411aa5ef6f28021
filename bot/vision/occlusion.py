"""Notices what lies over the header, which the reader does not read."""

import numpy as np

from bot.devices import Frame
from bot.vision.grid import Grid
from bot.vision.pixels import Colours, gap, middle

OVER_ICONS = 55  # page pixels above the board; the header's icons and the menu's button lie below this line

_ALONG_HEADER = np.linspace(0.02, 0.98, 100)
_EVEN = 10  # levels of colour


def header_colour(frame: Frame, grid: Grid, height: int) -> Colours | None:
    """The one green along a line across the header, or None if anything else lies on it."""
    row = round(grid.top - height * grid.scale)
    if row < 0:
        return None
    line = frame[row, (grid.left + _ALONG_HEADER * grid.width).astype(np.intp), :3].astype(np.float32)
    blue, green, red = colour = middle(line)
    return colour if green > max(blue, red) + _EVEN and gap(line, colour).max() <= _EVEN else None
