"""A part of a board: it goes on beyond some of its sides, and its mine total is unknown."""

from dataclasses import dataclass
from functools import lru_cache

from bot.board import Board, Cell, Side

DENSITY = 0.18  # the share of mines that chances are weighed by, between Medium's and Hard's. No proof rests on it.


@dataclass(frozen=True)
class Part(Board):
    """The cells just beyond an open side count as covered. They have no mark, and are numbered from `size` up.

    Where the board in fact ends, those cells are simply free of mines, so a side in doubt can always be called open.
    """

    mines: int = 0  # never used
    open_sides: frozenset[Side] = frozenset(Side)

    @property
    def neighbours(self) -> tuple[tuple[Cell, ...], ...]:
        return _neighbours(self)

    def place(self, cell: Cell) -> tuple[int, int]:
        return _places(self)[cell]


@lru_cache(maxsize=4)
def _places(part: Part) -> list[tuple[int, int]]:
    top, bottom, left, right = (side in part.open_sides for side in (Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT))
    inside = [divmod(cell, part.columns) for cell in range(part.size)]
    every = {(y, x) for y in range(-top, part.rows + bottom) for x in range(-left, part.columns + right)}
    return inside + sorted(every.difference(inside))


@lru_cache(maxsize=4)
def _neighbours(part: Part) -> tuple[tuple[Cell, ...], ...]:
    cells = {place: cell for cell, place in enumerate(_places(part))}
    steps = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
    return tuple(
        tuple(cells[place] for down, across in steps if (place := (row + down, column + across)) in cells)
        for row, column in cells
    )
