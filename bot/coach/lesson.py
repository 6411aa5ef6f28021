"""What the coach has to say of one position, and which marks say it. Pure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.advice import Hint, flag_warnings, hint
from bot.advice.diagrams import Diagram, Mark, Shape, diagram_of_hint, marks_on, with_warnings
from bot.advice.flags import wrong_flags
from bot.advice.guesses import risk_in_words
from bot.advice.patterns import SINGLE_NUMBER, lesson_of, title_of
from bot.board import COVERED, FLAG, UNSEEN, Board, Cell, Position, Side, each
from bot.coach.pace import Stage
from bot.solver import Analysis, analyse
from bot.solver.frontier import span
from bot.wording import percent


class Show(StrEnum):
    HINT = "hint"
    STUCK = "stuck"
    SAFE = "safe"
    CHANCES = "chances"
    NOTHING = "nothing"

    def stage(self, earned: Stage) -> Stage:
        return {Show.STUCK: earned, Show.NOTHING: Stage.NOTHING}.get(self, Stage.ANSWER)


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

    @property
    def untouched(self) -> bool:
        return set(self.position.marks) <= {COVERED, FLAG}

    def diagram(self, show: Show, stage: Stage) -> Diagram:
        """For the screen."""
        if self.hint and stage is Stage.ANSWER:
            diagram = diagram_of_hint(self.position, self.hint)
        else:
            clue = _clue(self.position.board, self.hint, stage) if self.hint and stage else Diagram()
            diagram = with_warnings(
                clue, self.position, wrong_flags(self.position, self.analysis.proofs), self.warnings
            )
        return self._with_other_cells(diagram, show) if show in (Show.SAFE, Show.CHANCES) else diagram

    def lines(self, stage: Stage) -> list[str]:
        """For the terminal, where cells go by their rows and columns."""
        if self.hint and stage is Stage.ANSWER:
            return self.hint.lines
        return [*(_clue(self.position.board, self.hint, stage).lines if self.hint and stage else ()), *self.warnings]

    def _with_other_cells(self, diagram: Diagram, show: Show) -> Diagram:
        analysis, lines = self.analysis, diagram.lines
        marks = marks_on(analysis.proofs.safe, Shape.SMALL_RING) | marks_on(analysis.proofs.mines, Shape.CROSS)
        if show is Show.CHANCES and not self.untouched:
            chances, edge = analysis.chances, span(analysis.frontier.clues)
            marks |= {Mark(cell, Shape.LABEL, percent(chances[cell])) for cell in each(edge)}
            if self.hint and (inland := next(each(analysis.frontier.unknown & ~edge), None)) is not None:
                risk = risk_in_words(analysis, chances[inland])
                lines = (*lines, f"Each covered cell that touches no number has a risk of {risk}.")
        taken = {mark.cell for mark in diagram.marks if mark.shape not in (Shape.STRIPES, Shape.LETTER)}
        free = {mark for mark in marks if mark.cell not in taken and self.position.marks[mark.cell] != FLAG}
        return replace(diagram, lines=lines, marks=diagram.marks | free)


def _clue(board: Board, advice: Hint, stage: Stage) -> Diagram:
    """A part of the hint, which does not give its cell away."""
    proof = advice.proof
    fence = frozenset(_fence(board, [advice.cell, *(proof.numbers if proof else ())]))
    if not proof:
        where = ("The best guess is inside the dashed line.",) if stage is Stage.NUMBERS else ()
        return Diagram("You have to guess", ("No cell can be proved safe.", *where), fence if where else frozenset())
    if stage is Stage.AREA:
        return Diagram("Where to look", ("There is a safe cell inside the dashed line.",), fence)
    marks = marks_on(proof.numbers, Shape.SQUARE) | marks_on(proof.shared, Shape.STRIPES)
    boxed = "Look at the boxed number." if len(proof.numbers) == 1 else "Look at the boxed numbers."
    taken_off = any(step.text.startswith("Less") for step in proof.steps)
    lines = [boxed if proof.numbers else "Count the mines.", lesson_of(proof.pattern)]
    if proof.pattern == SINGLE_NUMBER and proof.steps[0].mines:
        lines.insert(1, "One of them touches only as many covered cells as it needs mines.")
    lines += ["First take the mines that are already found off each number."] if taken_off else []
    return Diagram(title_of(proof.pattern), tuple(lines), frozenset(marks) or fence)


def _fence(board: Board, cells: Iterable[Cell]) -> Iterator[Mark]:
    """Round these cells, with one more on each side."""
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
