"""Puts each deduction into plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.board import Cell, Position
from bot.solver.conflict import nearest_conflict
from bot.solver.frontier import Cells, Clue, Frontier, each, read_frontier
from bot.solver.proofs import PATIENT, Level, Proofs, prove
from bot.solver.wording import Namer, counted, listing, name_numbers, row_and_column

_MOST_SEARCHES = 200


class Reason(NamedTuple):
    """One deduction. It may rest on the ones before it."""

    phase: Level
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    numbers: tuple[Cell, ...]  # the numbers that it rests on; none if it rests on the mine total
    text: str


def explain(position: Position, name: Namer | None = None, proofs: Proofs | None = None) -> list[Reason]:
    """The reasons for `proofs`, or for everything certain, in an order that a reader can follow."""
    explainer = _Explainer(position, name or row_and_column(position.board))
    steps = (proofs or prove(position, thorough=True, budget=PATIENT)).steps
    return [reason for phase, finding in steps for reason in explainer.explain(phase, *finding)]


class _Explainer:
    def __init__(self, position: Position, name: Namer) -> None:
        self._position = position
        self._name = name
        # What the reader has yet to be told.
        clues, self._unknown, self._stock = read_frontier(position)
        self._clues = {clue[2]: clue for clue in clues}
        self._searches = 0

    def explain(self, phase: Level, safe: Cells, mines: Cells, sources: tuple[Cell, ...]) -> Iterator[Reason]:
        if sources:
            yield self._rule(safe, mines, sources[0])
            return
        while left := (safe | mines) & self._unknown:
            yield self._next(phase, safe & left, mines & left)

    def _next(self, phase: Level, safe: Cells, mines: Cells) -> Reason:
        """The simplest reason for some of these cells."""
        left = safe | mines
        if self._stock in (0, self._unknown.bit_count()):
            why = f"The mine total leaves {counted(self._stock, 'mine')} for {counted(self._stock, 'covered cell')}"
            return self._conclude(Level.RULES, safe, mines, (), why if self._stock else "Every mine is accounted for")
        for clue in self._touching(left):
            cells, need, source = clue
            if need in (0, cells.bit_count()):
                return self._rule(safe & cells, mines & cells, source)
            for other in self._touching(cells):
                for more, fewer in ((clue, other), (other, clue)):
                    if more[1] - fewer[1] == (more[0] & ~fewer[0]).bit_count() and (more[0] ^ fewer[0]) & left:
                        return self._pair(phase, more, fewer, left)
        for cell in each(left):
            if self._searches < _MOST_SEARCHES and (reason := self._refute(phase, cell, bool(mines >> cell & 1))):
                return reason
        numbers = self._numbers(*sorted(self._clues))
        why = f"With {counted(self._stock, 'mine')} left to place, nothing else fits {numbers}"
        return self._conclude(phase, safe, mines, (), why)

    def _touching(self, cells: Cells) -> Iterator[Clue]:
        seen = set()
        for cell in each(cells):
            for source in self._position.board.neighbours[cell]:
                if source in self._clues and source not in seen:
                    seen.add(source)
                    yield self._clues[source]

    def _rule(self, safe: Cells, mines: Cells, source: Cell) -> Reason:
        cells, need, _ = self._clues[source]
        if need:
            why = f"needs {self._wants(need, source)} and has only {counted(cells.bit_count(), 'cell')} left"
        else:
            why = "touches no mine" if self._position.marks[source] == "0" else "already has all its mines"
        return self._conclude(Level.RULES, safe, mines, (source,), f"{self._numbers(source)} {why}")

    def _pair(self, phase: Level, more: Clue, fewer: Clue, wanted: Cells) -> Reason:
        mines, safe = more[0] & ~fewer[0], fewer[0] & ~more[0]
        first = f"{self._numbers(more[2])} needs {self._wants(more[1], more[2])}"
        if mines:
            why = f"{first}, and the cells that it shares with {self._numbers(fewer[2])} can hold only {fewer[1]}"
        else:
            why = f"{first}, all in cells shared with {self._numbers(fewer[2])}, which then has enough"
        return self._conclude(phase, safe & wanted, mines & wanted, (more[2], fewer[2]), why)

    def _refute(self, phase: Level, cell: Cell, is_mine: bool) -> Reason | None:
        """Suppose the opposite, and name the numbers that then conflict."""
        bit = 1 << cell
        if not any(self._touching(bit)):
            return None
        self._searches += 1
        supposition = (bit, int(not is_mine), cell)
        conflict = nearest_conflict([supposition, *self._clues.values()], bit)
        if conflict is None:
            return None
        sources = tuple(sorted(source for _, _, source in conflict if source != cell))
        why = f"With {'no' if is_mine else 'a'} mine at {self._name(cell)}, {self._numbers(*sources)} cannot all be met"
        return self._conclude(phase, 0 if is_mine else bit, bit if is_mine else 0, sources, why)

    def _conclude(self, phase: Level, safe: Cells, mines: Cells, sources: tuple[Cell, ...], why: str) -> Reason:
        near = [self._clues.pop(source) for _, _, source in list(self._touching(safe | mines))]
        near, self._unknown, self._stock = Frontier(near, self._unknown, self._stock).given(safe, mines)
        self._clues.update((clue[2], clue) for clue in near)
        verdicts = [
            f"{listing(map(self._name, each(cells)))} {one if cells.bit_count() == 1 else many}"
            for cells, one, many in ((mines, "is a mine", "are mines"), (safe, "is safe", "are safe"))
            if cells
        ]
        text = f"{why[0].upper()}{why[1:]}, so {', and '.join(verdicts)}."
        return Reason(phase, tuple(each(safe)), tuple(each(mines)), sources, text)

    def _numbers(self, *sources: Cell) -> str:
        return name_numbers(self._position, sources, self._name)

    def _wants(self, need: int, source: Cell) -> str:
        return counted(need, "mine" if need == int(self._position.marks[source]) else "more mine")
