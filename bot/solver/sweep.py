"""Counts one region's layouts, by a sweep along it.

group  cells that touch the same numbers; only how many mines it holds matters
state  the mines placed so far round each number, five bits a number in one integer
tally  layouts by their number of mines, as the digits of one long integer: a shift adds a mine,
       and a product joins two independent parts

Partial layouts with the same state have the same future, so they are merged. The cost then grows with
the frontier's width, and hardly with its length.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from bot.board import Cells, each
from bot.solver.frontier import Clue, NoLayoutError, Region

Clues = int  # a set of indices into a region, one bit each
Step = tuple[int, int, int]  # a state, the mines put in the next group, and the state that follows

_FIELD = 5
_CARRY = 1 << _FIELD - 1
_CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_LARGEST_CACHED = 160  # clues; keeps the cache's memory small


class OverBudgetError(Exception):
    """The search was cut short, and says nothing."""


class Sweep(NamedTuple):
    """Every layout of a region, as paths through layers of steps, one layer a group."""

    groups: list[Cells]
    layers: list[list[Step]]
    layouts: int
    work: int


class Count(NamedTuple):
    """A region's layouts. Each list goes by the number of mines, from `fewest` up."""

    fewest: int
    layouts: list[int]
    mined: list[tuple[Cells, list[int]]]  # for each group, the layouts with a mine in any one given cell of it
    work: int


def group_cells(clues: Sequence[Clue]) -> dict[Clues, Cells]:
    touched: dict[int, Clues] = {}
    for index, (cells, _, _) in enumerate(clues):
        bit = 1 << index
        while cells:
            cell = cells.bit_length() - 1
            cells ^= 1 << cell
            touched[cell] = touched.get(cell, 0) | bit
    groups: dict[Clues, Cells] = {}
    for cell, indices in touched.items():
        groups[indices] = groups.get(indices, 0) | 1 << cell
    return groups


def _route(clue_count: int, groups: dict[Clues, Cells]) -> list[tuple[Cells, list[int]]]:
    """The groups with their clues, in an order that leaves few numbers half done at any time."""
    members = {indices: list(each(indices)) for indices in groups}
    groups_of: list[list[Clues]] = [[] for _ in range(clue_count)]
    linked = [0] * clue_count
    for indices, clues in members.items():
        for clue in clues:
            groups_of[clue].append(indices)
            linked[clue] |= indices
    route = []
    untouched = (1 << clue_count) - 1
    waiting: list[int] = []
    while members:
        choices = waiting or list(each(untouched))
        costs = [(linked[clue] & untouched).bit_count() for clue in choices]
        for indices in groups_of[choices[costs.index(min(costs))]]:
            if indices in members:
                route.append((groups[indices], members.pop(indices)))
                if indices & untouched:
                    waiting += each(indices & untouched)
                    untouched &= ~indices
        waiting = [clue for clue in waiting if not members.keys().isdisjoint(groups_of[clue])]
    return route


def sweep(clues: Sequence[Clue], budget: int) -> Sweep:
    """Trace every layout. One unit of work is about one step."""
    room = [cells.bit_count() for cells, _, _ in clues]
    if not all(0 <= need <= size for (_, need, _), size in zip(clues, room, strict=True)):
        raise NoLayoutError
    route = _route(len(clues), group_cells(clues))
    step_cost = 1 + len(clues) // 200
    layers, work = [], 0
    ways = {0: 1}
    for cells, indices in route:
        size = cells.bit_count()
        # Adding `too_many` carries in a field that is over its number; `enough`, in one that can still reach it.
        one_mine = too_many = enough = 0
        for index in indices:
            room[index] -= size
            need, field = clues[index][1], 1 << _FIELD * index
            one_mine += field
            too_many += field * (_CARRY - 1 - need)
            enough += field * (_CARRY - need + room[index])
        carries = one_mine * _CARRY
        steps = []
        reached: dict[int, int] = {}
        for state, count in ways.items():
            after = state
            for mines, choices in enumerate(_CHOOSE[size]):
                if (after + too_many) & carries:
                    break
                if (after + enough) & carries == carries:
                    steps.append((state, mines, after))
                    reached[after] = reached.get(after, 0) + count * choices
                after += one_mine
        if not reached:
            raise NoLayoutError
        work += (len(steps) + 4) * step_cost
        if work > budget:
            raise OverBudgetError
        layers.append(steps)
        ways = reached
    return Sweep([cells for cells, _ in route], layers, sum(ways.values()), work)


def live_layers(swept: Sweep) -> list[list[Step]]:
    """The layers without the steps that lead nowhere."""
    layers = swept.layers[-1:]
    for steps in swept.layers[-2::-1]:
        alive = {state for state, _, _ in layers[-1]}
        layers.append([step for step in steps if step[2] in alive])
    return layers[::-1]


def count_region(region: Region, budget: int) -> Count | None:
    """The count, or None if it takes more than the budget. The answer never depends on what is cached."""
    return (_count if len(region) <= _LARGEST_CACHED else _count.__wrapped__)(region, budget)


@lru_cache(maxsize=1024)
def _count(region: Region, budget: int) -> Count | None:
    try:
        return _tally(sweep(region, budget), budget)
    except OverBudgetError:
        return None


def _tally(swept: Sweep, budget: int) -> Count:
    width = swept.layouts.bit_length()  # no digit can exceed the number of layouts
    layers = live_layers(swept)
    work = swept.work

    # Backwards: the ways to finish from each state. Digits that are zero in a whole layer are dropped.
    endings = [({layers[-1][0][2]: 1}, 0)]
    for cells, steps in zip(swept.groups[::-1], layers[::-1], strict=True):
        choose = _CHOOSE[cells.bit_count()]
        later, dropped = endings[-1]
        tallies: dict[int, int] = {}
        for state, mines, after in steps:
            tallies[state] = tallies.get(state, 0) + (later[after] * choose[mines] << mines * width)
        spare, length = _trim(tallies, width)
        endings.append((tallies, dropped + spare))
        work += len(steps) * (length // 1000 + (length // 1500) ** 2)
        if work > budget:
            raise OverBudgetError
    whole, fewest = endings.pop()
    shifts = range(0, whole[0].bit_length(), width)
    digit = (1 << width) - 1

    # Forwards: the ways to reach each step, times the ways to finish from it.
    mined = []
    earlier, placed = {0: 1}, 0
    for cells, steps in zip(swept.groups, layers, strict=True):
        size = cells.bit_count()
        choose = _CHOOSE[size]
        later, dropped = endings.pop()
        tallies, with_mine = {}, 0
        for state, mines, after in steps:
            tally = earlier[state]
            if mines:
                tally = tally * choose[mines] << mines * width
                with_mine += tally * later[after] * mines
            tallies[after] = tallies.get(after, 0) + tally
        with_mine = with_mine // size >> (fewest - placed - dropped) * width
        mined.append((cells, [with_mine >> shift & digit for shift in shifts]))
        earlier, placed = tallies, placed + _trim(tallies, width)[0]
    return Count(fewest, [whole[0] >> shift & digit for shift in shifts], mined, work)


def _trim(tallies: dict[int, int], width: int) -> tuple[int, int]:
    """Drop the low digits that are zero in every tally. Returns how many, and the bits that remain."""
    union = 0
    for tally in tallies.values():
        union |= tally
    spare = ((union & -union).bit_length() - 1) // width
    if spare:
        for state in tallies:
            tallies[state] >>= spare * width
    return spare, union.bit_length() - spare * width
