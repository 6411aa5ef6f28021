"""Draws a picture upright, as it would look from straight ahead."""

from math import floor, log2, sqrt

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.devices import Frame, Rect
from bot.vision.pixels import Truths

# A homography from (column, row) to the picture's pixels. The cell whose corner is (0, 0) has the light shade.
Pose = NDArray[np.float64]
Points = NDArray[np.float64]  # x and y on the last axis


def through(pose: Pose, points: ArrayLike) -> Points:
    places = np.asarray(points, np.float64)
    return np.asarray(cv2.perspectiveTransform(places.reshape(-1, 1, 2), pose), np.float64).reshape(places.shape)


def placing(left: float, top: float, scale: float) -> Pose:
    """The homography that scales, and then moves the origin to this place."""
    return np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]], np.float64)


def corners(area: Rect) -> Points:
    left, top, width, height = area
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


def centres(area: Rect) -> Points:
    """Of each cell, by row and column."""
    columns, rows = np.meshgrid(np.arange(area.width) + area.left, np.arange(area.height) + area.top)
    return np.asarray(np.dstack([columns, rows]) + 0.5, np.float64)


def back_through(pose: Pose, pixels: ArrayLike) -> Points:
    return through(np.asarray(np.linalg.inv(pose), np.float64), pixels)


def widened(area: Rect, by: int) -> Rect:
    return Rect(area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by)


def pitch_in(pose: Pose, cells: Rect) -> float:
    """The picture's pixels to a cell, on average."""
    return sqrt(cv2.contourArea(through(pose, corners(cells)).astype(np.float32)) / (cells.width * cells.height))


class Photo:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._reduced = {1.0: frame}

    def view(self, pose: Pose, cells: Rect, pitch: int) -> Frame:
        """These cells, upright, at so many pixels each. The picture's edge is repeated beyond it."""
        to_picture = pose @ placing(cells.left, cells.top, 1 / pitch)
        return self.warped(to_picture, cells.width * pitch, cells.height * pitch, pitch_in(pose, cells) / pitch)

    def warped(self, to_picture: Pose, width: int, height: int, reduction: float) -> Frame:
        # A warp only interpolates. Averaging first keeps the screen's own pixels from turning into moire.
        scale = 2 ** (-floor(2 * log2(max(reduction, 1))) / 2)
        if scale not in self._reduced:
            reduced = cv2.resize(self.frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            self._reduced[scale] = np.asarray(reduced, np.uint8)
        centred = placing(-0.5, -0.5, scale) @ to_picture @ placing(0.5, 0.5, 1)  # OpenCV maps the centres of pixels
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        view = cv2.warpPerspective(self._reduced[scale], centred, (width, height), None, flags, cv2.BORDER_REPLICATE)
        return np.asarray(view, np.uint8)

    def shows(self, pose: Pose, places: Points) -> Truths:
        points = through(pose, places)
        return np.asarray(((points >= 0) & (points <= self.frame.shape[1::-1])).all(axis=-1))
