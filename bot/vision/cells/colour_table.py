"""A look-up table from a pixel's colour to everything that it could be part of.

A pixel at the edge of a digit, or of turf above one, is a mixture of that digit's ink and the ground. So each digit
has a range of colours that a cell showing it can hold, and one pixel outside that range rules the digit out. The
ranges overlap: the edge of a 1 is the grey of an 8, so that grey alone settles nothing.
"""

import numpy as np
from numpy.typing import NDArray

from bot.google.colours import FLAG_RED, INKS
from bot.vision.palette import Palette
from bot.vision.pixels import Colours

Bits = NDArray[np.uint16]

# Bit n says that a cell showing the number n can hold the colour.
GROUND = 1
NUMBER = 0x1FF
FLAGGED = 1 << 9  # the same, for a cell with a flag on or over it
GREEN = 1 << 10  # a covered cell can hold it
BROWN = 1 << 11  # bare dirt
PURE = 1 << 12  # ground with nothing translucent over it
RED = 1 << 13  # the solid part of a flag
FLAG_CORE = 1 << 14  # the same, too closely to be a 3 on a wide-gamut screen
FLAG_BLEND = 1 << 15  # ground, or as closely a mixture of a flag and the ground

TOLERANCE = 15

_OLD_TURF = np.float32(0.92)  # turf darkens as it flies
_STEP = 4  # levels to one entry
_SIDE = 256 // _STEP
_WIDEST_GROUND = 20  # with more tolerance than this, faint ink would pass for ground
_WIDEST_BROWN = 12  # bare dirt proves a zero, so it is held more strictly still
_WIDEST_PURE = 8
_SOLID_RED = 28
_CORE_RED = 8
_FLAG_SHADOW = (230, 51, 7)


class Table:
    def __init__(self, palette: Palette, tolerance: int) -> None:
        greens = np.concatenate([palette.greens, palette.grass * _OLD_TURF, palette.greens[:3].mean(axis=0)[None]])
        ground = _mixtures(greens, palette.browns, 9)
        inks = palette.show(INKS)
        flags = palette.show([FLAG_RED, _FLAG_SHADOW]).reshape(-1, 3)
        inked = {1 << number: _mixtures(inks[:, number - 1], ground, 30) for number in range(1, 9)}
        # A range that is too narrow would rule out the true number, so these never get less than the default.
        reach = max(tolerance, TOLERANCE)
        flagged = _mixtures(flags, ground, 30)
        cube = _cube(
            (reach + palette.doubt, inked | {FLAGGED: flagged}),
            (min(reach, _WIDEST_GROUND), {NUMBER | FLAGGED | FLAG_BLEND: ground, GREEN: greens}),
            (_SOLID_RED + palette.doubt, {RED: flags}),
            (_CORE_RED, {FLAG_CORE: flags, FLAG_BLEND: flagged}),
            (min(tolerance, _WIDEST_BROWN), {BROWN: palette.browns}),
            (min(tolerance, _WIDEST_PURE), {PURE: np.concatenate([palette.grass, palette.browns])}),
        )
        # Laid out so that a packed pixel is its own index, after one shift and one mask.
        spread = np.zeros((_SIDE, 256, 256), np.uint16)
        spread[:, :_SIDE, :_SIDE] = cube
        self._entries = spread.ravel()

    def look_up(self, pixels: NDArray[np.uint32], out: Bits | None = None) -> Bits:
        """For packed pixels, which are overwritten."""
        pixels >>= 2
        pixels &= 0x3F3F3F
        return self._entries.take(pixels, out=out, mode="wrap")  # any mode but the default writes straight to `out`


def _mixtures(starts: Colours, ends: Colours, steps: int) -> Colours:
    shares = np.linspace(0, 1, steps, dtype=np.float32)[:, None, None, None]
    mixed: Colours = starts[:, None] + (ends[None] - starts[:, None]) * shares
    return mixed.reshape(-1, 3)


def _cube(*groups: tuple[float, dict[int, Colours]]) -> Bits:
    """By red, green and blue: the bits of every range that has a colour within its group's tolerance."""
    cube = np.zeros((_SIDE, _SIDE, _SIDE), np.uint16)
    spare = np.empty_like(cube)
    reaches = [max(round(tolerance / _STEP), 1) for tolerance, _ in groups]
    # All ranges grow together, an entry at a time. Each joins in when it has just its own reach to go.
    for to_go in range(max(reaches), 0, -1):
        for reach, (_, ranges) in zip(reaches, groups, strict=True):
            for bits, colours in ranges.items() if reach == to_go else ():
                blue, green, red = (colours.T / _STEP).astype(np.intp)
                cube[red, green, blue] |= bits
        for axis in range(3):
            spare[:] = cube
            wide, narrow = cube.swapaxes(0, axis), spare.swapaxes(0, axis)
            wide[1:] |= narrow[:-1]
            wide[:-1] |= narrow[1:]
    return cube
