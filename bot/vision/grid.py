"""Where the cells lie in a frame, and taking the same samples from each of them."""

from dataclasses import dataclass, replace
from math import ceil, floor

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.board import MEDIUM, Board, Difficulty, difficulty_of
from bot.devices import Box, Frame
from bot.vision.pixels import Colours, Truths, colours_at, packed

SMALLEST_PITCH = 12  # pixels; 67% zoom leaves Hard 16

_TAPS = np.array([-1, 0, 1])
_TAP_SPACING = 0.04  # of a cell, and at least a pixel
# Beside the digit and inside the rim, in shares of a cell. Most are on the right, away from a flag's pole.
_GROUND_ACROSS = (0.17, 0.8, 0.85)
_GROUND_DOWN = (0.17, 0.3, 0.43, 0.57, 0.7, 0.83)
_CORNERS = (0.17, 0.83)


@dataclass(frozen=True)
class Grid:
    board: Board
    cell_size: float  # in the page's own pixels
    left: float
    top: float
    width: float
    height: float
    dark_corner: bool = False  # only a part of a board can begin with a dark cell

    @classmethod
    def of(cls, board: Board, box: Box, scale: float | None = None) -> "Grid":
        """A named board implies its scale. Any other that is given none is taken to have Medium's cells."""
        if difficulty := difficulty_of(board):
            return cls(board, difficulty.cell_size, *box)
        return cls(board, box[2] / board.columns / scale if scale else MEDIUM.cell_size, *box)

    @property
    def difficulty(self) -> Difficulty | None:
        return difficulty_of(self.board)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.width, self.height

    @property
    def pitch(self) -> float:
        """Pixels to a cell."""
        return self.width / self.board.columns

    @property
    def scale(self) -> float:
        """Pixels to one of the page's own."""
        return self.pitch / self.cell_size

    @property
    def parity(self) -> NDArray[np.intp]:
        """For each cell, 0 if it has the light shade and 1 if the dark."""
        board = self.board
        return (np.add.outer(np.arange(board.rows), np.arange(board.columns) + self.dark_corner) % 2).ravel()

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """The place that is so many cells from the top left corner."""
        board = self.board
        return self.left + x * self.width / board.columns, self.top + y * self.height / board.rows

    def with_mines(self, mines: int, scale: float | None) -> "Grid":
        return replace(Grid.of(replace(self.board, mines=mines), self.box, scale), dark_corner=self.dark_corner)

    def shifted(self, across: float, down: float) -> "Grid":
        return replace(self, left=self.left + across, top=self.top + down)

    def scaled(self, factor: float) -> "Grid":
        left, top, width, height = (side * factor for side in self.box)
        return replace(self, left=left, top=top, width=width, height=height)

    def cut_out(self, frame: Frame) -> tuple[Frame, "Grid"]:
        """The board's part of the frame, and the grid within that."""
        left, top = max(floor(self.left), 0), max(floor(self.top), 0)
        part = frame[top : ceil(self.top + self.height), left : ceil(self.left + self.width)]
        return np.ascontiguousarray(part), self.on_its_own()

    def on_its_own(self) -> "Grid":
        return self.shifted(-max(floor(self.left), 0), -max(floor(self.top), 0))

    def offsets(
        self, shape: tuple[int, ...], across: ArrayLike, down: ArrayLike, cells: Truths | None = None
    ) -> NDArray[np.intp]:
        """Indices into a flattened frame, by row of samples, column of samples and cell. Places are in cells."""
        board = self.board
        xs = self.left + np.add.outer(across, np.arange(board.columns)) * self.width / board.columns
        ys = self.top + np.add.outer(down, np.arange(board.rows)) * self.height / board.rows
        columns = xs.astype(np.intp).clip(0, shape[1] - 1)
        rows = ys.astype(np.intp).clip(0, shape[0] - 1) * shape[1]
        if cells is not None:
            row, column = np.nonzero(cells.reshape(board.rows, board.columns))
            return np.asarray(rows[:, None, row] + columns[None, :, column])
        offsets: NDArray[np.intp] = rows[:, None, :, None] + columns[None, :, None, :]
        return offsets.reshape(len(ys), len(xs), board.size)

    def surround(self, shape: tuple[int, ...], samples: int) -> NDArray[np.intp]:
        """Indices into a flattened frame, along a line just beyond each side of the board."""
        xs = np.linspace(self.left, self.left + self.width - 1, samples)
        ys = np.linspace(self.top, self.top + self.height - 1, samples)
        beyond = np.full(samples, 1.5)
        across = np.array([xs, xs, self.left - beyond, self.left + self.width + beyond]).astype(np.intp)
        down = np.array([self.top - beyond, self.top + self.height + beyond, ys, ys]).astype(np.intp)
        return np.asarray(down.clip(0, shape[0] - 1) * shape[1] + across.clip(0, shape[1] - 1))

    def sample(self, frame: Frame, across: ArrayLike, down: ArrayLike, cells: Truths | None = None) -> Colours:
        return colours_at(frame, self.offsets(frame.shape, across, down, cells))

    def sample_smoothed(self, frame: Frame, across: ArrayLike, down: ArrayLike, cells: Truths | None = None) -> Colours:
        """Each sample is the mean of nine, which evens out a GIF's dither and a JPEG's ringing."""
        taps = _TAPS * max(round(_TAP_SPACING * self.pitch), 1) / self.pitch
        offsets = self.offsets(frame.shape, np.add.outer(taps, across).ravel(), np.add.outer(taps, down).ravel(), cells)
        levels = packed(frame).take(offsets)[..., None].view(np.uint8)
        by_tap = levels.reshape(len(taps), np.size(down), len(taps), np.size(across), -1, 4)
        sums = by_tap.sum(axis=0, dtype=np.uint16).sum(axis=1, dtype=np.uint16)
        return np.asarray(sums[..., :3] / np.float32(len(taps) ** 2))

    def corners(self, frame: Frame) -> Colours:
        """The colours near each cell's four corners, inside its rim."""
        return self.sample_smoothed(frame, _CORNERS, _CORNERS)

    def grounds(self, frame: Frame) -> Colours:
        """Each cell's prevailing colour beside its digit."""
        samples = self.sample_smoothed(frame, _GROUND_ACROSS, _GROUND_DOWN)
        return _commonest(samples.reshape(-1, *samples.shape[2:]))


def _commonest(samples: Colours) -> Colours:
    """For each cell, the sample amid the third of them that agree best. A flag would drag a median its way."""
    order = samples[..., 1].argsort(axis=0)
    greens = np.take_along_axis(samples[..., 1], order, axis=0)
    run = len(samples) // 3
    cells = np.arange(samples.shape[1])
    return np.asarray(samples[order[(greens[run:] - greens[:-run]).argmin(axis=0) + run // 2, cells], cells])
