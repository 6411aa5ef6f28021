"""Draws the marks. Each kind has a shape of its own, so colour only helps.

Every mark is thin, with black in or beside it, by which the coach's eraser knows it in a capture. None hides so much of
its cell that a dig or a flag would go unseen.
"""

from collections.abc import Collection
from functools import lru_cache
from math import ceil, cos, pi, sin

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.board import Board, Cell
from bot.devices import Box, Frame, Rect
from bot.views.picture import font_of
from bot.views.shapes import Mark, Shape

SMALLEST_CELL = 16  # units; in a smaller one, a mark could hide a dig or a flag
_OVERHANG = 0.1  # of a cell: a tag sticks out of its corner, which leaves the cell's own digit in view
_FINE = 4  # strokes are drawn this many times too large, and shrunk
_STROKE = 0.07  # of a cell
_EDGE = 0.035  # of a cell; on a desktop that is scaled up, a thinner black edge could drop out
_FAINTEST = 90  # of 255: a pixel with less of a stroke in it is left out
_SMEAR = 0.05  # of a cell
_BETWEEN_STRIPES = 0.14  # of a cell: what the eraser must leave, or a dig or a flag under stripes would go unseen

Bgr = tuple[int, int, int]
_BLACK, _WHITE, _YELLOW, _RED = (0, 0, 0), (255, 255, 255), (40, 235, 255), (80, 95, 255)
_COLOURS = {
    Shape.CROSS: _RED,
    Shape.STAR: _RED,
    Shape.BROKEN_RING: _YELLOW,
    Shape.SQUARE: _YELLOW,
    Shape.WARNING: _YELLOW,
    Shape.FENCE: _YELLOW,
}
# The tint of a risk below so many per cent. Each is clearly darker than the last, so no colour vision is needed.
_TINTS: dict[int, Bgr] = {15: _WHITE, 30: (90, 215, 255), 45: (30, 135, 250), 60: (45, 35, 200), 101: (60, 10, 80)}
_DARK = 110  # the grey level of a plate that needs white text


def draw(marks: Collection[Mark], board: Board, box: Box, size: tuple[int, int]) -> Frame:
    """A clear picture of this width and height, with the marks on a board that lies in `box`."""
    picture = np.zeros((size[1], size[0], 4), np.uint8)
    left, top, width, height = box
    side = int(width / board.columns)

    def paste(drawing: Frame, cell: Cell, overhang: int = 0) -> None:
        row, column = board.place(cell)
        x = max(round(left + (column + 0.5) * width / board.columns - side / 2) - overhang, min(round(left), 0))
        y = max(round(top + (row + 0.5) * height / board.rows - side / 2) - overhang, min(round(top), 0))
        part = Rect(x, y, side, side).overlap(Rect(0, 0, *size))
        if part.width and part.height:
            shown = drawing[part.top - y :, part.left - x :][: part.height, : part.width]
            place = picture[part.top : part.top + part.height, part.left : part.left + part.width]
            cv2.copyTo(shown, shown[..., 3], place)

    for cell, shape, text in marks:
        paste(stamp(shape, text, side), cell)
    for cell, shape, text in marks:
        if shape is Shape.SQUARE and text:
            paste(_tag(text, side), cell, round(_OVERHANG * side))
    return picture


def smear(side: int) -> int:
    """How far a desktop's scaling may blur or shift a mark. The eraser paints over that much more."""
    return max(round(side * _SMEAR), 1)


@lru_cache(maxsize=512)
def stamp(shape: Shape, text: str, side: int) -> Frame:
    """One mark, for a cell of this size. Most are bright strokes edged with black."""
    if shape is Shape.STRIPES:
        diagonal = np.add.outer(np.arange(side), np.arange(side))
        width = _edge(side) + 1
        erased = width + 4 * smear(side)  # on each side of a stripe, a smear both across and down
        return _solid(np.zeros((side, side, 3)), diagonal % (erased + ceil(side * _BETWEEN_STRIPES)) < width)
    if shape is Shape.LABEL:
        tint = next(tint for limit, tint in _TINTS.items() if int(text.rstrip("%")) < limit)
        return _plate(text, side, (0.04, 0.5, 0.96, 0.98), tint)
    image = Image.new("L", (side * _FINE,) * 2)
    _trace(ImageDraw.Draw(image), shape, text, side)
    cover = np.asarray(image.reduce(_FINE))
    # A round nib keeps the edge of a slanting stroke as thin as that of a straight one.
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * _edge(side) + 1,) * 2)
    edged = cv2.dilate(cover, nib) >= _FAINTEST
    return _solid(cover[..., None] / 255 * _COLOURS.get(shape, _WHITE), edged)


