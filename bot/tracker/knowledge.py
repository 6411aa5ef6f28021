"""What is known of one game. Turf only ever hides, so whatever a frame has shown stays true."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.board import COVERED, MINE, NUMBERS, UNSEEN, Board, Cell, Cells, Position, each, grown, marked, surroundings
from bot.solver import QUICK, Level
from bot.solver.frontier import Clue
from bot.solver.proofs import Prover


@dataclass(frozen=True)
class Knowledge:
    position: Position  # numbers that were read, UNSEEN for other safe cells, MINE for proved ones, else COVERED
    opened: Cells = 0
    clues: Sequence[Clue] = ()  # what the numbers still say of the undecided cells
    chances: Sequence[tuple[Cells, float]] = ()  # of a mine, if every layout could be counted in time

    @classmethod
    def of_nothing(cls, board: Board) -> "Knowledge":
        return cls(Position(board, COVERED * board.size))

    @property
    def board(self) -> Board:
        return self.position.board

    @cached_property
    def read(self) -> Cells:
        return marked(self.position, NUMBERS)

    @cached_property
    def unread(self) -> Cells:
        """Safe, open or not, with a number that has not been seen."""
        return marked(self.position, UNSEEN)

    @cached_property
    def mines(self) -> Cells:
        return marked(self.position, MINE)

    @cached_property
    def undecided(self) -> Cells:
        return marked(self.position, COVERED)

    @property
    def to_dig(self) -> Cells:
        """Proved safe, and not yet seen open."""
        return self.unread & ~self.opened

    @cached_property
    def awaited(self) -> Cells:
        """The safe cells whose numbers could still teach something."""
        return self.unread & grown(self.undecided, self.board)

    @cached_property
    def blanks(self) -> Cells:
        """The cells that are sure to be zeros, read or not."""
        return marked(self.position, "0") | self.unread & ~grown(self.undecided | self.mines, self.board)

    @cached_property
    def may_flood(self) -> Cells:
        """The cells that may be zeros."""
        return (self.undecided | self.unread | self.blanks) & ~grown(self.mines, self.board)

    @property
    def mines_left(self) -> int:
        return self.board.mines - self.mines.bit_count()

    @property
    def cleared(self) -> bool:
        return not self.to_dig and self.opened.bit_count() == self.board.size - self.board.mines

    def around(self, cell: Cell, cells: Cells) -> int:
        """How many of these touch the cell."""
        return (surroundings(self.board)[cell] & cells).bit_count()

    def flood(self, starts: Cells, stops_at: Cells = 0) -> Cells:
        """These safe cells, and those still to dig that are sure to open with them. A flood stops at a flag."""
        while more := grown(starts & self.blanks, self.board) & self.to_dig & ~(starts | stops_at):
            starts |= more
        return starts

    def seen(self) -> Position:
        """Only what the screen has shown, without the proofs."""
        return self.position.with_marks(dict.fromkeys(each(self.mines | self.to_dig), COVERED))

    def completed(self) -> Position:
        """With the mines of a won game, and the numbers that were never worth reading."""
        known = self.given(dict.fromkeys(each(self.undecided), MINE)) if self.cleared else self
        return known.position.with_marks(known.implied_numbers())

    def implied_numbers(self) -> dict[Cell, str]:
        """Of the unread cells whose every neighbour is decided."""
        return {cell: NUMBERS[self.around(cell, self.mines)] for cell in each(self.unread & ~self.awaited)}

    def given(self, marks: Mapping[Cell, str], opened: Cells = 0) -> "Knowledge":
        if not (marks or opened):
            return self
        return replace(self, position=self.position.with_marks(marks), opened=self.opened | opened)

    def deduced(self) -> "Knowledge":
        """With all that can be proved between two frames. Raises Contradiction."""
        prover = Prover(self.position, Level.COUNTING, QUICK)
        proofs = prover.run(thorough=True)
        position = self.position.with_marks(dict.fromkeys(proofs.safe, UNSEEN) | dict.fromkeys(proofs.mines, MINE))
        return Knowledge(position, self.opened, prover.frontier.clues, prover.odds.chances if prover.odds else ())
