"""Says what is certain in a position, how likely the rest is, and where to dig."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from bot.advice import Hint, hint
from bot.api.reading import Snapshot, Source, read
from bot.board import MINE, UNREAD, Cell, Position, State
from bot.solver import Analysis, Contradiction, Move, analyse, best_move
from bot.solver.part import Part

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

    @cached_property
    def _easiest(self) -> Hint | None:
        near = self.analysis.position.board.cell(*self.move) if self.move else None
        simplest, crop = _hint(self.snapshot, self.analysis, near), _as_crop(self.snapshot)
        if simplest and crop and _has_surer_move(crop, simplest.cell):
            return hint(crop.position, analysis=crop, near=near)
        return simplest

    def explain(self) -> str:
        """One move, and the steps that it rests on, in words."""
        return "\n".join(self._easiest.lines) if self._easiest else "Nothing is left to dig: every safe cell is open."

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """`hint` is no longer offered, because its cells are bare numbers. Scripts that use it keep working."""
            return self._easiest if name == "hint" else object.__getattribute__(self, name)


def easiest_hint(advice: Advice) -> Hint | None:
    """For our own commands, which draw and name its cells."""
    return advice._easiest


def solve(source: Source, *, mines: int | None = None, part: bool = False) -> Advice:
    """Solve what `read` returned, or anything that it takes."""
    snapshot = read(source, mines=mines, part=part)
    analysis = analyse_snapshot(snapshot)
    position, board = analysis.position, analysis.position.board
    move: Hint | Move | None = (snapshot.state is State.FRESH and _hint(snapshot, analysis)) or best_move(analysis)
    assumed = snapshot.assumed
    if crop := _as_crop(snapshot):
        if move and _has_surer_move(crop, move.cell):
            move = best_move(crop)
        if at_stake := len(analysis.proofs.safe - crop.proofs.safe):
            assumed.append(f"If the board goes on, {at_stake} of the cells called safe may not be: then use --part.")
    chances = [1.0 if mark == MINE else analysis.chances.get(cell) for cell, mark in enumerate(position.marks)]

    def places(cells: Iterable[Cell]) -> list[Place]:
        return [board.place(cell) for cell in sorted(cells)]

    return Advice(
        safe=places(analysis.proofs.safe),
        mines=places(analysis.proofs.mines),
        move=board.place(move.cell) if move else None,
        risk=move.risk if move else None,
        probability=[chances[start : start + board.columns] for start in range(0, board.size, board.columns)],
        exact=analysis.exact and not isinstance(board, Part),
        assumed=assumed,
        snapshot=snapshot,
        analysis=analysis,
    )


def analyse_snapshot(snapshot: Snapshot) -> Analysis:
    """As `analyse`, but a contradiction also names the assumption that may be at fault."""
    try:
        return analyse(snapshot.in_play())
    except Contradiction as error:
        cures = [] if snapshot.part else ["If this is cut from a larger board, use --part."]
        if not error.numbers and snapshot.mines is None:
            cures.insert(0, "That total was assumed: give yours with --mines.")
        raise Contradiction(" ".join([str(error), *cures]), error.numbers) from None


def _as_crop(snapshot: Snapshot) -> Analysis | None:
    """What holds even if the board goes on, for a picture that does not show where it ends."""
    position = snapshot.position
    if not snapshot.may_be_cropped or isinstance(position.board, Part):
        return None
    return analyse(Position(Part(position.board.rows, position.board.columns), position.marks))


def _has_surer_move(crop: Analysis, cell: Cell) -> bool:
    """Whether some covered cell is safe either way, and this one is not."""
    return cell not in crop.proofs.safe and any(crop.position.marks[safe] != UNREAD for safe in crop.proofs.safe)


def _hint(snapshot: Snapshot, analysis: Analysis, near: Cell | None = None) -> Hint | None:
    # A part may be untouched in a game that is long under way, where no dig is free.
    google = not snapshot.typed and not snapshot.part
    return hint(analysis.position, analysis=analysis, near=near, google=google)
