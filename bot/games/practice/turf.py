"""Flying pieces: where they are at a given time, and drawing them."""

from collections.abc import Iterable, Iterator
from math import copysign, radians
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board import Cell, Difficulty
from bot.devices import Frame
from bot.google.colours import FLAG_RED, GRASS, Rgb

FRAME_RATE = 60
GRAVITY = 400  # pixels a second squared
TURF_SHRINK = 1.25  # of a cell, a second

_CONFETTI, _TURF, _FLAGS = range(3)  # the layers, from the lowest
_BLAST_SPEED = 300  # pixels a second
_CONFETTI_A_MINE = 8
_DARKENING = 0.01  # for each second of flight
_FRACTION_BITS = 4
_EDGE_SPREAD = 0.7  # how far OpenCV's smooth edge reaches beyond a polygon, in pixels
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


class Piece(NamedTuple):
    """A spinning rectangle. It is drawn at `size` times its width and height, but never larger than them."""

    born: float
    x: float
    y: float
    speed_x: float
    speed_y: float
    spin: float  # radians a second
    size: float
    shrink: float  # a second
    width: float
    height: float
    blue: float
    green: float
    red: float
    layer: int = _TURF


def turf(difficulty: Difficulty, seed: int, cell: Cell, born: float) -> Piece:
    """A cell's turf. Its flight depends on the seed and the cell alone, so every player meets the same."""
    colour = GRASS[sum(difficulty.board.place(cell)) % 2]
    return _thrown(difficulty, Random(f"turf {seed} {cell}"), cell, born, (1, 1), colour)


def blown_turf(difficulty: Difficulty, seed: int, cell: Cell, born: float) -> Piece:
    """A mine throws its turf straight up."""
    return turf(difficulty, seed, cell, born)._replace(speed_x=0, speed_y=-_BLAST_SPEED)


def flying_flag(difficulty: Difficulty, seed: int, cell: Cell, born: float) -> Piece:
    """A flag flies higher, wider and longer than turf, and over it."""
    random = Random(f"flag {seed} {cell}")
    piece = _thrown(difficulty, random, cell, born, (0.55, 0.35), FLAG_RED)
    return piece._replace(
        speed_x=copysign(max(abs(piece.speed_x), 50), piece.speed_x),
        speed_y=-max(random.uniform(0, 300), 150),
        spin=2 * piece.spin,
        size=random.uniform(1.5, 2),
        layer=_FLAGS,
    )


def confetti(difficulty: Difficulty, seed: int, cell: Cell, born: float, colour: Rgb) -> Iterator[Piece]:
    random = Random(f"confetti {seed} {cell}")
    for _ in range(_CONFETTI_A_MINE):
        shade = random.uniform(0.8, 1)
        red, green, blue = (round(channel * shade) for channel in colour)
        piece = _thrown(difficulty, random, cell, born, (0.33, 0.22), (red, green, blue))
        yield piece._replace(size=2 * piece.size, layer=_CONFETTI)


def _thrown(
    difficulty: Difficulty, random: Random, cell: Cell, born: float, shape: tuple[float, float], colour: Rgb
) -> Piece:
    row, column = difficulty.board.place(cell)
    side = difficulty.cell_size
    return Piece(
        born,
        x=(column + 0.5) * side,
        y=(row + 0.5) * side,
        speed_x=random.uniform(-100, 100),
        speed_y=random.uniform(-200, 0),
        spin=radians(random.uniform(-100, 100)),
        size=random.uniform(1, 1.2),
        shrink=TURF_SHRINK,
        width=shape[0] * side,
        height=shape[1] * side,
        blue=colour[2],
        green=colour[1],
        red=colour[0],
    )


class Air:
    """The pieces in flight, and those still to be thrown. Time only goes forward."""

    def __init__(self) -> None:
        self._pieces = np.empty((0, len(Piece._fields)))
        self.clear_at = 0.0

    def throw(self, pieces: Iterable[Piece]) -> None:
        if new := list(pieces):
            together = np.concatenate([self._pieces, new])
            self._pieces = together[together[:, -1].argsort(kind="stable")]
            self.clear_at = max(self.clear_at, *(piece.born + piece.size / piece.shrink for piece in new))

    def draw(self, canvas: Frame, time: float) -> None:
        for corners, colour in zip(*self._shapes(time), strict=True):
            cv2.fillConvexPoly(canvas, corners, (*colour, 255), cv2.LINE_AA, _FRACTION_BITS)

    def _shapes(self, time: float) -> tuple[NDArray[np.int32], list[list[float]]]:
        """Each visible piece's corners, in fixed point, and its colour. Its centre is at a whole pixel."""
        born, *_, size, shrink = self._pieces.T[:8]
        alive = size > shrink * (time - born)
        flying = self._pieces[alive & (born < time)]
        self._pieces = self._pieces[alive]
        born, x, y, speed_x, speed_y, spin, size, shrink, width, height = flying.T[:10, :, None]
        age = time - born
        half = np.minimum(size - shrink * age, 1) / 2
        reach_x, reach_y = (np.maximum(half * side - _EDGE_SPREAD, 0) for side in (width, height))
        across, down = np.floor(x + speed_x * age + 0.5), np.floor(y + speed_y * age + GRAVITY / 2 * age**2 + 0.5)
        # OpenCV counts from the centre of the first pixel, and we from its corner.
        centre = (across - 0.5) + 1j * (down - 0.5)
        corners = centre + (_CORNERS.real * reach_x + 1j * _CORNERS.imag * reach_y) * np.exp(1j * spin * age)
        points = np.stack([corners.real, corners.imag], axis=-1) * (1 << _FRACTION_BITS)
        colours = flying[:, 10:13] * (1 - _DARKENING * age)
        return points.round().astype(np.int32), colours.tolist()
