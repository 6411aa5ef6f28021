"""Asks whether numbers that a picture hides, but that the player saw, could have proved the fatal mine."""

from itertools import product
from math import prod

from bot.board import MINE, NUMBERS, UNREAD, Cell, Position
from bot.solver import Contradiction, prove

_REACH = 3  # cells; numbers further from a mine seldom bear on it
_MOST_TRIALS = 100


class Hidden:
    """The hidden numbers of a lost game, which the mines that `lost` shows narrow down. Raises Contradiction.

    `before` is the same position without those mines.
    """

    def __init__(self, lost: Position, before: Position) -> None:
        self._lost, self._before = lost, before
        self._proofs = prove(lost, thorough=True)

    def may_prove(self, mine: Cell) -> bool:
        board = self._lost.board
        near = {mine}
        for _ in range(_REACH):
            near |= {other for cell in near for other in board.neighbours[cell]}
        if any(cell >= board.size for cell in board.neighbours[mine]):  # at the edge of a part
            return True
        cells = [cell for cell in near & self._proofs.safe if self._lost.marks[cell] == UNREAD]
        choices = list(map(self._numbers, cells))
        if prod(map(len, choices)) > _MOST_TRIALS:
            return True
        return any(self._proves(dict(zip(cells, numbers, strict=True)), mine) for numbers in product(*choices))

    def _numbers(self, cell: Cell) -> str:
        """The numbers that the cell could show."""
        fewest = most = 0
        for other in self._lost.board.neighbours[cell]:
            mark = self._lost.marks[other] if other < self._lost.board.size else UNREAD
            fewest += mark == MINE or other in self._proofs.mines
            most += mark not in NUMBERS and other not in self._proofs.safe
        return NUMBERS[fewest : most + 1]

    def _proves(self, numbers: dict[Cell, str], mine: Cell) -> bool:
        if not numbers:
            return False
        try:
            prove(self._lost.with_marks(numbers), thorough=True)
            return mine in prove(self._before.with_marks(numbers), thorough=True).mines
        except Contradiction:
            return False
