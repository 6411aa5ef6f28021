"""Finds how a board is turned and slanted: first roughly in one window, then exactly, from there outward."""

from collections.abc import Iterator
from itertools import product
from math import pi

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame, Rect
from bot.vision.find.lattice import MOST_CELLS
from bot.vision.photo.checkers import ON_EDGE, PITCH, Checkers, inner, measure, shade_steps
from bot.vision.photo.shores import split_share
from bot.vision.photo.views import Photo, Points, Pose, back_through, centres, corners, placing, through, widened
from bot.vision.pixels import Truths, cropped, grown, patches

_OVERVIEW = 400  # pixels along the longer side of the copy in which grass is looked for
# Ranges of OpenCV's hue, saturation and value. Dirt has the hue 15 and grass 40, or down to 8 under a deep warm tint.
_LAND = (0, 25, 70), (58, 255, 255)
_GRASS = (26, 50, 70), (58, 255, 255)
_TINTED_GRASS = (4, 150, 70), (30, 255, 255)
_MOST_REGIONS = 2
_SMALLEST_REGION = 40  # pixels
_WINDOW, _PADDED = 320, 768  # pixels along a window's longer side, and along that of its spectrum
_WAVE_PITCHES = (5, 110)  # pixels of a window
_MOST_TURN = np.radians(25)  # well past the promised 10 degrees, and well short of the 45 where the waves swap
_MOST_SKEW = 0.3  # by which the two waves may differ from being equally long and at right angles
_PEAKS, _SEEDS = 6, 4  # moire may give stronger waves than the checkers do
_MOST_SPLIT = 0.8  # a rough pose splits some cells, but not as many as chance does
_FIRST_REACH, _GROWTH = 3, 1.6  # cells; a pose that is right so far is less than half a cell off that much further
_FEWEST_FOUND = 9  # cells, as in the smallest board that is read
_LEAST_FOR_SLANT = 28  # cells; fewer do not pin down a perspective
_LEAST_ALIGNED = 0.6  # of the cells where checkers are found; by chance it is 0.05


def poses(photo: Photo) -> Iterator[tuple[Pose, Rect]]:
    """Each pose that fits the checkers round some grass, and the cells that hold that grass."""
    for region in grassy_regions(photo):
        for window in _windows(region):
            middle = corners(window).mean(axis=0)
            for seed in _seeds(photo, window):
                near = _round(seed, middle, _FIRST_REACH + 1).overlap(cells_over(seed, region))
                if not min(near[2:]) or split_share(photo, seed, near) > _MOST_SPLIT:
                    continue
                if (pose := follow(photo, seed, middle, region)) is not None:
                    yield pose, cells_over(pose, region)


def _round(pose: Pose, pixel: Points, reach: float) -> Rect:
    """The cells within so many of a pixel."""
    column, row = back_through(pose, pixel).round().astype(int).tolist()
    return widened(Rect(column, row, 0, 0), round(reach))


def cells_over(pose: Pose, region: Rect) -> Rect:
    places = back_through(pose, corners(region)).clip(-MOST_CELLS, MOST_CELLS)
    (left, top), (right, bottom) = np.floor(places.min(axis=0)), np.ceil(places.max(axis=0))
    return Rect(int(left), int(top), max(int(right - left), 1), max(int(bottom - top), 1))


