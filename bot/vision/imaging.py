"""A few operations on pictures. They are in numpy because OpenCV takes longer to import than a board takes to find."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.devices import Box, Frame, Rect

Truths = NDArray[np.bool_]
Levels = NDArray[np.float32]
_SIXTY_FOURTHS = 64
_Kind = TypeVar("_Kind", bound=np.generic)


def cropped(frame: NDArray[_Kind], area: Rect) -> NDArray[_Kind]:
    return frame[area.top : area.top + area.height, area.left : area.left + area.width]


def shrunk(frame: Frame, down: int, across: int) -> Frame:
    """The mean of each whole block of pixels. A block may hold up to 256."""
    height, width = frame.shape[0] // down, frame.shape[1] // across
    rows = frame[: height * down : down, : width * across].astype(np.uint16, order="C")
    for row in range(1, down):
        rows += frame[row : height * down : down, : width * across]
    pixels = rows.view(np.uint64)  # so that one addition serves all four channels
    sums = sum((pixels[:, column::across] for column in range(1, across)), pixels[:, ::across].copy())
    return ((sums.view(np.uint16) + down * across // 2) // (down * across)).astype(np.uint8)


def smoothed(frame: Frame, side: int) -> Frame:
    """Evens out a GIF's dither and a JPEG's ringing."""
    height, width = frame.shape[:2]
    margin = side // 2, (side - 1) // 2
    padded = np.pad(frame, (margin, margin, (0, 0)), "edge").astype(np.uint16)
    rows = sum((padded[row : row + height] for row in range(1, side)), padded[:height])
    sums = sum((rows[:, column : column + width] for column in range(1, side)), rows[:, :width])
    return ((sums + side * side // 2) // (side * side)).astype(np.uint8)


def brightened(frame: Frame, gain: float) -> Frame:
    """By a gain of up to 4."""
    levels = (frame * np.uint16(round(gain * _SIXTY_FOURTHS)) + _SIXTY_FOURTHS // 2) // _SIXTY_FOURTHS
    return np.asarray(np.minimum(levels, 255), np.uint8)


def resampled(levels: Levels, box: Box, rows: int, columns: int) -> Levels:
    """The mean level in each of so many patches of a box. Whatever lies outside the picture counts as 0."""
    left, top, width, height = box
    down, across = _shares(top, height, rows, levels.shape[0]), _shares(left, width, columns, levels.shape[1])
    return np.asarray(down @ levels @ across.T, np.float32)


def _shares(start: float, length: float, patches: int, pixels: int) -> Levels:
    """How much of each patch each pixel makes up, along one axis."""
    edges = start + np.arange(patches + 1) * (length / patches)
    passed = (edges[:, None] - np.arange(pixels)).clip(0, 1)
    return np.asarray((passed[1:] - passed[:-1]) * (patches / length), np.float32)


def grown(mask: Truths, reach: int) -> Truths:
    """Spread by so many steps each way, along the first two axes."""
    for _ in range(2):
        narrow, mask = mask, mask.copy()
        for step in range(1, reach + 1):
            mask[step:] |= narrow[:-step]
            mask[:-step] |= narrow[step:]
        mask = mask.swapaxes(0, 1)
    return mask


def runs(line: Truths) -> list[tuple[int, int]]:
    """Where each unbroken stretch starts and stops."""
    changes = np.flatnonzero(np.diff(line, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def patches(mask: Truths, least: int) -> list[Rect]:
    """The bounds of the connected patches that are at least so wide and high, the largest first."""
    stride = mask.shape[1] + 1
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    starts, stops = changes[::2], changes[1::2]  # of the stretches in every row, as places in the flattened mask
    # Each stretch touches a range of those in the next row.
    firsts = np.searchsorted(stops, starts + stride, "right")
    counts = np.searchsorted(starts, stops + stride) - firsts
    uppers = np.repeat(np.arange(len(starts)), counts)
    lowers = np.arange(len(uppers)) + np.repeat(firsts - counts.cumsum() + counts, counts)
    roots = np.arange(len(starts))
    while (roots[uppers] != roots[lowers]).any():
        ones, others = roots[uppers], roots[lowers]
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    left, top, right, bottom = starts % stride, starts // stride, stops % stride, starts // stride + 1
    np.minimum.at(left, roots, left.copy())
    np.maximum.at(right, roots, right.copy())
    np.maximum.at(bottom, roots, bottom.copy())
    bounds = np.stack([left, top, right - left, bottom - top], axis=1)[roots == np.arange(len(roots))]
    large = [Rect(*patch) for patch in bounds[bounds[:, 2:].min(axis=1) >= least].tolist()]
    return sorted(large, key=lambda patch: -patch.width * patch.height)
