"""Rough chances, for the levels that do not count and for positions too big to count."""

from math import exp, log

import numpy as np

from bot.board import Cells, each
from bot.solver.frontier import Clue, Frontier, span
from bot.solver.sweep import Count, group_cells

_ROUNDS = 40
_MARGIN = 0.001  # an estimate never claims certainty


def estimate(frontier: Frontier, counts: list[Count]) -> list[tuple[Cells, float]]:
    """A chance for every unknown cell. The regions in `counts` are weighted by the density of the rest."""
    if not frontier.unknown:
        return []
    counted = sum(cells for count in counts for cells, _ in count.mined)
    inland = frontier.unknown & ~span(frontier.clues)
    density = frontier.mines / frontier.unknown.bit_count()
    chances = _fit([clue for clue in frontier.clues if not clue[0] & counted], density)
    for count in counts:
        chances += _weigh(count, density)
    if inland:
        expected = sum(cells.bit_count() * chance for cells, chance in chances)
        chances.append((inland, (frontier.mines - expected) / inland.bit_count()))
    return [(cells, min(max(chance, _MARGIN), 1 - _MARGIN)) for cells, chance in chances]


def _weigh(count: Count, density: float) -> list[tuple[Cells, float]]:
    per_mine = log(density / (1 - density))
    logs = {extra: log(ways) + extra * per_mine for extra, ways in enumerate(count.layouts) if ways}
    largest = max(logs.values())
    weights = {extra: exp(value - largest) for extra, value in logs.items()}
    whole = sum(weights.values())
    return [
        (cells, sum(mined[extra] / count.layouts[extra] * weight for extra, weight in weights.items()) / whole)
        for cells, mined in count.mined
    ]


def _fit(clues: list[Clue], density: float) -> list[tuple[Cells, float]]:
    """Scale each cell's odds, again and again, towards every number getting its mines on average."""
    if not clues:
        return []
    groups = group_cells(clues)
    clue_of, group_of = np.array([(clue, group) for group, indices in enumerate(groups) for clue in each(indices)]).T
    sizes = np.array([cells.bit_count() for cells in groups.values()])
    needs = np.array([need for _, need, _ in clues])
    rooms = np.array([cells.bit_count() for cells, _, _ in clues])
    chances = np.full(len(groups), density)
    for _ in range(_ROUNDS):
        held = np.bincount(clue_of, (chances * sizes)[group_of])
        pull = needs * (rooms - held) / ((rooms - needs) * held)
        odds = chances / (1 - chances) * np.bincount(group_of, pull[clue_of]) / np.bincount(group_of)
        chances = np.clip(odds / (1 + odds), _MARGIN, 1 - _MARGIN)
    return list(zip(groups.values(), chances.tolist(), strict=True))
