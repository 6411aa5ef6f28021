"""Perfect play, once the layouts are few enough to list.

The search knows a position only as the set of layouts that still fit it, one bit each. Digging a cell drops
the layouts with a mine there and parts the rest by the number shown. A cell that can show only one number
teaches nothing, and never will, so it is left until it is known to be safe.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board import Cell, Cells, each
from bot.solver.frontier import Frontier, span
from bot.solver.sweep import OverBudgetError, live_layers, sweep

Layouts = int  # a set of layouts, one bit each
Dig = tuple[int, Cell, list[Layouts]]  # how many layouts survive it, the cell, and those layouts by the number shown


class Ending(NamedTuple):
    cell: Cell | None  # None if no dig can teach anything
    wins: int  # layouts won with perfect play


def best_ending(frontier: Frontier, around: Sequence[Cells], budget: int) -> Ending:
    """The dig that wins the most layouts. One unit of work is one cell looked at."""
    cells = list(each(frontier.unknown))
    layouts = list_layouts(frontier, budget)
    length = (frontier.unknown.bit_length() + 7) // 8
    packed = np.frombuffer(b"".join(layout.to_bytes(length, "little") for layout in layouts), np.uint8)
    mined = np.unpackbits(packed.reshape(len(layouts), length), axis=1, bitorder="little")[:, cells].T
    digs = []
    for index, cell in enumerate(cells):
        shown = mined[[bool(around[cell] >> other & 1) for other in cells]].sum(axis=0, dtype=np.intp)
        safe = mined[index] == 0
        digs.append((0, cell, [_as_set(safe & (shown == number)) for number in np.bincount(shown).nonzero()[0]]))
    return _Search(budget).best((1 << len(layouts)) - 1, digs, floor=0)


def _as_set(chosen: NDArray[np.bool_]) -> Layouts:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def list_layouts(frontier: Frontier, budget: int) -> list[Cells]:
    """Every layout, as its set of mines."""
    inland = frontier.unknown & ~span(frontier.clues)
    swept = sweep(frontier.clues, budget)
    layers = live_layers(swept)
    # For each state, the numbers of mines that can still be placed after it, one bit each.
    takes = [{layers[-1][0][2] if layers else 0: (2 << inland.bit_count()) - 1}]
    for steps in reversed(layers):
        earlier: dict[int, int] = {}
        for state, mines, after in steps:
            earlier[state] = earlier.get(state, 0) | takes[-1][after] << mines
        takes.append(earlier)
    partial = {(0, frontier.mines): [0]}
    for cells, steps, later in zip(swept.groups, layers, takes[-2::-1], strict=True):
        grown: dict[tuple[int, int], list[Cells]] = {}
        for (reached, left), starts in partial.items():
            for state, mines, after in steps:
                if state == reached and mines <= left and later[after] >> left - mines & 1:
                    grown.setdefault((after, left - mines), []).extend(_extend(starts, cells, mines))
        partial = grown
    return [layout for (_, left), starts in partial.items() for layout in _extend(starts, inland, left)]


def _extend(starts: list[Cells], cells: Cells, mines: int) -> list[Cells]:
    choices = map(sum, combinations([1 << cell for cell in each(cells)], mines))
    return [start | choice for choice in choices for start in starts]


class _Search:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._ceilings: dict[Layouts, int] = {}
        self._exact: set[Layouts] = set()  # those whose ceiling is reached

    def best(self, layouts: Layouts, digs: list[Dig], floor: int) -> Ending:
        """The best dig if it wins more than `floor` layouts; otherwise only a ceiling, at or below `floor`."""
        self._budget -= len(digs)
        if self._budget < 0:
            raise OverBudgetError
        size = layouts.bit_count()
        useful: list[Dig] = []
        for index, (_, cell, outcomes) in enumerate(digs):
            parts = [part for outcome in outcomes if (part := outcome & layouts)]
            if len(parts) > 1:
                survivors = sum(parts).bit_count()
                if survivors == size:  # a safe dig costs nothing, so there is no choice to make
                    self._budget += len(digs) - index - 1
                    return Ending(cell, self._wins(parts, digs[index + 1 :] + useful, floor))
                useful.append((survivors, cell, parts))
        useful.sort(reverse=True)
        choice, most = None, 1  # one layout can always be won, by betting on it
        tried: list[Layouts] = []
        for survivors, cell, parts in useful:
            if survivors <= max(most, floor):
                return Ending(choice, max(most, survivors))
            # If a cell that was tried is safe whenever this one is, digging that one first loses nothing.
            alive = sum(parts)
            if any(alive & other == alive for other in tried):
                continue
            tried.append(alive)
            wins = self._wins(parts, useful, max(most, floor))
            if wins > most:
                choice, most = cell, wins
        return Ending(choice, most)

    def _wins(self, parts: list[Layouts], digs: list[Dig], floor: int) -> int:
        """The layouts won over all of a dig's outcomes; or a ceiling, as soon as that is down to `floor`."""
        ceilings = [(self._ceilings.get(part) or part.bit_count(), part) for part in parts]
        total = sum(ceiling for ceiling, _ in ceilings)
        for ceiling, part in sorted(ceilings, reverse=True):
            if total <= floor:
                break
            if ceiling > 1 and part not in self._exact:
                needed = floor - (total - ceiling)
                wins = self._ceilings[part] = self.best(part, digs, needed).wins
                if wins > needed:
                    self._exact.add(part)
                total += wins - ceiling
        return total
