"""Says what is certain in a position, how likely the rest is, and where to dig."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from bot.advice import Hint, hint
from bot.api.reading import Source, read
from bot.board import MINE, UNREAD, UNSEEN, Cell, Position, State
from bot.snapshot import Snapshot
from bot.solver import Analysis, Contradiction, Move, analyse, best_move
from bot.solver.part import Part
from bot.views.words import hint_lines

NOTHING_LEFT = "Nothing is left to dig: no covered cell can be safe."

Place = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Advice:
    safe: list[Place]
    mines: list[Place]
    move: Place | None  # None if only mines are left
    risk: float | None  # of a mine there
    probability: list[list[float | None]] = field(repr=False)  # of a mine; None for an open cell
    exact: bool  # if not, the chances of the cells that are not proved are estimates
    assumed: list[str]
    snapshot: Snapshot = field(repr=False, compare=False)
    analysis: Analysis = field(repr=False, compare=False)

    @property
    def easiest_move(self) -> Place | None:
        """The move that `explain` describes, which may be a different safe cell from `move`."""
        return self.analysis.position.board.place(self._easiest.cell) if self._easiest else None

    def explain(self) -> str:
        """One move, and the steps that it rests on, in words."""
        return "\n".join(hint_lines(self._easiest)) if self._easiest else NOTHING_LEFT

    @cached_property
    def _easiest(self) -> Hint | None:
        if self.move is None:
            return None
        easiest, crop = _hint(self.snapshot, self.analysis), _as_crop(self.snapshot)
        if easiest and crop and _has_surer_move(crop, easiest.cell):
            return hint(crop.position, analysis=crop)
        return easiest


def easiest_hint(advice: Advice) -> Hint | None:
    """The hint behind `Advice.explain`, as data, for our own commands."""
    return advice._easiest


def solve(source: Source, *, mines: int | None = None, part: bool = False) -> Advice:
    """Solve what `read` returned, or anything that it takes."""
    snapshot = read(source, mines=mines, part=part)
    analysis = _analyse_snapshot(snapshot)
    position, board = analysis.position, analysis.position.board
    move: Hint | Move | None = (snapshot.state is State.FRESH and _hint(snapshot, analysis)) or best_move(analysis)
    assumed = snapshot.assumed
    if crop := _as_crop(snapshot):
        if move and _has_surer_move(crop, move.cell):
            move = best_move(crop)
        if at_stake := len(analysis.proofs.safe - crop.proofs.safe):
            assumed.append(f"If the board goes on, {at_stake} of the cells called safe may not be: then use --part.")
    if move and move.cell in snapshot.dirt:
        move = None
    chances = [1.0 if mark == MINE else analysis.chances.get(cell) for cell, mark in enumerate(position.marks)]

    def places(cells: Iterable[Cell]) -> list[Place]:
        return [board.place(cell) for cell in sorted(cells)]

    return Advice(
        safe=places(analysis.proofs.safe),
        mines=places(analysis.proofs.mines),
        move=board.place(move.cell) if move else None,
        risk=move.risk if move else None,
        probability=[chances[start : start + board.columns] for start in range(0, board.size, board.columns)],
        exact=analysis.counted,
        assumed=assumed,
        snapshot=snapshot,
        analysis=analysis,
    )


def _analyse_snapshot(snapshot: Snapshot) -> Analysis:
    """As `analyse`, but a contradiction also names the assumption that may be at fault."""
    try:
        return _analyse(snapshot.in_play(), snapshot.dirt)
    except Contradiction as error:
        cures = [] if snapshot.part else ["If this is cut from a larger board, use --part."]
        if not error.numbers and snapshot.mines is None:
            cures.insert(0, "That total was assumed: give yours with --mines.")
        raise Contradiction(" ".join([str(error), *cures]), error.numbers) from None


def _as_crop(snapshot: Snapshot) -> Analysis | None:
    """What holds even if the board goes on, for a picture that does not show where it ends."""
    position = snapshot.position
    if not snapshot.unseen_sides or isinstance(position.board, Part):
        return None
    return _analyse(Position(Part(position.board.rows, position.board.columns), position.marks), snapshot.dirt)


def _analyse(position: Position, dirt: frozenset[Cell]) -> Analysis:
    """An unread cell that shows dirt proves nothing. But if the numbers prove it safe, it is open, and is no move."""
    analysis = analyse(position)
    opened = dirt & analysis.proofs.safe
    return analyse(position.with_marks(dict.fromkeys(opened, UNSEEN))) if opened else analysis


def _has_surer_move(crop: Analysis, cell: Cell) -> bool:
    """Whether some covered cell is safe either way, and this one is not."""
    return cell not in crop.proofs.safe and any(crop.position.marks[safe] != UNREAD for safe in crop.proofs.safe)


def _hint(snapshot: Snapshot, analysis: Analysis) -> Hint | None:
    # A part may be untouched in a game that is long under way, where no dig is free.
    google = not snapshot.typed and not snapshot.part
    return hint(analysis.position, analysis=analysis, google=google)
