"""Tells grass, flags and dirt apart, even where something has been drawn over them."""

from typing import NamedTuple

import numpy as np

from bot.board import COVERED, FLAG, UNREAD, UNSEEN
from bot.devices import Frame
from bot.vision.grid import Grid
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, Truths, gap, grown, nearest

DIRT_NOISE = 22  # levels from a ground that still pass for it
GREEN_NOISE = 26

_PLACES = np.linspace(0.15, 0.85, 15)
_ACROSS, _DOWN = np.meshgrid(_PLACES, _PLACES)
# A flag is a pole on the left, with its cloth at the top. Each part is as small as it is in any drawing of one.
_CLOTH = (np.abs(_ACROSS - 0.375) < 0.1) & (np.abs(_DOWN - 0.325) < 0.1)
_POLE = (np.abs(_ACROSS - 0.25) < 0.12) & (np.abs(_DOWN - 0.625) < 0.15)
_POLE_SHAPE = _POLE.any(axis=1).sum(), _POLE.any(axis=0).sum()
_BESIDE_FLAG = (_ACROSS > 0.52) & (_DOWN > 0.57)

_PLAIN = 6  # levels from the grass, in a cell that needs no closer look
_LEAST_DIRT = 0.12  # of the samples. Grass never shows dirt, so a little is enough to call the cell open
_LEAST_GRASS = 0.45  # of a cell and of the cloth's place, to show that it is covered and has no flag
_FULL_CLOTH = 0.9  # of its place: so much red is a flag, whatever is beside it
_FULL_POLE = 0.8
_MOST_OF = 0.6  # of the cloth, which is enough if no red lies beside the flag
_STRAY_RED = 0.04  # of the samples: more is a flag in the air, or a mark
_TURFED = 0.15  # of an open cell: more grass than this is turf that still flies
# In levels of red over green. Grass is at -45, dirt at 35 and a flag at 190.
_RED = 70
_REDDISH = 0
_PUREST_ORANGE = 0.52  # green over red; confetti has more


class Surface(NamedTuple):
    marks: list[str]  # COVERED, FLAG, UNREAD, or UNSEEN for an open cell
    unsettled: int  # cells with flying turf or a red that is no standing flag


def read_surface(frame: Frame, grid: Grid, palette: Palette, cells: Truths | None = None) -> Surface:
    """Cells that are not asked for are given as COVERED."""
    pixels = grid.sample(frame, _PLACES, _PLACES, cells)
    busy = (gap(pixels, palette.grass.mean(axis=0)) > 2 * _PLAIN).any(axis=(0, 1))
    marks = np.full(grid.board.size, COVERED)
    places = (np.arange(grid.board.size) if cells is None else np.flatnonzero(cells))[busy]
    marks[places], unsettled = _sort(pixels[:, :, busy], palette)
    return Surface(marks.tolist(), int(unsettled.sum()))


def pointer_in(pixels: Colours, palette: Palette, fringe: int) -> Truths:
    """Black, white and the greys beside them, which would pass for a 7 or an 8."""
    return grown((gap(pixels, np.zeros(3, np.float32)) < 36) | (gap(pixels, palette.white) < 32), fringe)


def _sort(pixels: Colours, palette: Palette) -> tuple[np.typing.NDArray[np.str_], Truths]:
    usable = ~pointer_in(pixels, palette, 1)
    brown = usable & (nearest(pixels, palette.browns) < DIRT_NOISE)
    green = nearest(pixels, palette.greens) < GREEN_NOISE
    balanced = pixels / palette.white * 255
    redness = balanced[..., 2] - balanced[..., 1]
    red = (redness > _RED) & (balanced[..., :2].max(axis=-1) < _PUREST_ORANGE * balanced[..., 2])
    grass = green.mean(axis=(0, 1))
    opened = brown.sum(axis=(0, 1)) > _LEAST_DIRT * np.maximum(usable.sum(axis=(0, 1)), _PLACES.size**2 / 3)
    pole = ((redness > _REDDISH) & ~brown)[_POLE].reshape(*_POLE_SHAPE, len(grass)).any(axis=1)
    cloth = red[_CLOTH].mean(axis=0)
    # A red frame or ring can cross both cloth and pole, but it fills neither, and it goes on beside them.
    shaped = (cloth > _FULL_CLOTH) | (cloth > _MOST_OF) & (red[_BESIDE_FLAG].mean(axis=0) < _STRAY_RED)
    flagged = shaped & (pole.mean(axis=0) > _FULL_POLE) & (green[_BESIDE_FLAG].mean(axis=0) > _LEAST_GRASS)
    covered = (grass > _LEAST_GRASS) & (green[_CLOTH].mean(axis=0) > _LEAST_GRASS / 2)
    marks = np.select([opened, flagged, covered], [UNSEEN, FLAG, COVERED], UNREAD)
    stray = ~opened & ~flagged & (red.mean(axis=(0, 1)) > _STRAY_RED)
    return marks, stray | opened & ((nearest(pixels, palette.grass) < _PLAIN).mean(axis=(0, 1)) > _TURFED)
