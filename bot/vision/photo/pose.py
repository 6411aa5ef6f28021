"""Finds how a board is turned, slanted and bent: first roughly in one window, then exactly, from there outward."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import pi

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame, Rect
from bot.vision.find.lattice import MOST_CELLS
from bot.vision.photo.checkers import ON_EDGE, Checkers, inner, measure, shade_steps, split_share
from bot.vision.photo.views import DEGREE, Photo, Pose, corners, widened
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
_FIRST_REACHES = (3, 5)  # cells round the middle; the second is for when the first has too few checkers
_LEAST_STRIDE, _STRIDE = 3, 0.25  # cells, or a share of those held: a pose is less than half a cell off so much further
_FEWEST_FOUND = 9  # cells, as in the smallest board that is read
_LEAST_ALIGNED = 0.6  # of the cells where checkers are found; by chance it is 0.05
_LEASHES = (0.5, 0.3, 0.2, 0.15)  # cells: in each round of a fit, checkers that are further off it have no say
_NOISE = 0.08  # cells by which a measure of the checkers is off
_LEAST_RADIUS = 10  # cells; a small crop bends no more than the picture that it came from
# How far a term of each degree is likely to move the picture's edge, as a share of its distance from the middle.
_LIKELY_BENDS = np.array([100, 100, 0.1, 0.1, 0.03, 0.03, 0.01, 0.01, 0.003, 0.003, 0.001])
_DEGREES = np.add.outer(np.arange(DEGREE + 1), np.arange(DEGREE + 1)).ravel()


def poses(photo: Photo) -> Iterator[tuple[Pose, Rect]]:
    """Each pose that fits the checkers round some grass, and the cells that hold those checkers."""
    for region in grassy_regions(photo):
        for window in _windows(region):
            for seed in _seeds(photo, window):
                plausible = split_share(photo, seed, _round_middle(seed, _FIRST_REACHES[0] + 1)) <= _MOST_SPLIT
                if plausible and (followed := _follow(photo, seed)):
                    yield followed


def _round_middle(pose: Pose, reach: int) -> Rect:
    column, row = pose.middle.round().astype(int).tolist()
    return widened(Rect(column, row, 0, 0), reach)


def grassy_regions(photo: Photo) -> Iterator[Rect]:
    """The bounds of the largest spreads of grass, whose islands count as one if dirt joins them."""
    height, width = photo.frame.shape[:2]
    step = max(max(height, width) / _OVERVIEW, 1)
    if min(height, width) < max(_SMALLEST_REGION, 4 * step):
        return
    small = photo.reduced(Rect(0, 0, width, height), step)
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
    small = photo.reduced(window, step)
    taper = np.outer(*map(np.hanning, small.shape[:2])).astype(np.float32)
    across, down = (np.fft.rfft2(steps * taper, (_PADDED, _PADDED)) for steps in shade_steps(small))
    to_picture = np.array([[step, 0, window.left + step / 2], [0, step, window.top + step / 2], [0, 0, 1]])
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
        matrix = to_picture @ np.linalg.inv(to_cells)
        yield Pose.flat(matrix[:2], np.linalg.solve(matrix, (*corners(window).mean(axis=0), 1))[:2])


def _follow(photo: Photo, pose: Pose) -> tuple[Pose, Rect] | None:
    """Fit a pose to the checkers round its middle, and then to ever more of them, for as far as they go on."""
    for reach in _FIRST_REACHES:
        held = _round_middle(pose, reach)
        if fit := fitted(photo, pose, measure(photo, pose, held)):
            break
    while fit and max(held[2:]) <= MOST_CELLS + _LEAST_STRIDE:
        pose = fit[0]
        cells = widened(held, max(_LEAST_STRIDE, round(_STRIDE * max(held[2:]))))
        checkers = measure(photo, pose, cells)
        if not (fit := fitted(photo, pose, checkers)):
            break
        patch = patches(fit[1])[0][0]
        reached = patch._replace(left=cells.left + patch.left, top=cells.top + patch.top)
        if reached.overlap(held) == reached:
            aligned = cropped(checkers.aligned, patch).sum() > _LEAST_ALIGNED * cropped(checkers.found, patch).sum()
            holds = aligned and split_share(photo, pose, cells, inner(checkers.aligned)) < _MOST_SPLIT
            return (fit[0], reached) if holds else None
        held = Rect.around([held, reached])
    return None


def fitted(photo: Photo, pose: Pose, checkers: Checkers) -> tuple[Pose, Truths] | None:
    """The pose that most of these checkers agree on, and which of them do. It bends only as far as they prove."""
    places, offsets = checkers.places[checkers.found], checkers.offsets[checkers.found]
    if len(places) < _FEWEST_FOUND or np.ptp(places, axis=0).min() < 2:
        return None
    radius = max(max(photo.frame.shape) / 2 / pose.pitch, _LEAST_RADIUS)
    likely = _LIKELY_BENDS[_DEGREES] * radius ** (1.0 - _DEGREES)
    terms, seen = pose.terms(places) * likely, pose.pixels(places + offsets)
    misses = np.abs(offsets - np.median(offsets, axis=0)).max(axis=-1)
    for leash in _LEASHES:
        weighted = terms.T * (1 - (misses / leash) ** 2).clip(0) ** 2
        weights = np.linalg.solve(weighted @ terms + _NOISE**2 * np.eye(len(likely)), weighted @ seen)
        misses = np.abs(terms @ weights - seen).max(axis=-1) / pose.pitch
    agreeing = checkers.found.copy()
    agreeing[checkers.found] = misses < ON_EDGE
    if agreeing.sum() < max(_FEWEST_FOUND, len(places) / 3):
        return None
    return replace(pose, weights=(weights * likely[:, None]).reshape(pose.weights.shape)), agreeing
