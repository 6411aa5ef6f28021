"""What is known of one game. Turf only ever hides, so whatever a frame has shown stays true."""

from collections.abc import Iterable

import numpy as np

from bot.board import COVERED, MINE, NUMBERS, UNSEEN, Board, Cell, Position
from bot.errors import BotError
from bot.solver import QUICK, Level, prove
from bot.vision.glimpse import Glimpse
from bot.vision.reader import SINGLES
from bot.vision.table import FLAGGED, NUMBER


class MismatchError(BotError):
    """The screen shows something else than it did, or than was proved."""


class Memory:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.marks = [COVERED] * board.size  # COVERED is a cell that is still undecided
        self.opened = np.zeros(board.size, bool)
        self.flagged = np.zeros(board.size, bool)
        self.to_dig: set[Cell] = set()  # proved safe, and not yet seen open
        self.to_read: set[Cell] = set()  # safe, with a number that has not been seen
        self.mines: set[Cell] = set()
        self.undecided = [len(around) for around in board.neighbours]  # for each cell, how many touch it
        self.mines_around = [0] * board.size
        self.news = False  # something has been learnt that the solver has not had
        self.distrusted = FLAGGED  # a glimpse that allows any of these is passed over
        self.flags_fly = False  # so a cell that newly shows a flag may only lie under one
        self._expected = np.full(board.size, NUMBER, np.uint16)  # the numbers that may show, as a glimpse has them

    @property
    def cleared(self) -> bool:
        return not self.to_dig and np.count_nonzero(self.opened) == self.board.size - self.board.mines

    def position(self) -> Position:
        return Position(self.board, "".join(self.marks))

    def seen(self) -> Position:
        """Only what the screen has shown, without the proofs."""
        marks = np.frombuffer("".join(self.marks).encode(), np.uint8)
        return Position(self.board, np.where(self.opened, marks, np.uint8(ord(COVERED))).tobytes().decode())

    def complete(self) -> Position:
        """Fill in the mines of a won game, and the numbers that were never worth reading."""
        if self.cleared:
            for cell in np.flatnonzero(~self.opened).tolist():
                self._settle(cell, MINE)
        unread = {cell: NUMBERS[self.mines_around[cell]] for cell in self.to_read if not self.undecided[cell]}
        return self.position().with_marks(unread)

    def awaited(self) -> list[Cell]:
        """The safe cells whose numbers could still teach something."""
        return [cell for cell in self.to_read if self.undecided[cell]]

    def is_blank(self, cell: Cell) -> bool:
        """Of a safe cell: whether it is sure to be a zero, read or not."""
        return self.marks[cell] == "0" or not (self.undecided[cell] or self.mines_around[cell])

    def flood(self, starts: Iterable[Cell]) -> set[Cell]:
        """These safe cells, and those still to dig that are sure to open with them."""
        reached = set(starts)
        blanks = [cell for cell in reached if self.is_blank(cell)]
        for blank in blanks:
            for cell in self.board.neighbours[blank]:
                if cell not in reached and cell in self.to_dig:
                    reached.add(cell)
                    if self.is_blank(cell):
                        blanks.append(cell)
        return reached

    def flooding(self) -> set[Cell]:
        """The cells that the game has opened by itself, though turf may still hide that."""
        beside = {other for cell in self.to_dig for other in self.board.neighbours[cell]}
        return self.flood(cell for cell in beside if self.opened[cell]) & self.to_dig

    def absorb(self, glimpse: Glimpse) -> tuple[list[Cell], list[Cell]]:
        """Take in a frame. Returns the cells that it newly shows open, and those whose numbers it gives."""
        shown = np.where(glimpse.blank, 1, glimpse.possible)
        trusted = shown & self.distrusted == 0
        for cell in np.flatnonzero(glimpse.opened & (shown & self._expected == 0) & trusted).tolist():
            row, column = self.board.place(cell)
            raise MismatchError(f"the cell at row {row}, column {column} is not what it was seen or proved to be")
        opened = np.flatnonzero(glimpse.opened & ~self.opened).tolist()
        for cell in opened:
            self._settle(cell, UNSEEN)
            self.to_dig.discard(cell)
        self.opened |= glimpse.opened
        self.flagged = (self.flagged if self.flags_fly else self.flagged | glimpse.flagged) & ~self.opened
        inked = glimpse.blank | (self.opened & (shown & 1 == 0) & trusted)
        read = []
        for cell in np.flatnonzero(inked & (self._expected == NUMBER)).tolist():
            numbers = int(shown[cell]) & NUMBER
            fitting = (2 << self.undecided[cell]) - 1 << self.mines_around[cell]
            if mark := SINGLES.get(numbers) or SINGLES.get(numbers & fitting):
                self.learn(cell, mark)
                read.append(cell)
        return opened, read

    def learn(self, cell: Cell, number: str) -> None:
        self.marks[cell] = number
        self._expected[cell] = 1 << int(number)
        self.to_read.discard(cell)
        self.news |= bool(self.undecided[cell]) or int(number) != self.mines_around[cell]

    def deduce(self) -> frozenset[Cell]:
        """Prove all that can be proved quickly. Returns the newly safe cells."""
        self.news = False
        proofs = prove(self.position(), Level.COUNTING, thorough=True, budget=QUICK)
        for cell in proofs.mines:
            self._settle(cell, MINE)
        for cell in proofs.safe:
            self.mark_safe(cell)
        self.news = False
        return proofs.safe

    def mark_safe(self, cell: Cell) -> None:
        self._settle(cell, UNSEEN)
        self.to_dig.add(cell)

    def _settle(self, cell: Cell, mark: str) -> None:
        if self.marks[cell] != COVERED:
            return
        self.marks[cell] = mark
        self.news = True
        for other in self.board.neighbours[cell]:
            self.undecided[other] -= 1
            self.mines_around[other] += mark == MINE
        if mark == MINE:
            self.mines.add(cell)
            self._expected[cell] = 0
        else:
            self.to_read.add(cell)
