"""Frames, masks and colours as arrays: how far apart colours are, and OpenCV's operations in our own types."""

from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Box, Frame, Rect
from bot.errors import BotError

Colours = NDArray[np.float32]  # blue, green and red on the last axis
Levels = NDArray[np.float32]  # one number for each pixel
Truths = NDArray[np.bool_]
_Kind = TypeVar("_Kind", bound=np.generic)


def as_frame(pixels: Frame) -> Frame:
    if not (isinstance(pixels, np.ndarray) and pixels.dtype == np.uint8 and pixels.shape[2:] in ((3,), (4,))):
        found = f"{pixels.dtype} of shape {pixels.shape}" if isinstance(pixels, np.ndarray) else type(pixels).__name__
        raise BotError(
            f"a frame must be an array of bytes, height x width x 3 (BGR) or 4 (BGRA), not {found}. "
            "To open a file, use bot.read."
        )
    return np.ascontiguousarray(pixels) if pixels.shape[2] == 4 else np.pad(pixels, ((0, 0), (0, 0), (0, 1))).copy()


def packed(frame: Frame) -> NDArray[np.uint32]:
    """The frame as one run of 0xAARRGGBB."""
    return frame.view("<u4").ravel()


def colours_at(frame: Frame, offsets: NDArray[np.intp]) -> Colours:
    return packed(frame).take(offsets)[..., None].view(np.uint8)[..., :3].astype(np.float32)


def middle(values: Colours) -> Colours:
    """The median along the first axis. Of two in the middle it takes one, so it is always a level that was seen."""
    return np.asarray(np.sort(values, axis=0)[len(values) // 2])


def gap(colours: Colours, others: Colours) -> Colours:
    """The greatest difference in any one channel."""
    differences = np.abs(colours - others)
    return np.asarray(np.maximum(np.maximum(differences[..., 0], differences[..., 1]), differences[..., 2]))


def nearest(pixels: Colours, colours: Colours) -> Colours:
    """The gap from each pixel to the nearest of a few colours."""
    channels = np.ascontiguousarray(np.moveaxis(pixels, -1, 0))
    others = colours.reshape(-1, 3, *[1] * (pixels.ndim - 1))
    return np.asarray(np.abs(channels - others).max(axis=1).min(axis=0))


def nearest_range(colours: Colours, starts: Colours, ends: Colours) -> Colours:
    """From each colour to the nearest of several ranges, each from a start to an end."""
    ways = ends - starts
    offsets = colours[:, None] - starts
    shares = ((offsets * ways).sum(axis=-1) / np.maximum((ways * ways).sum(axis=-1), 1)).clip(0, 1)
    return np.asarray(gap(offsets, shares[..., None] * ways).min(axis=1))


def cropped(picture: NDArray[_Kind], area: Rect) -> NDArray[_Kind]:
    return picture[area.top : area.top + area.height, area.left : area.left + area.width]


def shrunk(frame: Frame, down: int, across: int) -> Frame:
    """The mean of each whole block of pixels."""
    height, width = frame.shape[0] // down, frame.shape[1] // across
    if not height * width:
        return frame[:height, :width]
    blocks = frame[: height * down, : width * across]
    # OpenCV halves a picture several times as fast as it averages larger blocks. Halved, linear is the same as area.
    while down % 2 == 0 or across % 2 == 0:
        down, across = (side if side % 2 else side // 2 for side in (down, across))
        blocks = np.asarray(cv2.resize(blocks, (width * across, height * down), interpolation=cv2.INTER_LINEAR))
    return np.asarray(cv2.resize(blocks, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def smoothed(frame: Frame, side: int) -> Frame:
    """Evens out a GIF's dither and a JPEG's ringing."""
    return np.asarray(cv2.blur(frame, (side, side), borderType=cv2.BORDER_REPLICATE), np.uint8)


def brightened(frame: Frame, gain: float) -> Frame:
    return np.asarray(cv2.convertScaleAbs(frame, alpha=gain), np.uint8) if frame.size else frame


def resampled(levels: Levels, box: Box, rows: int, columns: int) -> Levels:
    """The mean level in each of so many patches of a box. Whatever lies outside the picture counts as 0.

    The box may begin and end within a pixel, which `cv2.resize` does not allow. So the patches' sums are taken from
    the picture's running total, at their corners.
    """
    left, top, width, height = box
    to_corner = np.array([[width / columns, 0, left], [0, height / rows, top]])
    totals = cv2.warpAffine(
        cv2.integral(levels, sdepth=cv2.CV_32F),
        to_corner,
        (columns + 1, rows + 1),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(np.diff(np.diff(totals, axis=0)) * (rows * columns / width / height), np.float32)


def grown(mask: Truths, reach: int) -> Truths:
    """Spread by so many steps each way, along the first two axes."""
    if not mask.size:
        return mask
    # A third axis is folded into the second, since OpenCV takes only so many channels. The kernel steps over it.
    layers = mask[0, 0].size
    kernel = np.zeros((2 * reach + 1, 2 * reach * layers + 1), np.uint8)
    kernel[:, ::layers] = 1
    return np.asarray(cv2.dilate(mask.reshape(len(mask), -1).view(np.uint8), kernel), bool).reshape(mask.shape)


def patches(mask: Truths, least: int = 1) -> list[tuple[Rect, float]]:
    """The bounds of each connected patch of at least this size, and the share of them that it fills. Largest first."""
    if not mask.any():
        return []
    stats = np.asarray(cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)[2])[1:]
    large = stats[stats[:, 2:4].min(axis=1) >= least].tolist()
    found = [(Rect(left, top, width, height), size / (width * height)) for left, top, width, height, size in large]
    return sorted(found, key=lambda patch: -patch[0].width * patch[0].height)


def runs(line: Truths) -> list[tuple[int, int]]:
    """Where each unbroken stretch starts and stops."""
    changes = np.flatnonzero(np.diff(line, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
