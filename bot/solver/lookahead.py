"""Scores a guess by what follows it: each number that the cell could show, and the move after that."""

from collections.abc import Iterator
from contextlib import suppress
from math import log2
from typing import NamedTuple

from bot.board import Cell, Cells, each, surroundings
from bot.solver.analysis import Analysis
from bot.solver.coin_flips import possible_flips
from bot.solver.counting import Odds, count_layouts
from bot.solver.frontier import Frontier, NoLayoutError, span
from bot.solver.rules import apply_rules
from bot.solver.sweep import OverBudgetError

# The weights are fitted to games played on from rival guesses. All are shares of the worth of surviving.
PROGRESS = tuple(1 + 0.03 * log2(max(cells, 1)) for cells in range(9))  # by the safe cells that an outcome proves
NEXT_RISK = 0.85  # with none, the next guess's risk counts by this much
RUNNER_UP = 0.25  # the second safest guess's share in that risk
FLIP_WEIGHT = 0.75
INLAND_WORTH = 0.98  # away from the frontier, what a guess proves runs out sooner

INLAND_CANDIDATES = 6
BUDGET = 400_000
COUNT_OVERHEAD = 100


class Prospect(NamedTuple):
    layouts: int
    safe: Cells
    next_risks: tuple[float, float]


class Lookahead:
    """Chooses among guesses in a position that has no certain cell left."""

    def __init__(self, analysis: Analysis, odds: Odds) -> None:
        self._board, self._frontier, self._mines = analysis.position.board, analysis.frontier, analysis.known_mines
        self._around = surroundings(self._board)
        self._layouts, self._chances = odds.layouts, analysis.chances
        self._budget = BUDGET

    def weigh_flips(self) -> tuple[Cells, dict[Cell, float]]:
        """The cells whose whole risk is a 50/50 that cannot be avoided, and for each cell the share of games
        that would be lost later in a 50/50 that digging it settles or rules out."""
        unavoidable = 0
        stakes: dict[Cell, float] = {}
        with suppress(OverBudgetError):
            for heads, tails, watchers in possible_flips(self._board, self._frontier, self._mines):
                outcome = self._imagine(self._frontier.given(tails, heads | watchers))
                stake = outcome.layouts / self._layouts if outcome else 0
                for cell in each(heads | tails):
                    if stake >= self._chances[cell] * (1 - 1e-9):
                        unavoidable |= 1 << cell
                for cell in each(heads | tails | watchers):
                    stakes[cell] = stakes.get(cell, 0) + stake
        return unavoidable, stakes

    def choose(self, allowed: Cells, stakes: dict[Cell, float]) -> Cell | None:
        """The best allowed guess. None if every cell is useless, or the budget ran out before any was scored."""
        edge = span(self._frontier.clues)
        promise = {
            cell: (1 - self._chances[cell] + FLIP_WEIGHT * stakes.get(cell, 0))
            * (1 if edge >> cell & 1 else INLAND_WORTH)
            for cell in self._candidates(allowed, stakes)
        }
        choice, best = None, 0.0
        with suppress(OverBudgetError):
            for cell in sorted(promise, key=lambda cell: -promise[cell]):
                if promise[cell] * PROGRESS[-1] <= best:
                    break
                worth, implied = self._worth(cell, best / promise[cell])
                if promise[cell] * worth > best:
                    best = promise[cell] * worth
                    # A cell that is safe whenever this one is would be dug anyway, so it goes first.
                    choice = min((cell, *each(implied & allowed)), key=self._chances.__getitem__)
        return choice

    def _candidates(self, allowed: Cells, stakes: dict[Cell, float]) -> list[Cell]:
        """The frontier, and the few cells beyond it whose number would say the most."""
        edge = span(self._frontier.clues)
        inland = self._frontier.unknown & ~edge
        kinds: dict[tuple[int, Cells], Cell] = {}
        for cell in each(inland & allowed):
            kinds.setdefault(((self._around[cell] & inland).bit_count(), self._around[cell] & edge), cell)
        telling = [kinds[kind] for kind in sorted(kinds)[:INLAND_CANDIDATES]]
        lonely = [kinds[kind] for kind in sorted(kinds) if not kind[1]][:1]
        return [*each(edge & allowed), *telling, *lonely, *(cell for cell in stakes if allowed >> cell & 1)]

    def _worth(self, cell: Cell, floor: float) -> tuple[float, Cells]:
        """The mean worth of the cell's outcomes, and the cells safe in all of them. 0 if useless or below `floor`."""
        safety = 1 - self._chances[cell]
        worth, unseen, implied = 0.0, 1.0, self._frontier.unknown
        for outcome in self._outcomes(cell):
            share = outcome.layouts / self._layouts / safety
            if share > 1 - 1e-9:
                return 0, 0
            safest, runner_up = outcome.next_risks
            risk = 0 if outcome.safe else safest + RUNNER_UP * (runner_up - safest)
            worth += share * (1 - NEXT_RISK * risk) * PROGRESS[min(outcome.safe.bit_count(), len(PROGRESS) - 1)]
            implied &= outcome.safe
            unseen -= share
            if worth + unseen * PROGRESS[-1] <= floor:
                return 0, 0
            if unseen < 1e-9:
                break
        return worth, implied

    def _outcomes(self, cell: Cell) -> Iterator[Prospect]:
        """What follows each number that the cell could show, the likeliest first so as to drop a poor cell early."""
        clues, unknown, mines = self._frontier.given(safe=1 << cell)
        near = self._around[cell] & unknown
        expected = sum(self._chances[other] for other in each(near))
        for need in sorted(range(near.bit_count() + 1), key=lambda need: abs(need - expected)):
            if outcome := self._imagine(Frontier([*clues, (near, need, cell)], unknown, mines)):
                yield outcome

    def _imagine(self, frontier: Frontier) -> Prospect | None:
        self._budget -= COUNT_OVERHEAD + len(frontier.clues)
        if self._budget < 0:
            raise OverBudgetError
        try:
            frontier, safe, _ = apply_rules(frontier)
            odds = count_layouts(frontier, BUDGET)
        except NoLayoutError:
            return None
        self._budget -= odds.work
        risks = sorted(chance for cells, chance in odds.chances if chance < 1 for _ in range(min(cells.bit_count(), 2)))
        safest, runner_up, *_ = *risks, 0, 0
        return Prospect(odds.layouts, odds.safe | safe, (safest, runner_up))
