"""What the coach has to say of one position, as marks with a caption and as lines for the terminal. Pure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.advice import Answer, Hint, ask, check_flags, hint, is_untouched
from bot.board import COVERED, UNSEEN, Board, Cell, Position, Side
from bot.coach.options import Show
from bot.coach.pace import Stage
from bot.solver import Analysis, analyse
from bot.views import diagrams, words
from bot.views.diagrams import Diagram
from bot.views.shapes import Mark, Shape


class Situation(NamedTuple):
    """All that a lesson depends on."""

    seen: Position
    settled: bool  # flying turf hides nothing that matters
    near: tuple[Cell, ...]
    stage: Stage
    question: Cell | None


@dataclass(frozen=True)
class Lesson:
    analysis: Analysis
    hint: Hint | None  # none while a guess might yet be spared by a number under turf
    stage: Stage
    answer: Answer | None  # about the cell that the person asked about

    @classmethod
    def of(cls, situation: Situation) -> "Lesson":
        """While turf flies, only what is proved is said."""
        seen, settled, near, stage, question = situation
        analysis = analyse(seen if settled else _flooded(seen))
        proofs = analysis.proofs
        advice = hint(analysis.position, analysis=analysis, near=near, google=True) if settled or proofs.safe else None
        if question is not None and (settled or question in proofs.safe | proofs.mines):
            return cls(analysis, advice, stage, ask(analysis, question))
        return cls(analysis, advice, stage, None)

    @property
    def position(self) -> Position:
        return self.analysis.position

    @property
    def untouched(self) -> bool:
        return is_untouched(self.position)

    def diagram(self, show: Show) -> Diagram:
        if self.answer:
            return diagrams.diagram_of_answer(self.answer)
        if self.stage is not Stage.ANSWER:
            return self._clue()
        if self.hint:
            diagram = diagrams.diagram_of_hint(self.hint)
        else:
            diagram = diagrams.with_warnings(Diagram(), check_flags(self.analysis))
        if show is Show.CHANCES and self.hint and not self.untouched:
            return diagrams.with_chances(diagram, self.analysis)
        return diagrams.with_certain_cells(diagram, self.analysis) if show in (Show.SAFE, Show.CHANCES) else diagram

    def lines(self) -> list[str]:
        """For the terminal, where cells go by their rows and columns."""
        if self.answer:
            return words.answer_lines(self.answer)
        if self.stage is not Stage.ANSWER:
            return list(self._clue().lines)
        return words.hint_lines(self.hint) if self.hint else words.flag_lines(self.position, check_flags(self.analysis))

    def _clue(self) -> Diagram:
        """A part of the hint, which does not give its cell away."""
        if not self.hint or self.stage is Stage.NOTHING:
            return Diagram()
        proof = self.hint.proof
        if self.stage is Stage.MUST_GUESS:
            if proof:
                return Diagram("No need to guess", ("At least one cell can be proved safe.",))
            return Diagram("You have to guess", ("No cell can be proved safe.",))
        fence = frozenset(_fence(self.position.board, [self.hint.cell, *(proof.numbers if proof else ())]))
        if not proof:
            return Diagram("You have to guess", ("The best guess is inside the dashed line.",), fence)
        if self.stage is Stage.AREA:
            return Diagram("Where to look", ("There is a safe cell inside the dashed line.",), fence)
        clue = diagrams.diagram_of_clue(proof)
        return clue if clue.marks else clue.with_marks(fence)


def _fence(board: Board, cells: Iterable[Cell]) -> Iterator[Mark]:
    """A dashed line round these cells, with one more cell on each side."""
    rows, columns = zip(*map(board.place, cells), strict=True)
    top, bottom = max(min(rows) - 1, 0), min(max(rows) + 1, board.rows - 1)
    left, right = max(min(columns) - 1, 0), min(max(columns) + 1, board.columns - 1)
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            at = {
                Side.TOP: row == top,
                Side.BOTTOM: row == bottom,
                Side.LEFT: column == left,
                Side.RIGHT: column == right,
            }
            if sides := " ".join(side for side in at if at[side]):
                yield Mark(board.cell(row, column), Shape.FENCE, sides)


def _flooded(seen: Position) -> Position:
    """The game has already opened a blank's neighbours, though turf may still hide that."""
    beside = (other for cell, mark in enumerate(seen.marks) if mark == "0" for other in seen.board.neighbours[cell])
    return seen.with_marks({cell: UNSEEN for cell in beside if seen.marks[cell] == COVERED})