def grassy_regions(photo: Photo) -> Iterator[Rect]:
    """The bounds of the largest spreads of grass, whose islands count as one if dirt joins them."""
    height, width = photo.frame.shape[:2]
    step = max(max(height, width) / _OVERVIEW, 1)
    if min(height, width) < max(_SMALLEST_REGION, 4 * step):
        return
    small = photo.warped(placing(0, 0, step), int(width / step), int(height / step), step)
    land, grass, tinted = (_coloured(small, *colours) for colours in (_LAND, _GRASS, _TINTED_GRASS))
    grass = grass if grass.sum() > tinted.sum() / 20 else tinted
    pieces = [patch for patch, _ in patches(grown(land, 2) | grown(grass, _OVERVIEW // 50))]
    for piece in sorted(pieces, key=lambda piece: -int(cropped(grass, piece).sum()))[:_MOST_REGIONS]:
        left, top, across, down = cv2.boundingRect(cropped(grass, piece).astype(np.uint8))
        if min(across, down) * step >= _SMALLEST_REGION:
            yield Rect(*(round(side * step) for side in (piece.left + left, piece.top + top, across, down)))


def land_in(picture: Frame) -> Truths:
    """Whatever could be grass or dirt, in some light."""
    return _coloured(picture, *_LAND)


def _coloured(picture: Frame, low: tuple[int, int, int], high: tuple[int, int, int]) -> Truths:
    hues = cv2.cvtColor(picture[..., :3], cv2.COLOR_BGR2HSV)
    return np.asarray(cv2.medianBlur(cv2.inRange(hues, np.array(low), np.array(high)), 3) > 0)


def _windows(region: Rect) -> Iterator[Rect]:
    """All of it, and then quarters, in which the perspective differs less and small cells are larger."""
    yield region
    left, top, width, height = region
    for x, y in ((1, 1), (0, 0), (2, 2), (2, 0), (0, 2)):
        yield Rect(left + x * width // 4, top + y * height // 4, width // 2, height // 2)


def _seeds(photo: Photo, window: Rect) -> Iterator[Pose]:
    """Checkers are two waves along the diagonals: one in column + row, and one in column - row."""
    step = max(window[2:]) / _WINDOW
    to_picture = placing(window.left, window.top, step)
    width, height = (max(round(side / step), 2) for side in window[2:])
    taper = np.outer(np.hanning(height), np.hanning(width)).astype(np.float32)
    across, down = (
        np.fft.rfft2(steps * taper, (_PADDED, _PADDED))
        for steps in shade_steps(photo.warped(to_picture, width, height, step))
    )
    x, y = np.meshgrid(2 * pi * np.fft.rfftfreq(_PADDED), 2 * pi * np.fft.fftfreq(_PADDED))
    rate = np.maximum(np.hypot(x, y), 1e-9)
    waves = (x * across + y * down) / (1j * rate)  # of the shade itself, from those of its slopes
    strength = np.abs(waves).astype(np.float32)
    pitch = pi * np.sqrt(2) / rate
    peaks = (
        (strength >= cv2.dilate(strength, np.ones((5, 5)))) & (pitch > _WAVE_PITCHES[0]) & (pitch < _WAVE_PITCHES[1])
    )

    def strongest(angle: float) -> NDArray[np.intp]:
        found = np.flatnonzero(peaks & (np.abs(np.arctan2(y, x) - angle) < _MOST_TURN) & (strength > 0))
        return found[np.argsort(-strength.flat[found])[:_PEAKS]]

    rates = (x + 1j * y).ravel()
    pairs = [
        (plus, minus)
        for plus, minus in product(strongest(pi / 4), strongest(-pi / 4))
        if abs(rates[plus] / rates[minus] - 1j) < _MOST_SKEW
    ]
    for plus, minus in sorted(pairs, key=lambda pair: -strength.flat[list(pair)].prod())[:_SEEDS]:
        # Along each wave the phase runs through pi for every cell. A light cell's centre has column + row = 1.
        total = np.array([x.flat[plus], y.flat[plus], np.angle(-waves.flat[plus])]) / pi
        difference = np.array([x.flat[minus], y.flat[minus], np.angle(waves.flat[minus])]) / pi
        to_cells = np.array([(total + difference) / 2, (total - difference) / 2, (0, 0, 1)])
        yield to_picture @ placing(0.5, 0.5, 1) @ np.linalg.inv(to_cells)


def follow(photo: Photo, pose: Pose, middle: Points, region: Rect) -> Pose | None:
    """Fit a pose to the checkers round a pixel, then to ever more of them, until it fits all in a region."""
    reach, whole_rounds = float(_FIRST_REACH), 0
    while whole_rounds < 2:
        everything = cells_over(pose, region)
        cells = _round(pose, middle, reach).overlap(everything)
        if min(cells[2:]) < 2:
            return None
        checkers = measure(photo.view(pose, cells, PITCH), cells)
        checkers.found[~photo.shows(pose, centres(cells))] = False
        correction = fitted(checkers)
        if correction is not None:
            pose = pose @ correction
        elif cells == everything or reach > 2 * _FIRST_REACH:
            return None
        whole_rounds += cells == everything
        reach *= _GROWTH
    aligned = checkers.aligned.sum() > _LEAST_ALIGNED * checkers.found.sum()
    return pose if aligned and split_share(photo, pose, cells, inner(checkers.aligned)) < _MOST_SPLIT else None


def fitted(checkers: Checkers) -> Pose | None:
    """From where the cells were thought to be to where most of them agree that they are."""
    expected = checkers.places[checkers.found]
    seen = expected + checkers.offsets[checkers.found]
    if len(expected) < _FEWEST_FOUND or np.ptp(expected, axis=0).min() < 2:
        return None
    if len(expected) >= _LEAST_FOR_SLANT:
        correction, agreeing = cv2.findHomography(expected, seen, cv2.RANSAC, ON_EDGE)
    else:
        affine, agreeing = cv2.estimateAffine2D(expected, seen, ransacReprojThreshold=ON_EDGE)
        correction = affine if affine is None else np.vstack([affine, (0, 0, 1)])
    if correction is None or np.count_nonzero(agreeing) < max(_FEWEST_FOUND, len(expected) / 3):
        return None
    # No offset is over half a cell, so a fit that moves a corner much further comes of too few cells.
    pose, ends = np.asarray(correction, np.float64), checkers.places[[0, 0, -1, -1], [0, -1, 0, -1]]
    return pose if np.abs(through(pose, ends) - ends).max() < 1.5 else None
