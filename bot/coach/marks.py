"""The marks' looks. Each kind has a shape of its own, so colour only helps.

Every mark is made of thin strokes with black in or beside them, by which the eraser knows it in a capture. None hides
so much of its cell that a dig or a flag would go unseen.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.board import Board, Cell
from bot.devices import Box, Frame, Rect
from bot.views.picture import font_of

SMALLEST_CELL = 16  # units; in a smaller one, a mark could hide a dig or a flag
_FINE = 4  # strokes are drawn this many times too large, and shrunk
_STROKE = 0.07  # of a cell
_EDGE = 0.035  # of a cell; on a desktop that is scaled up, a thinner black edge could drop out
_FAINTEST = 90  # of 255: a pixel with less of a stroke in it is left out
_WHITE, _YELLOW, _RED = (255, 255, 255), (40, 235, 255), (80, 95, 255)  # blue first


class Shape(Enum):
    BIG_RING = auto()  # dig here: it is safe
    SMALL_RING = auto()  # also safe
    CROSS = auto()  # a mine
    BROKEN_RING = auto()  # the best guess
    SQUARE = auto()  # a number that the hint rests on
    WARNING = auto()  # a wrong flag
    LABEL = auto()  # the chance of a mine


_COLOURS = {Shape.CROSS: _RED, Shape.BROKEN_RING: _YELLOW, Shape.SQUARE: _YELLOW, Shape.WARNING: _YELLOW}


class Mark(NamedTuple):
    cell: Cell
    shape: Shape
    text: str = ""


def draw(marks: Iterable[Mark], board: Board, box: Box, size: tuple[int, int]) -> Frame:
    """A clear picture of this width and height, with the marks on a board that lies in `box`."""
    picture = np.zeros((size[1], size[0], 4), np.uint8)
    left, top, width, height = box
    side = int(width / board.columns)
    for cell, shape, text in marks:
        row, column = board.place(cell)
        x = round(left + (column + 0.5) * width / board.columns - side / 2)
        y = round(top + (row + 0.5) * height / board.rows - side / 2)
        part = Rect(x, y, side, side).overlap(Rect(0, 0, *size))
        if part.width and part.height:
            stamp = _stamp(shape, text, side)[part.top - y :, part.left - x :][: part.height, : part.width]
            place = picture[part.top : part.top + part.height, part.left : part.left + part.width]
            cv2.copyTo(stamp, stamp[..., 3], place)
    return picture


@lru_cache(maxsize=256)
def _stamp(shape: Shape, text: str, side: int) -> Frame:
    """Bright strokes edged with black; a label is the other way round."""
    image = Image.new("L", (side * _FINE,) * 2)
    _trace(ImageDraw.Draw(image), shape, text, side)
    cover = np.asarray(image.reduce(_FINE))
    solid = _grown(cover >= _FAINTEST, _edge(side))
    brightness = 1 - (cover / 200).clip(0, 1) if shape is Shape.LABEL else cover / 255
    colours = brightness[..., None] * _COLOURS.get(shape, _WHITE)
    return np.asarray(np.dstack([colours, np.full(cover.shape, 255)]) * solid[..., None], np.uint8)


def _trace(pen: ImageDraw.ImageDraw, shape: Shape, text: str, side: int) -> None:
    whole = side * _FINE
    width = max(round(side * _STROKE), 1) * _FINE
    margin = _edge(side) * _FINE
    edges = margin, margin, whole - margin - 1, whole - margin - 1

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
        case Shape.WARNING:  # in the corner that a flag leaves free
            pen.polygon(at(0.7, 0.44, 0.97, 0.95, 0.43, 0.95), fill=255)
            pen.line(at(0.7, 0.6, 0.7, 0.8), 0, width)
            pen.line(at(0.7, 0.84, 0.7, 0.91), 0, width)
        case Shape.LABEL:
            digits, sign = font_of(round(whole * 0.42)), font_of(round(whole * 0.3))
            join = (whole + digits.getlength(text[:-1]) - sign.getlength(text[-1])) / 2
            bold = whole // 80
            pen.text((join, 0.8 * whole), text[:-1], 255, digits, "rs", stroke_width=bold)
            pen.text((join, 0.8 * whole), text[-1], 255, sign, "ls", stroke_width=bold)


def _edge(side: int) -> int:
    return max(round(side * _EDGE), 1)


def _grown(pixels: NDArray[np.bool_], by: int) -> NDArray[np.bool_]:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * by + 1,) * 2)
    return np.asarray(cv2.dilate(pixels.astype(np.uint8), disc), bool)
