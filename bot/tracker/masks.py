"""Turns vision's arrays of one truth a cell into sets of cells, and back."""

import numpy as np

from bot.board import Board, Cells
from bot.vision.pixels import Truths


def cells_of(truths: Truths) -> Cells:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def truths_of(cells: Cells, board: Board) -> Truths:
    data = np.frombuffer(cells.to_bytes(board.size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=board.size, bitorder="little").view(bool)
