"""The one rule for what may be saved from the screen: a cell is kept only if the game could have drawn all of it.

The game fills areas with a few colours, and blends those only at their edges. "Ground" is grass, dirt and flying turf.
On the ground a cell shows at most one "figure": a digit or a flag in its middle or, once the game is lost, a mine.
Every pixel is tested, so a cover of any size blanks the cells that it touches.
"""

from functools import lru_cache
from math import ceil
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board import State
from bot.devices import Frame
from bot.google.colours import BLASTS, DISC_SHADE, FLAG_RED, INKS
from bot.vision import Grid
from bot.vision.cells.scan import SHAKE
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, Truths

BLANK = (56, 50, 38, 255)  # a slate that the game never uses, as blue, green, red and alpha

_Figures = NDArray[np.uint32]  # a bit for each figure: the digits 1 to 8, the flag, and the eight colours of a mine
_DIGITS, _FLAG, _MINES = 0xFF, 1 << 8, 0xFF << 9
_GROUND = 1 << 17
_BESIDE_ANY_FIGURE = np.uint32(_GROUND | _MINES | _FLAG | _DIGITS)
_Value = TypeVar("_Value", bound=np.generic)

_STEP = 4  # levels of colour to an entry in the tables
_FILL_SLACK, _EDGE_SLACK, _FIGURE_SLACK = 1, 2, 3  # in such steps: for an area of ground, its edges, and a figure
_PALEST = 0.55  # toward white, in the flash at a game's end. A mine starts paler, but so is many a window
_DARKEST_TURF = 0.92  # of its grass's brightness; it darkens as it flies
_DIGIT_SIZE, _FLAG_SIZE = (0.58, 0.74), (0.82, 0.9)  # the greatest width and height, in cells
_LEAST_MINE = 0.3  # of its cell; the rest may be under turf


def only_the_game(frame: Frame, grid: Grid, palette: Palette, ending: State | None = None) -> tuple[Frame, Truths]:
    """The board's part of the frame, with `BLANK` on each cell that is not surely the game's; and the blanked pixels.

    The colours of a win or a loss count as the game's only if it is known to have had that `ending` by this frame.
    """
    part, grid = grid.cut_out(frame)
    part = _without_fringe(part, grid)
    cells = _Cells(grid, part.shape)
    blanked = cells.spread(~_drawn_by_the_game(part, cells, palette, ending))
    part[blanked] = BLANK
    return part, blanked


def _without_fringe(part: Frame, grid: Grid) -> Frame:
    """A copy in which the outermost pixels, which are partly the page round the board, repeat those inside them."""
    edge = 1 if grid.scale == 1 else 1 + ceil(grid.scale / 2)
    inner = part[edge:-edge, edge:-edge]
    return np.asarray(cv2.copyMakeBorder(inner, edge, edge, edge, edge, cv2.BORDER_REPLICATE), np.uint8)


class _Cells:
    """Turns a value for each pixel into one for each cell, and back."""

    def __init__(self, grid: Grid, shape: tuple[int, ...]) -> None:
        self.grid, board = grid, grid.board
        # How many cells down each row of pixels is, and how many across each column.
        self._down = ((np.arange(shape[0]) + 0.5 - grid.top) * board.rows / grid.height).clip(0, board.rows - 0.001)
        self._across = ((np.arange(shape[1]) + 0.5 - grid.left) / grid.pitch).clip(0, board.columns - 0.001)
        self._tops = np.searchsorted(self._down, np.arange(board.rows))
        self._lefts = np.searchsorted(self._across, np.arange(board.columns))

    def gather(self, how: np.ufunc, values: NDArray[_Value]) -> NDArray[_Value]:
        return np.asarray(how.reduceat(how.reduceat(values, self._lefts, axis=1), self._tops, axis=0))

    def spread(self, values: Truths) -> Truths:
        return np.asarray(values.take(self._across.astype(int), axis=1).take(self._down.astype(int), axis=0))

    def in_middle(self, marked: Truths, size: tuple[float, float]) -> Truths:
        """Whether a box of this size in each cell's middle, wherever the shake has put it, holds the marked pixels."""
        across = self._fits(np.logical_or.reduceat(marked, self._tops, axis=0), self._across, self._lefts, size[0])
        down = self._fits(np.logical_or.reduceat(marked, self._lefts, axis=1).T, self._down, self._tops, size[1])
        return across & down.T

    def _fits(self, marked: Truths, places: NDArray[np.float64], starts: NDArray[np.intp], length: float) -> Truths:
        from_middle = places % 1 - 0.5
        first = np.minimum.reduceat(np.where(marked, from_middle, 1), starts, axis=1)
        last = np.maximum.reduceat(np.where(marked, from_middle, -1), starts, axis=1)
        reach = length / 2 + SHAKE * self.grid.scale / self.grid.pitch
        return np.asarray((last - first < length) & (np.maximum(-first, last) < reach))


