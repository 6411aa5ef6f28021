"""Runs the phases in order, and keeps what each of them proves."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from bot.board import UNREAD, Cell, Cells, Position, each, marked
from bot.solver.conflict import contradiction
from bot.solver.counting import Odds, certain_within, combine, count_regions
from bot.solver.frontier import Frontier, NoLayoutError, read_frontier, split
from bot.solver.gauss import eliminate, subtract_pairs
from bot.solver.rules import apply_rules
from bot.solver.sweep import Count, OverBudgetError

# Budgets, in steps of about a microsecond. They bound work, not time, so every machine gives the same answer.
QUICK = 10_000  # fits between two frames
PATIENT = 1_000_000

_PAIRS_COST = 3  # steps a clue
_MATRIX_COST = 20


class Level(IntEnum):
    """How far the solver goes. The first three are also the phases that prove cells."""

    RULES = 1
    GAUSS = 2
    COUNTING = 3
    FULL = 4  # proves what COUNTING does, and looks ahead when it guesses

    @property
    def title(self) -> str:
        return "Gauss" if self is Level.GAUSS else self.name.lower()


@dataclass(frozen=True)
class Proofs:
    """The covered cells that are certain."""

    every_safe: Cells  # for a part, these two include cells beyond its edges
    every_mine: Cells
    by_phase: list[tuple[Level, Cells]]  # in the order found
    cut_short: bool  # the budget ran out: what is here is proved, but there may be more
    in_view: Cells  # the cells that a player can dig

    @cached_property
    def safe(self) -> frozenset[Cell]:
        return frozenset(each(self.every_safe & self.in_view))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        return frozenset(each(self.every_mine & self.in_view))

    @cached_property
    def phases(self) -> dict[Cell, Level]:
        """For each proved cell, the phase that found it, or that the rules needed before they could."""
        return {cell: phase for phase, cells in self.by_phase for cell in each(cells & self.in_view)}


def prove(position: Position, level: Level = Level.COUNTING, *, thorough: bool = False, budget: int = QUICK) -> Proofs:
    """Run the phases up to `level`, stopping at the first that finds a safe cell unless `thorough`."""
    return Prover(position, level, budget).run(thorough=thorough)


class Prover:
    """One position being worked on. After a run, `frontier` is what is left, and `odds` its count if one was made."""

    def __init__(self, position: Position, level: Level, budget: int) -> None:
        self.frontier: Frontier = read_frontier(position)
        self.counts: list[Count] = []  # of the regions that fit the budget
        self.odds: Odds | None = None
        self._position = position
        self._level = level
        self._budget = budget
        self._gauss_work = 0
        self._by_phase: list[tuple[Level, Cells]] = []
        self._safe = self._mines = 0
        self._cut_short = False

    def run(self, *, thorough: bool) -> Proofs:
        # An unread cell may be open already, so proving one safe is no reason to stop.
        in_view = (1 << self._position.board.size) - 1
        enough = 0 if thorough else in_view & ~marked(self._position, UNREAD)
        try:
            self._follow_rules(Level.RULES)
            while self._level >= Level.GAUSS and not self._safe & enough and self._gauss():
                pass
            if self._level >= Level.COUNTING and not self._safe & enough:
                self._count()
        except NoLayoutError:
            raise contradiction(self._position, self._budget) from None
        return Proofs(self._safe, self._mines, self._by_phase, self._cut_short, in_view)

    def _gauss(self) -> bool:
        if self._gauss_work > self._budget:
            self._cut_short = True
            return False
        self._gauss_work += _PAIRS_COST * len(self.frontier.clues)
        safe, mines = subtract_pairs(self.frontier.clues)
        if not safe | mines:
            self._gauss_work += _MATRIX_COST * len(self.frontier.clues)
            for region in split(self.frontier.clues):
                more_safe, more_mines = eliminate(region)
                safe |= more_safe
                mines |= more_mines
        return self._settle(Level.GAUSS, safe, mines)

    def _count(self) -> None:
        self.counts, uncounted = count_regions(self.frontier, self._budget)
        try:
            self.odds = combine(self.frontier, self.counts, uncounted, self._budget)
        except OverBudgetError:
            self._cut_short = True
            self._settle(Level.COUNTING, *certain_within(self.counts))
        else:
            self._cut_short = False
            self._settle(Level.COUNTING, self.odds.safe, self.odds.mines)

    def _settle(self, phase: Level, safe: Cells, mines: Cells) -> bool:
        if safe & mines:
            raise NoLayoutError
        if not safe | mines:
            return False
        self.frontier = self.frontier.given(safe, mines)
        self._follow_rules(phase, safe, mines)
        return True

    def _follow_rules(self, phase: Level, safe: Cells = 0, mines: Cells = 0) -> None:
        """Credit the phase with these cells, and with all that the rules then settle."""
        self.frontier, more_safe, more_mines = apply_rules(self.frontier)
        self._by_phase.append((phase, safe | mines | more_safe | more_mines))
        self._safe |= safe | more_safe
        self._mines |= mines | more_mines
