"""Draws a picture upright, as it would look from straight ahead."""

from dataclasses import dataclass
from math import floor, log2, sqrt

import cv2
import numpy as np
from numpy.polynomial.polynomial import polyvander, polyvander2d
from numpy.typing import ArrayLike, NDArray

from bot.devices import Box, Frame, Rect
from bot.vision.pixels import Truths

Points = NDArray[np.float64]  # x and y on the last axis

DEGREE = 5  # of a pose, in each of column and row


@dataclass(frozen=True)
class Pose:
    """Where each cell of an endless board would lie in a picture. The cell whose corner is (0, 0) has the light shade.

    It is a polynomial in the column and the row, and so follows a slant, a lens and a curved screen alike.
    """

    middle: Points  # in cells: the place from which the polynomial counts
    weights: Points  # in pixels, by the power of the column and then of the row

    @classmethod
    def flat(cls, to_picture: ArrayLike, middle: ArrayLike = (0, 0)) -> "Pose":
        """From the two rows of an affine matrix."""
        across, down, corner = np.transpose(to_picture)
        weights, place = np.zeros((DEGREE + 1, DEGREE + 1, 2)), np.asarray(middle, np.float64)
        weights[0, 0], weights[1, 0], weights[0, 1] = corner + place @ (across, down), across, down
        return cls(place, weights)

    @property
    def pitch(self) -> float:
        """The picture's pixels to a cell, at the middle."""
        return sqrt(abs(np.linalg.det(self.weights[[1, 0], [0, 1]])))

    @property
    def turn(self) -> float:
        """Radians by which the rows and the columns are off the picture's axes, in sum."""
        return float(abs(self.weights[1, 0, 1]) + abs(self.weights[0, 1, 0])) / self.pitch

    def terms(self, places: Points) -> Points:
        x, y = np.moveaxis(places - self.middle, -1, 0)
        return np.asarray(polyvander2d(x, y, [DEGREE, DEGREE]), np.float64)

    def pixels(self, places: Points) -> Points:
        return self.terms(places) @ self.weights.reshape(-1, 2)


def corners(area: Rect) -> Points:
    left, top, width, height = area
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


def centres(area: Rect) -> Points:
    """Of each cell, by row and column."""
    columns, rows = np.meshgrid(np.arange(area.width) + area.left, np.arange(area.height) + area.top)
    return np.asarray(np.dstack([columns, rows]) + 0.5, np.float64)


def widened(area: Rect, by: int) -> Rect:
    return Rect(area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by)


class Photo:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._reduced = {1.0: frame}

    def view(self, pose: Pose, cells: Box, pitch: float) -> Frame:
        """These cells, upright, at so many pixels each. The picture's edge is repeated beyond it."""
        # A warp only interpolates. Averaging first keeps the screen's own pixels from turning into moire.
        scale = 2 ** (-floor(2 * log2(max(pose.pitch / pitch, 1))) / 2)
        if scale not in self._reduced:
            reduced = cv2.resize(self.frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            self._reduced[scale] = np.asarray(reduced, np.uint8)
        across, down = (
            polyvander(start + (np.arange(max(round(length * pitch), 2)) + 0.5) / pitch, DEGREE).astype(np.float32)
            for start, length in zip(cells[:2] - pose.middle, cells[2:], strict=True)
        )
        weights = (pose.weights * scale).astype(np.float32)
        weights[0, 0] -= 0.5  # OpenCV counts from the centre of a pixel
        x, y = (down @ each @ across.T for each in weights.T)
        return np.asarray(cv2.remap(self._reduced[scale], x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.uint8)

    def reduced(self, area: Rect, step: float) -> Frame:
        """A part of the picture as it is, with one pixel for each `step` of them."""
        return self.view(Pose.flat([[1, 0, 0], [0, 1, 0]]), area, 1 / step)

    def shows(self, pose: Pose, places: Points) -> Truths:
        points = pose.pixels(places)
        return np.asarray(((points >= 0) & (points <= self.frame.shape[1::-1])).all(axis=-1))