def _drawn_by_the_game(part: Frame, cells: _Cells, palette: Palette, ending: State | None) -> Truths:
    in_area = _in_even_area(part, cells.grid)
    blue, green, red = np.moveaxis(part[..., :3] // _STEP, -1, 0)
    possible = _tables(palette, ending)[in_area.view(np.uint8), blue, green, red]
    on_figure = possible & _GROUND == 0
    figures = cells.gather(np.bitwise_and, possible)
    bare = figures & _GROUND != 0
    digit = (figures & _DIGITS != 0) & cells.in_middle(on_figure, _DIGIT_SIZE)
    flag = (figures & _FLAG != 0) & cells.in_middle(on_figure, _FLAG_SIZE)
    filled = cells.gather(np.add, (on_figure & in_area).astype(np.float32)) / cells.grid.pitch**2
    mine = (figures & _MINES != 0) & (filled > _LEAST_MINE)
    return np.asarray(bare | digit | flag | mine)


def _in_even_area(part: Frame, grid: Grid) -> Truths:
    """The pixels that have their own colour all round them. Those of the fringe, which repeat each other, do not."""
    side = 2 * ceil(grid.scale) + 1
    changes = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)).view("<u4")[..., 0]
    return np.pad(changes[side:-side, side:-side] & 0xFFFFFF == 0, side)


@lru_cache(maxsize=2)
def _tables(palette: Palette, ending: State | None) -> _Figures:
    """By blue, green and red, the figures in whose cell a colour can be: first at an edge, then within an even area."""
    turf = _mixes(palette.grass, palette.grass * np.float32(_DARKEST_TURF))
    land = np.concatenate([palette.greens, palette.browns, turf])
    if ending is State.WON:
        land = np.concatenate([land, _mixes(palette.grass, palette.whitened(palette.grass, _PALEST))])
    ground = _mixes(_mixes(land, land), palette.browns)
    figures = list(np.moveaxis(palette.show([*INKS, FLAG_RED]), 1, 0))
    if ending is State.LOST:
        for blast in np.moveaxis(palette.show(BLASTS), 1, 0):
            shades = np.concatenate([blast, blast * np.float32(DISC_SHADE)])
            figures.append(np.concatenate([shades, palette.whitened(shades, _PALEST)]))
    doubt = ceil(palette.doubt / _STEP)
    at_edge = np.where(_near(ground, _EDGE_SLACK + doubt), _BESIDE_ANY_FIGURE, 0)
    in_area = np.where(_near(land, _FILL_SLACK + doubt), _BESIDE_ANY_FIGURE, 0)
    for bit, extremes in enumerate(figures):
        shades = _mixes(_mixes(extremes, extremes), extremes)
        at_edge[_near(np.concatenate([shades, _mixes(extremes, ground)]), _FIGURE_SLACK + doubt)] |= 1 << bit
        in_area[_near(shades, _FIGURE_SLACK + doubt)] |= 1 << bit
    return np.array([at_edge, in_area], np.uint32)


def _mixes(colours: Colours, others: Colours) -> Colours:
    """The colours on the way from any of the first to any of the others, one for each entry of a table."""
    shares = np.linspace(0, 1, 33, dtype=np.float32)[:, None, None, None]
    mixed = colours[:, None] + shares * (others - colours[:, None])
    return np.asarray((np.argwhere(_near(mixed.reshape(-1, 3), 0)) + 0.5) * _STEP, np.float32)


def _near(colours: Colours, steps: int) -> Truths:
    """A table of the colours that are within so many steps of one of these."""
    table = np.zeros((256 // _STEP,) * 3, bool)
    table[tuple((colours.T / _STEP).astype(int))] = True
    for axis in range(3):
        lines = np.moveaxis(table, axis, 0)
        for _ in range(steps):
            lines[1:] |= lines[:-1]
            lines[:-1] |= lines[1:]
    return table
