"""How much a patch of ink looks like each digit: a second opinion for when colours have been tampered with."""

import numpy as np

from bot.vision.pixels import Levels, resampled

_WIDTH, _HEIGHT = 0.5, 0.64  # the part of a cell that is compared, centred on the ink
_ACROSS, _DOWN = 5, 7
# How much ink, from 0 to 9, a bold digit has in each patch of that part, row by row: sans-serif, then serif.
_DIGITS = (
    "00240 06870 01370 00370 00370 00370 00250",
    "05750 48383 22083 00480 02810 18521 37774",
    "05750 38284 00173 02981 00074 47274 05750",
    "00360 00890 04790 18290 58794 23492 00160",
    "07772 19221 28530 26492 11064 38383 04740",
    "01640 08520 38540 58483 56065 28383 04750",
    "46664 23383 00180 00550 00820 04700 05300",
    "05750 28383 28182 08980 47074 48284 05750",
    "00400 05910 01910 01910 01910 01910 04440",
    "04410 04280 00190 00450 02500 17551 14441",
    "04420 13280 00280 02750 00092 22191 14420",
    "00140 00580 02580 05280 37692 13481 00140",
    "05540 06440 04100 04570 00092 22191 14420",
    "01440 08240 28100 38481 28082 08191 02430",
    "14441 26570 00150 00420 00700 04400 03100",
    "02430 19191 19191 06670 28082 28082 03430",
)


def likeness(ink: Levels, pitch: float) -> Levels:
    """From -1 to 1, for the digits 1 to 8. `ink` says how strongly each of a cell's samples differs from the dirt."""
    rows, columns = np.nonzero(ink >= ink.max() * 0.4)
    x, y = (columns.min() + columns.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2
    width, height = _WIDTH * pitch, _HEIGHT * pitch
    patches = resampled(ink, (x - width / 2, y - height / 2, width, height), _DOWN, _ACROSS)
    return np.asarray((_TEMPLATES @ centred(patches.ravel())).reshape(-1, 8).max(axis=0))


def centred(values: Levels) -> Levels:
    values = values - values.mean()
    return np.asarray(values / max(float(np.linalg.norm(values)), 1e-6), np.float32)


def templates(digits: tuple[str, ...]) -> Levels:
    return np.array([centred(np.array(list(digit.replace(" ", "")), np.float32)) for digit in digits])


_TEMPLATES = templates(_DIGITS)
