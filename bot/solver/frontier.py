"""A position as the solver sees it: sets of cells with a mine count each, and no geometry."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNREAD, Cell, Cells, Position, marked, surroundings
from bot.solver.part import DENSITY, Part

Clue = tuple[Cells, int, Cell]  # the unknown cells round a number, the mines among them, and the number's own cell
Region = tuple[Clue, ...]

_VALUES = {mark: value for value, mark in enumerate(NUMBERS)}


class NoLayoutError(Exception):
    """No layout fits. An ordinary answer while a move is only being imagined."""


class Frontier(NamedTuple):
    clues: list[Clue]
    unknown: Cells
    mines: int  # among the unknown cells

    def given(self, safe: Cells = 0, mines: Cells = 0) -> "Frontier":
        """What is left to find out once these unknown cells are settled."""
        settled = safe | mines
        clues = []
        for clue in self.clues:
            cells, need, source = clue
            if not cells & settled:
                clues.append(clue)
                continue
            need -= (cells & mines).bit_count()
            cells &= ~settled
            if cells or need:
                clues.append((cells, need, source))
        return Frontier(clues, self.unknown & ~settled, self.mines - mines.bit_count())


def read_frontier(position: Position) -> Frontier:
    """The clues of a position. A number that cannot be met stays in, for the first phase to reject."""
    unknown = marked(position, COVERED + FLAG + UNREAD)
    mines = marked(position, MINE)
    around = surroundings(position.board)
    total = position.board.mines - mines.bit_count()
    if isinstance(position.board, Part):
        # Stand-ins for the rest of the board: so many that the total never binds, whatever the part holds.
        total = 2 * len(around)
        unknown |= (1 << round(total / DENSITY)) - (1 << position.board.size)
    clues = []
    for source, mark in enumerate(position.marks):
        if mark in _VALUES:
            cells = around[source] & unknown
            need = _VALUES[mark] - (around[source] & mines).bit_count()
            if cells or need:
                clues.append((cells, need, source))
    return Frontier(clues, unknown, total)


def span(clues: Iterable[Clue]) -> Cells:
    """Every cell that the clues speak of."""
    cells = 0
    for clue in clues:
        cells |= clue[0]
    return cells


def split(clues: Iterable[Clue]) -> list[Region]:
    """The regions, smallest first, each in an order of its own so that it can be a cache key."""
    done: list[list[Clue]] = []
    growing: list[tuple[Cells, list[Clue]]] = []
    # From the last cell backwards: a region that lies wholly beyond one clue is out of reach of the rest.
    for clue in sorted(clues, reverse=True):
        cells, members = clue[0], [clue]
        within_reach = (1 << cells.bit_length()) - 1
        apart = []
        for other in growing:
            if other[0] & cells:
                cells |= other[0]
                members += other[1]
            elif other[0] & within_reach:
                apart.append(other)
            else:
                done.append(other[1])
        apart.append((cells, members))
        growing = apart
    done += [members for _, members in growing]
    return sorted((tuple(sorted(members)) for members in done), key=len)
