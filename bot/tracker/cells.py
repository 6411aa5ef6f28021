"""Sets of cells as the solver keeps them, one bit each: cheap to combine, and never changed in place."""

from functools import lru_cache

import numpy as np

from bot.board import Board
from bot.solver.frontier import Cells
from bot.vision.grid import Truths


def cells_of(truths: Truths) -> Cells:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def truths_of(cells: Cells, board: Board) -> Truths:
    data = np.frombuffer(cells.to_bytes(board.size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=board.size, bitorder="little").view(bool)


def grown(cells: Cells, board: Board, rings: int = 1) -> Cells:
    """These cells and all that touch them."""
    whole, not_first, not_last = _masks(board.rows, board.columns)
    for _ in range(rings):
        cells |= (cells & not_last) << 1 | (cells & not_first) >> 1
        cells = (cells | cells << board.columns | cells >> board.columns) & whole
    return cells


@lru_cache(maxsize=8)
def _masks(rows: int, columns: int) -> tuple[Cells, Cells, Cells]:
    """Every cell, those outside the first column, and those outside the last."""
    whole = (1 << rows * columns) - 1
    first = sum(1 << row * columns for row in range(rows))
    return whole, whole & ~first, whole & ~(first << columns - 1)
