"""What the coach has to say of one position, and which marks say it. Pure."""

from dataclasses import dataclass
from enum import StrEnum

from bot.advice import Hint, flag_warnings, hint
from bot.board import COVERED, FLAG, UNSEEN, Cell, Position
from bot.coach.marks import Mark, Shape
from bot.solver import Analysis, analyse
from bot.solver.wording import percent


class Show(StrEnum):
    HINT = "hint"
    SAFE = "safe"
    CHANCES = "chances"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Lesson:
    analysis: Analysis
    hint: Hint | None  # none while a guess might yet be spared by a number under turf
    warnings: tuple[str, ...]  # about the flags

    @classmethod
    def of(cls, seen: Position, all_shown: bool, near: Cell | None) -> "Lesson":
        """Among equally simple hints it takes the closest to `near`."""
        analysis = analyse(seen if all_shown else _flooded(seen))
        if all_shown or analysis.proofs.safe:
            advice = hint(analysis.position, analysis=analysis, near=near, google=True)
            return cls(analysis, advice, advice.warnings if advice else ())
        return cls(analysis, None, flag_warnings(analysis.position, proofs=analysis.proofs))

    @property
    def position(self) -> Position:
        return self.analysis.position

    def marks(self, show: Show) -> frozenset[Mark]:
        """One to a cell. The later kinds take the place of the earlier, and only a warning goes on a flag."""
        proofs, advice, seen = self.analysis.proofs, self.hint, self.position.marks
        shapes: dict[Cell, Shape] = {}
        if show is Show.CHANCES and not set(seen) <= {COVERED, FLAG}:
            shapes |= dict.fromkeys(self.analysis.chances, Shape.LABEL)
        if show in (Show.SAFE, Show.CHANCES):
            shapes |= dict.fromkeys(proofs.safe, Shape.SMALL_RING) | dict.fromkeys(proofs.mines, Shape.CROSS)
        if advice and show is not Show.NOTHING:
            shapes |= dict.fromkeys(advice.numbers, Shape.SQUARE) | dict.fromkeys(advice.mines, Shape.CROSS)
            shapes[advice.cell] = Shape.BROKEN_RING if advice.risk else Shape.BIG_RING
        shapes = {cell: shape for cell, shape in shapes.items() if seen[cell] != FLAG}
        shapes |= {cell: Shape.WARNING for cell in proofs.safe if seen[cell] == FLAG}
        return frozenset(
            Mark(cell, shape, percent(self.analysis.chances[cell]) if shape is Shape.LABEL else "")
            for cell, shape in shapes.items()
        )

    def lines(self, show: Show) -> list[str]:
        return self.hint.lines if self.hint and show is not Show.NOTHING else list(self.warnings)


def _flooded(seen: Position) -> Position:
    """The game has already opened a blank's neighbours, though turf may still hide that."""
    beside = (other for cell, mark in enumerate(seen.marks) if mark == "0" for other in seen.board.neighbours[cell])
    return seen.with_marks({cell: UNSEEN for cell in beside if seen.marks[cell] == COVERED})
