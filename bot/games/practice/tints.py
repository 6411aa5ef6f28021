"""Ways in which a real screen's captures differ from the page's colours."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame

Tint = Callable[[Frame], Frame]

_LEVELS = np.arange(256) / 255
_LIGHT = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_FULL = 0xFFFF
# From sRGB's primaries to Display P3's, in linear light, with the channels in a frame's order.
_TO_P3 = np.array([[0.9105, 0.0724, 0.0171, 0], [0, 0.9668, 0.0332, 0], [0, 0.1775, 0.8225, 0], [0, 0, 0, 1]])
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
