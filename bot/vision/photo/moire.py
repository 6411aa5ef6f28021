"""Takes out the stripes that a camera makes of a screen's pixels, which can be much stronger than the checkers.

Within a small tile the stripes are nearly one wave, and so a peak of the tile's spectrum. The checkers are waves too,
but they are faint, and they look the same after a quarter turn. Stripes do not.
"""

from itertools import product

import cv2
import numpy as np

from bot.devices import Frame
from bot.vision.photo.pose import land_in
from bot.vision.pixels import Levels, Truths, grown

_LONGEST = 2000  # pixels; a larger photo is searched in a reduced copy, since finer stripes average out in any view
_TILE = 160  # pixels: several stripes wide, but too small for them to bend much
_STRIDE, _MEDIAN = 4, 15  # the ground's colour is the median of so many pixels each way, taken at this spacing
_LEAST_GROUND = 0.15  # of a tile
# In logarithms of the brightness, which are close to shares of it.
_MOST_RIPPLE = 0.2  # further from the ground's colour is ink, or the other ground
_ABOVE_CHECKERS = 0.035  # the waves of the dirt's checkers are 0.025 high, and the grass's half of that
_LEAST_STRIPE = 0.012  # by which a wave must be higher than the one at right angles to it
_REFILLS = 2  # ink hides some of the stripes, and each round fills those places in from the waves of the last
_LOG = np.log(np.arange(256, dtype=np.float32) + 10)  # the 10 keeps the noise of a dark channel small
# Tiles overlap by half, so these weights add up to 1 at every pixel.
_WINDOW = np.outer(*[np.hanning(_TILE + 1)[:-1]] * 2).astype(np.float32)
_WAVES = np.arange(_TILE) - _TILE // 2  # across a tile, for each place in its centred spectrum
_FINE = np.hypot(*np.meshgrid(_WAVES, _WAVES)) > 2.5  # broader waves are uneven light, which `light.py` takes out


def without_moire(frame: Frame) -> Frame:
    height, width = frame.shape[:2]
    scale = min(_LONGEST / max(height, width), 1)
    if min(height, width) * scale < _TILE:
        return frame
    colours = cv2.cvtColor(frame, cv2.COLOR_BGRA2BGR)
    small = np.asarray(cv2.resize(colours, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    half = _TILE // 2
    ripple, ground = _ripple(np.pad(small, ((half, _TILE), (half, _TILE), (0, 0))))
    logs = np.zeros_like(ripple)  # of the gains that undo the stripes
    for top, left in product(*(range(0, side - _TILE, half) for side in ground.shape)):
        tile = np.s_[top : top + _TILE, left : left + _TILE]
        if ground[tile].mean() > _LEAST_GROUND and (stripes := _stripes(ripple[tile], ground[tile])) is not None:
            logs[tile] -= stripes
    if not logs.any():
        return frame
    gains = cv2.resize(cv2.exp(logs[half:-_TILE, half:-_TILE]), (width, height))
    return np.asarray(cv2.cvtColor(cv2.multiply(colours, gains, dtype=cv2.CV_8U), cv2.COLOR_BGR2BGRA), np.uint8)


def _ripple(picture: Frame) -> tuple[Levels, Truths]:
    """How each pixel differs from the ground round it, and whether it is such ground."""
    usual = np.asarray(cv2.medianBlur(np.ascontiguousarray(picture[::_STRIDE, ::_STRIDE]), _MEDIAN), np.uint8)
    size = picture.shape[1::-1]
    ripple = np.asarray(cv2.LUT(picture, _LOG) - cv2.resize(cv2.LUT(usual, _LOG), size), np.float32)
    land = cv2.resize(land_in(usual).astype(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0
    return ripple, land & (cv2.inRange(ripple, np.full(3, -_MOST_RIPPLE), np.full(3, _MOST_RIPPLE)) > 0)


def _stripes(ripple: Levels, ground: Truths) -> Levels | None:
    """The tile's share of them. Each channel has its own, since each colour of subpixel lies in another place."""
    channels = [channel * _WINDOW for channel in cv2.split(ripple)]
    spectra = [cv2.dft(channel * ground, flags=cv2.DFT_COMPLEX_OUTPUT) for channel in channels]
    power = np.mean([np.square(each[..., 0]) + np.square(each[..., 1]) for each in spectra], axis=0)
    heights = np.fft.fftshift(2 * np.sqrt(power) / (_WINDOW * ground).sum())
    turned = cv2.dilate(np.roll(np.rot90(heights), 1, axis=0), np.ones((3, 3)))  # the roll keeps the centre in place
    peaks = _FINE & ((heights > _ABOVE_CHECKERS) | (heights - turned > _LEAST_STRIPE))
    if not peaks.any():
        return None
    kept = np.dstack([np.fft.ifftshift(grown(peaks, 1))] * 2).astype(np.float32)

    def waves(spectrum: cv2.typing.MatLike) -> cv2.typing.MatLike:
        return cv2.idft(spectrum * kept, flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE)

    stripes = list(map(waves, spectra))
    for _ in range(_REFILLS):
        filled = (np.where(ground, channel, guess) for channel, guess in zip(channels, stripes, strict=True))
        stripes = [waves(cv2.dft(each, flags=cv2.DFT_COMPLEX_OUTPUT)) for each in filled]
    return np.asarray(cv2.merge(stripes), np.float32)