@lru_cache(maxsize=64)
def _tag(text: str, side: int) -> Frame:
    return _plate(text, side, (0, 0, 0.44, 0.52), _YELLOW)


def _plate(text: str, side: int, shares: Box, tint: Bgr) -> Frame:
    """Text on a small sign with a black border. `shares` of the cell give its left, top, right and bottom."""
    left, top, right, bottom = (round(share * side) for share in shares)
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    pen.rectangle((left, top, right - 1, bottom - 1), (*tint, 255), (*_BLACK, 255), _edge(side))
    ink = _WHITE if np.dot(tint, (0.11, 0.59, 0.3)) < _DARK else _BLACK
    size = round((bottom - top) * (0.95 if len(text) == 1 else 0.8))
    middle = (left + right) / 2, round((top + bottom + 0.7 * size) / 2)
    for _ in range(2):  # twice is bolder, and as sharp
        pen.text(middle, text, (*ink, 255), font_of(size), "ms")
    pixels = np.asarray(image)
    return _solid(pixels[..., :3], pixels[..., 3] == 255)


def _trace(pen: ImageDraw.ImageDraw, shape: Shape, text: str, side: int) -> None:
    whole = side * _FINE
    width = max(round(side * _STROKE), 1) * _FINE
    near, far = _edge(side) * _FINE, whole - _edge(side) * _FINE - 1
    edges = near, near, far, far

    def at(*shares: float) -> list[float]:
        return [share * (whole - 1) for share in shares]

    match shape:
        case Shape.BIG_RING:
            pen.ellipse(edges, outline=255, width=round(width * 1.25))
        case Shape.SMALL_RING:
            pen.ellipse(at(0.32, 0.32, 0.68, 0.68), outline=255, width=width)
        case Shape.CROSS:
            pen.line(at(0.33, 0.33, 0.67, 0.67), 255, width)
            pen.line(at(0.33, 0.67, 0.67, 0.33), 255, width)
        case Shape.BROKEN_RING:
            for middle in range(45, 360, 90):
                pen.arc(edges, middle - 24, middle + 24, 255, round(width * 1.25))
        case Shape.SQUARE:
            pen.rectangle(edges, outline=255, width=width)
        case Shape.STAR:
            turns = [(0.23 if step % 2 else 0.47, step * pi / 5) for step in range(11)]
            points = [tuple(at(0.5 + reach * sin(turn), 0.54 - reach * cos(turn))) for reach, turn in turns]
            pen.line(points, 255, width, "curve")
        case Shape.WARNING:  # in the corner that a flag leaves free
            pen.polygon(at(0.7, 0.44, 0.97, 0.95, 0.43, 0.95), fill=255)
            pen.line(at(0.7, 0.6, 0.7, 0.8), 0, width)
            pen.line(at(0.7, 0.84, 0.7, 0.91), 0, width)
        case Shape.FENCE:
            start, end = at(0.15, 0.85)
            lines = {"top": near, "bottom": far + 1 - width, "left": near, "right": far + 1 - width}
            for name in text.split():
                across = start, lines[name], end, lines[name] + width - 1
                pen.rectangle(across if name in ("top", "bottom") else (lines[name], start, across[3], end), 255)


def _solid(colours: NDArray[np.generic], where: NDArray[np.bool_]) -> Frame:
    return np.asarray(np.dstack([colours, np.full(where.shape, 255)]) * where[..., None], np.uint8)


def _edge(side: int) -> int:
    return max(round(side * _EDGE), 1)
