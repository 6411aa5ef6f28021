"""The rules of Minesweeper, shared by the practice game, the simulator and the terminal game."""

from collections.abc import Callable
from random import Random

from bot.board import COVERED, FLAG, MINE, NUMBERS, Board, Cell, Position, State

Dealer = Callable[[Cell], frozenset[Cell]]  # the first dig in, the mines out

GOOGLE_CLEARING = 2


def deal(board: Board, first: Cell, random: Random, clearing: int = GOOGLE_CLEARING) -> frozenset[Cell]:
    """Place the mines uniformly, none within Manhattan distance `clearing` of the first dig."""
    row, column = board.place(first)
    places = enumerate(map(board.place, range(board.size)))
    allowed = [cell for cell, (y, x) in places if abs(y - row) + abs(x - column) > clearing]
    return frozenset(random.sample(allowed, board.mines))


class Game:
    """One game. The mines are dealt at the first dig."""

    def __init__(self, board: Board, dealer: Dealer) -> None:
        self.board = board
        self.state = State.FRESH
        self.mines: frozenset[Cell] = frozenset()
        self._dealer = dealer
        self._marks = [COVERED] * board.size
        self._safe_left = board.size - board.mines

    def position(self) -> Position:
        """What the player can see."""
        return Position(self.board, "".join(self._marks))

    def solution(self) -> Position:
        """Every number and mine."""
        return Position(self.board, "".join(map(self._truth, range(self.board.size))))

    def dig(self, cell: Cell) -> list[Cell]:
        """Open a cell, flooding from zeros, and return the cells opened. A flag blocks both."""
        if self.state.ended or self._marks[cell] != COVERED:
            return []
        if self.state is State.FRESH:
            self.mines = self._dealer(cell)
            self.state = State.PLAYING
        return self._open([cell])

    def chord(self, cell: Cell) -> list[Cell]:
        """Dig round an open number that has just as many flags beside it, and return the cells opened.

        It does nothing on any other cell, a blank included. Wrong flags count, and then it digs a mine.
        """
        around = self.board.neighbours[cell]
        flags = sum(self._marks[other] == FLAG for other in around)
        if self.state.ended or not flags or self._marks[cell] != NUMBERS[flags]:
            return []
        return self._open([other for other in around if self._marks[other] == COVERED])

    def toggle_flag(self, cell: Cell) -> None:
        if not self.state.ended and self._marks[cell] in (COVERED, FLAG):
            self._marks[cell] = FLAG if self._marks[cell] == COVERED else COVERED

    def _open(self, opened: list[Cell]) -> list[Cell]:
        """Open these covered cells, and add to them those that the flood opens."""
        lost = not self.mines.isdisjoint(opened)
        for cell in opened:
            self._marks[cell] = self._truth(cell)
        neighbours = self.board.neighbours
        for source in opened:
            if self._marks[source] == "0":
                for other in neighbours[source]:
                    if self._marks[other] == COVERED:
                        self._marks[other] = self._truth(other)
                        opened.append(other)
        self._safe_left -= len(opened)
        if lost:
            self.state = State.LOST
        elif not self._safe_left:
            self.state = State.WON
        return opened

    def _truth(self, cell: Cell) -> str:
        return MINE if cell in self.mines else NUMBERS[len(self.mines.intersection(self.board.neighbours[cell]))]
