"""What the coach has to say of one position, as marks with a caption and as lines for the terminal."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.advice import Answer, Hint, ask, check_flags, hint, is_untouched
from bot.board import COVERED, UNSEEN, Cell, Position
from bot.coach.options import Show
from bot.coach.pace import Stage
from bot.solver import Analysis, analyse
from bot.views import diagrams, words
from bot.views.diagrams import Diagram

_CLUES = {
    Stage.MUST_GUESS: diagrams.diagram_of_need,
    Stage.AREA: diagrams.diagram_of_area,
    Stage.NUMBERS: diagrams.diagram_of_clue,
}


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
        """While turf is flying, the lesson has only what is proved, since a hidden number may change the rest."""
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
        """The lesson for the terminal, which names cells by their rows and columns."""
        if self.answer:
            return words.answer_lines(self.answer)
        if self.stage is not Stage.ANSWER:
            return list(self._clue().lines)
        return words.hint_lines(self.hint) if self.hint else words.flag_lines(self.position, check_flags(self.analysis))

    def _clue(self) -> Diagram:
        """A part of the hint, which does not give its cell away."""
        clue = _CLUES.get(self.stage)
        return clue(self.hint) if clue and self.hint else Diagram()


def _flooded(seen: Position) -> Position:
    """The position with every blank's neighbours open. The game has opened them, though turf may still hide that."""
    beside = (other for cell, mark in enumerate(seen.marks) if mark == "0" for other in seen.board.neighbours[cell])
    return seen.with_marks({cell: UNSEEN for cell in beside if seen.marks[cell] == COVERED})
