"""Ways in which a real screen's captures differ from the page's colours."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame
from bot.google.colours import LIGHT, TO_P3

Tint = Callable[[Frame], Frame]

_LIGHT = np.array(LIGHT)
_FULL = 0xFFFF
_TO_P3 = np.pad(TO_P3, (0, 1)) + np.diag((0, 0, 0, 1))  # with alpha
_WARM_GAINS = (0.72, 0.89, 1, 1)


def _encoded(light: NDArray[np.float64]) -> NDArray[np.uint8]:
    return np.asarray(np.interp(light, _LIGHT, np.arange(256))).round().astype(np.uint8)


_TO_LIGHT = (_LIGHT * _FULL).round().astype(np.uint16)
_FROM_LIGHT = _encoded(np.arange(_FULL + 1) / _FULL)


def display_p3(frame: Frame) -> Frame:
    """A Mac's wide-gamut screen."""
    return np.take(_FROM_LIGHT, np.asarray(cv2.transform(cv2.LUT(frame, _TO_LIGHT), _TO_P3), np.uint16))


def warm(frame: Frame) -> Frame:
    """A night light that acts before the capture."""
    return np.asarray(cv2.transform(frame, np.diag(_WARM_GAINS)), np.uint8)


def overexposed(frame: Frame) -> Frame:
    """Windows with HDR on: twice the light, clipped."""
    return np.asarray(cv2.LUT(frame, _encoded(2 * _LIGHT)), np.uint8)
