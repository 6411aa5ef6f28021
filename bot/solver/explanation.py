"""Puts each deduction into plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.board import Cell, Position
from bot.solver.conflict import nearest_conflict
from bot.solver.frontier import Cells, Clue, Frontier, each, read_frontier
from bot.solver.proofs import Level, Proofs, prove
from bot.solver.wording import Namer, counted, listing, name_numbers, row_and_column

_MOST_SEARCHES = 400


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
    steps = (proofs or prove(position, thorough=True)).steps
    return [reason for phase, finding in steps for reason in explainer.explain(phase, *finding)]


class _Explainer:
    def __init__(self, position: Position, name: Namer) -> None:
        self._position = position
        self._name = name
        self._frontier: Frontier = read_frontier(position)  # what the reader has yet to be told
        self._searches = 0

    def explain(self, phase: Level, safe: Cells, mines: Cells, sources: tuple[Cell, ...]) -> Iterator[Reason]:
        if sources:
            yield self._rule(safe, mines, sources[0])
            return
        while left := (safe | mines) & self._frontier.unknown:
            yield self._next(phase, safe & left, mines & left)

    def _next(self, phase: Level, safe: Cells, mines: Cells) -> Reason:
        """The simplest reason for some of these cells."""
        left = safe | mines
        if self._frontier.mines in (0, self._frontier.unknown.bit_count()):
            stock = self._frontier.mines
            why = f"The mine total leaves {counted(stock, 'mine')} for {counted(stock, 'covered cell')}"
            return self._conclude(Level.RULES, safe, mines, (), why if stock else "Every mine is accounted for")
        near = [clue for clue in self._frontier.clues if clue[0] & left]
        for cells, need, source in near:
            if need in (0, cells.bit_count()):
                return self._rule(safe & cells, mines & cells, source)
        for clue in near:
            for other in self._frontier.clues:
                if clue[0] & other[0]:
                    for more, fewer in ((clue, other), (other, clue)):
                        if more[1] - fewer[1] == (more[0] & ~fewer[0]).bit_count() and (more[0] ^ fewer[0]) & left:
                            return self._pair(phase, more, fewer, left)
        for cell in each(left):
            if self._searches < _MOST_SEARCHES and (reason := self._refute(phase, cell, bool(mines >> cell & 1))):
                return reason
        if self._searches >= _MOST_SEARCHES:
            return self._conclude(phase, safe, mines, (), "Nothing else fits the grid's numbers taken together")
        why = f"With {counted(self._frontier.mines, 'mine')} left to place, nothing else fits all the numbers"
        return self._conclude(phase, safe, mines, (), why)

    def _rule(self, safe: Cells, mines: Cells, source: Cell) -> Reason:
        cells, need, _ = next(clue for clue in self._frontier.clues if clue[2] == source)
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
        if not any(clue[0] & bit for clue in self._frontier.clues):
            return None
        self._searches += 1
        supposition = (bit, int(not is_mine), cell)
        conflict = nearest_conflict([supposition, *self._frontier.clues], bit)
        if conflict is None:
            return None
        sources = tuple(sorted(source for _, _, source in conflict if source != cell))
        why = f"With {'no' if is_mine else 'a'} mine at {self._name(cell)}, {self._numbers(*sources)} cannot all be met"
        return self._conclude(phase, 0 if is_mine else bit, bit if is_mine else 0, sources, why)

    def _conclude(self, phase: Level, safe: Cells, mines: Cells, sources: tuple[Cell, ...], why: str) -> Reason:
        self._frontier = self._frontier.given(safe, mines)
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
