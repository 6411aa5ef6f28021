"""Phase two: Gaussian elimination over the frontier, exact in integers.

Each clue is an equation over cells that are 0 or 1. Any sum of multiples of them holds too, and when
such a row would be out of reach with one of its cells at 0 (or at 1), that cell is settled.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bot.board import Cells, each
from bot.solver.frontier import Clue, NoLayoutError, Region
from bot.solver.sweep import group_cells

Matrix = NDArray[np.int64]

LARGEST_ENTRY = 2**30  # a step computes a * b - c * d, which then stays inside int64
MOST_ROWS = 128  # a larger region is taken in overlapping bands, since the cost grows with the cube


def subtract_pairs(clues: Sequence[Clue]) -> tuple[Cells, Cells]:
    """The safe cells and mines that one elimination step shows. Most are found here, with no matrix."""
    safe = mines = 0
    ordered = sorted(clues, reverse=True)
    for index, (cells, need, _) in enumerate(ordered, 1):
        lowest = cells & -cells
        for later in range(index, len(ordered)):
            other, other_need, _ = ordered[later]
            if other < lowest:
                break
            if shared := cells & other:
                only_here, only_there = cells ^ shared, other ^ shared
                if need - other_need >= only_here.bit_count():
                    mines |= only_here
                    safe |= only_there
                elif other_need - need >= only_there.bit_count():
                    mines |= only_there
                    safe |= only_here
    return safe, mines


def eliminate(region: Region) -> tuple[Cells, Cells]:
    """The safe cells and mines that the reduced rows show."""
    safe = mines = 0
    if len(region) < 3:  # pairs have been subtracted already
        return safe, mines
    for start in range(0, max(len(region) - MOST_ROWS // 2, 1), MOST_ROWS // 2):
        more_safe, more_mines = _eliminate_band(region[start : start + MOST_ROWS])
        safe |= more_safe
        mines |= more_mines
    return safe, mines


@lru_cache(maxsize=256)
def _eliminate_band(band: Region) -> tuple[Cells, Cells]:
    # Cells that touch the same numbers have equal columns, so one column stands for all of them.
    groups = group_cells(band)
    matrix = np.zeros((len(band), len(groups) + 1), np.int64)
    matrix[:, -1] = [need for _, need, _ in band]
    for column, rows in enumerate(groups):
        for row in each(rows):
            matrix[row, column] = 1
    reduce_rows(matrix)
    safe, mines = _apply_bounds(matrix, np.array([cells.bit_count() for cells in groups.values()]))
    return sum(compress(groups.values(), safe)), sum(compress(groups.values(), mines))


def reduce_rows(matrix: Matrix) -> None:
    """Gauss-Jordan in place, fraction-free. It stops before an overflow; the rows are true at every step."""
    bound = int(np.abs(matrix).max())
    for index, row in enumerate(matrix):
        columns = row[:-1].nonzero()[0]
        if not len(columns):
            continue
        if bound > LARGEST_ENTRY:
            matrix //= np.maximum(np.gcd.reduce(matrix, axis=1, keepdims=True), 1)
            bound = int(np.abs(matrix).max())
            if bound > LARGEST_ENTRY:
                return
        factors = matrix[:, columns[0]].copy()
        pivot = int(factors[index])
        factors[index] = 0
        change = factors[:, None] * row
        if pivot != 1:
            matrix[factors != 0] *= pivot
        matrix -= change
        bound = 2 * bound * bound if bound < 2**15 else int(np.abs(matrix).max())


def _apply_bounds(matrix: Matrix, sizes: Matrix) -> tuple[list[bool], list[bool]]:
    """For each column, whether its cells are all safe, and whether they are all mines."""
    matrix = matrix[np.abs(matrix).max(axis=1) <= LARGEST_ENTRY]
    terms, totals = matrix[:, :-1], matrix[:, -1]
    above_least = (totals - np.minimum(terms, 0) @ sizes)[:, None]
    below_most = (np.maximum(terms, 0) @ sizes - totals)[:, None]
    if (above_least < 0).any() or (below_most < 0).any():
        raise NoLayoutError
    safe = (terms > above_least) | (-terms > below_most)
    mines = (terms > below_most) | (-terms > above_least)
    return safe.any(axis=0).tolist(), mines.any(axis=0).tolist()
