"""Finds again what the solver has proved, in steps that a person can follow, the easiest first.

The solver's phases are built for speed, and keep no record of what rests on what. This is Dijkstra's search, with
cells for places: a step costs its own effort and that of every step under it.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from heapq import heappop, heappush
from itertools import count, islice
from math import inf
from typing import NamedTuple

from bot.board import Cell, Cells, Position, each
from bot.solver.conflict import conflicting, nearest_conflict
from bot.solver.counting import certain_within, count_regions
from bot.solver.frontier import Clue, Frontier, read_frontier, span, split
from bot.solver.proofs import QUICK, Proofs

_CLASHES_COMPARED = 6
_MOST_SEARCHES = 200
_MOST_PACKED = 14  # clues in a region; the search for those that share no cell is exponential
_MOST_PRUNED = 100  # steps; pruning is quadratic


class Kind(IntEnum):
    SINGLE = auto()  # a number has all its mines, or only just room for them
    PAIR = auto()  # the first number must put all that the second can take into the cells that they share
    CLASH = auto()  # the opposite would break these numbers
    TALLY = auto()  # numbers that share no cell, if any, take all the mines that are left, or all the safe cells
    TOTAL = auto()  # nothing else fits all the numbers and the mine total


# The effort of following a step; a clash's is for each number in it. Two singles are easier than a pair, three harder.
EFFORTS = {Kind.SINGLE: 3, Kind.PAIR: 8, Kind.CLASH: 5, Kind.TALLY: 12, Kind.TOTAL: 12}
_ONE_ONE_EFFORT = 7  # the easiest of the pairs


class Step(NamedTuple):
    kind: Kind
    safe: Cells
    mines: Cells
    numbers: tuple[Cell, ...]
    known_safe: Cells = 0  # what it takes from earlier steps
    known_mines: Cells = 0
    one_one: bool = False

    @property
    def settles(self) -> Cells:
        return self.safe | self.mines

    @property
    def premises(self) -> Cells:
        return self.known_safe | self.known_mines

    @property
    def effort(self) -> int:
        if self.one_one:
            return _ONE_ONE_EFFORT
        return EFFORTS[self.kind] * (len(self.numbers) if self.kind is Kind.CLASH else 1)

    def only(self, cells: Cells) -> "Step":
        return self._replace(safe=self.safe & cells, mines=self.mines & cells)


class _Support(NamedTuple):
    """Some steps, with all those under them."""

    bits: int  # each step owns one bit for each unit of its effort, so a union counts a shared step once
    settles: Cells


def all_steps(position: Position, proofs: Proofs) -> Iterator[Step]:
    """Steps that settle each proved cell once."""
    return (step.only(news) for step, news, _ in _Search(read_frontier(position), proofs).run() if news)


def simplest_proofs(
    start: Frontier, proofs: Proofs, goals: Cells, detours: Mapping[Cell, int] | None
) -> dict[Cell, list[Step]]:
    """For each goal, the steps that it rests on and no others.

    `detours` give the effort of finding each goal. With them, only the goals that tie for the least effort are proved.
    """
    search = _Search(start, proofs, goals)
    found: dict[Cell, tuple[Step, int]] = {}
    least, shortest = inf, min(detours.values()) if detours else 0
    for step, news, support in search.run():
        for cell in each(news & goals):
            effort = support.bit_count() + detours[cell] if detours else inf
            if effort < least:
                found, least, search.ceiling = {}, effort, effort - shortest
            if effort == least:
                found[cell] = step.only(1 << cell), support
    return {cell: pruned([*search.steps_in(support)[:-1], last]) for cell, (last, support) in found.items()}


def pruned(steps: list[Step]) -> list[Step]:
    """Drop the steps, and the parts of steps, that the last one does not need."""
    if len(steps) <= _MOST_PRUNED:
        for index in reversed(range(len(steps) - 1)):
            if _in_order(fewer := steps[:index] + steps[index + 1 :]):
                steps = fewer
    wanted = steps[-1].settles
    for step in steps:
        wanted |= step.premises
    kept = []
    for step in steps:
        if step.settles & wanted:
            kept.append(step.only(wanted))
            wanted &= ~step.settles
    return kept


def _in_order(steps: list[Step]) -> bool:
    known = 0
    for step in steps:
        if step.premises & ~known:
            return False
        known |= step.settles
    return True


class _Search:
    def __init__(self, start: Frontier, proofs: Proofs, goals: Cells = 0) -> None:
        self.ceiling = inf  # the search ends before any step that costs more
        self._start = start
        self._clues = {clue[2]: clue for clue in self._start.clues}
        self._sources: dict[Cell, list[Cell]] = {}
        for cells, _, source in self._start.clues:
            for cell in each(cells):
                self._sources.setdefault(cell, []).append(source)
        self._goals = goals
        self._proved_safe = proofs.every_safe
        self._proved = self._proved_safe | proofs.every_mine & start.unknown
        self._safe = self._mines = 0
        self._taken: dict[Step, int] = {}  # each with its first bit
        self._bits_given = 0
        self._supports: dict[Cell, list[_Support]] = {}
        self._queue: list[tuple[int, int, Step, _Support]] = []
        self._arrivals = count()
        self._unpaired: set[Cell] = set()  # numbers that have changed since they were last tried in pairs
        self._spent: set[Cell] = set()  # numbers with nothing left to say; the rest are offered again, perhaps cheaper
        self._searches = 0

    def run(self) -> Iterator[tuple[Step, Cells, int]]:
        """Each step, with the cells that it is the first to settle and the bits of its support."""
        self._look_at(set(self._clues))
        while self._left:
            if min(self._cheapest, self.ceiling) >= _ONE_ONE_EFFORT:
                self._offer_pairs()
            if self._cheapest > self.ceiling:
                return
            if not self._queue:
                self._offer_hard_steps()
            _, _, step, under = heappop(self._queue)
            news = step.settles & self._left
            # A number that says nothing new may still stand in for several steps.
            if step not in self._taken and (news or step.kind is Kind.SINGLE):
                yield step, news, self._take(step, under)

    def steps_in(self, support: int) -> list[Step]:
        return [step for step, bit in self._taken.items() if support >> bit & 1]

    @property
    def _cheapest(self) -> float:
        return self._queue[0][0] if self._queue else inf

    @property
    def _left(self) -> Cells:
        return self._proved & ~(self._safe | self._mines)

    def _take(self, step: Step, under: _Support) -> int:
        self._taken[step] = self._bits_given
        support = _Support(under.bits | (1 << step.effort) - 1 << self._bits_given, under.settles | step.settles)
        self._bits_given += step.effort
        self._safe |= step.safe
        self._mines |= step.mines
        for cell in each(step.settles):
            self._supports.setdefault(cell, []).append(support)
        self._look_at(self._touching(step.settles) - self._spent)
        return support.bits

    def _touching(self, cells: Cells) -> set[Cell]:
        return {source for cell in each(cells) for source in self._sources.get(cell, ())}

    def _offer(self, step: Step) -> None:
        if step.settles & ~self._proved:
            step = step.only(self._proved)
        if not step.settles or step in self._taken:
            return
        bits = settled = 0
        for cell in each(step.premises):
            missing = step.premises & ~settled
            if missing >> cell & 1:
                _, best = min(
                    ((support.bits & ~bits).bit_count() / (support.settles & missing).bit_count(), support)
                    for support in self._supports[cell]
                )
                bits |= best.bits
                settled |= best.settles
        heappush(self._queue, (bits.bit_count() + step.effort, next(self._arrivals), step, _Support(bits, settled)))

    def _look_at(self, sources: set[Cell]) -> None:
        self._unpaired |= sources
        left = self._left
        for source in sorted(sources):
            cells, need, _ = self._clues[source]
            safe, mines = cells & self._safe, cells & self._mines
            if need == mines.bit_count() and cells != mines:
                self._offer(Step(Kind.SINGLE, cells ^ mines, 0, (source,), known_mines=mines))
            if need and need == (cells ^ safe).bit_count():
                self._offer(Step(Kind.SINGLE, 0, cells ^ safe, (source,), known_safe=safe))
            if not cells & left:
                self._spent.add(source)

    def _offer_pairs(self) -> None:
        left = self._left
        pairs = {
            pair
            for source in self._unpaired
            for other in self._touching(self._clues[source][0] & ~(self._safe | self._mines))
            for pair in ((source, other), (other, source))
        }
        self._unpaired.clear()
        for pair in sorted(pairs):
            (cells, need, _), (other_cells, other_need, _) = self._clues[pair[0]], self._clues[pair[1]]
            own, others = cells & ~other_cells, other_cells & ~cells
            safe, mines = own & self._safe, others & self._mines
            if (own | others) & left and need - (own ^ safe).bit_count() == other_need - mines.bit_count():
                one_one = need == 1 and own == safe
                self._offer(Step(Kind.PAIR, others ^ mines, own ^ safe, pair, safe, mines, one_one))

    def _offer_hard_steps(self) -> None:
        frontier = self._start.given(self._safe, self._mines)
        counts, uncounted = count_regions(frontier, QUICK)
        # The other cells hang on the mine total, so no clash could show them.
        local = self._left & (sum(certain_within(counts)) | sum(map(span, uncounted)))
        cells = (*each(local & self._goals), *each(local & ~self._goals))
        clashes = filter(None, (self._clash(frontier, cell) for cell in cells))
        for step in islice(clashes, _CLASHES_COMPARED if self._goals else 1):
            self._offer(step)
        if not self._queue:
            self._offer(self._by_total(frontier))

    def _clash(self, frontier: Frontier, cell: Cell) -> Step | None:
        self._searches += 1
        bit = 1 << cell
        safe = bit & self._proved_safe
        opposite = (bit, int(bool(safe)), cell)
        conflict = nearest_conflict([opposite, *frontier.clues], bit) if self._searches <= _MOST_SEARCHES else None
        if conflict is None:
            return None
        numbers = tuple(sorted(source for _, _, source in conflict if source != cell))
        named = Frontier([opposite, *(self._clues[source] for source in numbers)], 0, 0)
        known = span(named.clues) & (self._safe | self._mines)
        for spare in each(known):
            fewer = known ^ 1 << spare
            if conflicting(named.given(fewer & self._safe, fewer & self._mines).clues):
                known = fewer
        return Step(Kind.CLASH, safe, bit ^ safe, numbers, known & self._safe, known & self._mines)

    def _by_total(self, frontier: Frontier) -> Step:
        clues, unknown, mines = frontier
        safe_clues = [(cells, cells.bit_count() - need, source) for cells, need, source in clues]
        for wants, stock, outside_is_safe in ((clues, mines, True), (safe_clues, unknown.bit_count() - mines, False)):
            packed = [clue for region in split(wants) for clue in _packed(region[:_MOST_PACKED]) if clue[1]]
            outside = unknown & ~span(packed)
            if sum(need for _, need, _ in packed) == stock and outside & self._left:
                numbers = tuple(sorted(source for _, _, source in packed))
                safe = outside if outside_is_safe else 0
                # Safe cells matter to a count of mines only where a number would otherwise reach them.
                reach = span(self._clues[source] for source in numbers) if outside_is_safe else self._safe
                return Step(Kind.TALLY, safe, outside ^ safe, numbers, self._safe & reach, self._mines)
        safe = self._left & self._proved_safe
        return Step(Kind.TOTAL, safe, self._left ^ safe, (), self._safe, self._mines)


def _packed(clues: tuple[Clue, ...]) -> tuple[Clue, ...]:
    """The clues that need the most between them without sharing a cell."""
    if not clues:
        return ()
    first, rest = clues[0], clues[1:]
    with_first = (first, *_packed(tuple(clue for clue in rest if not clue[0] & first[0])))
    return max(with_first, _packed(rest), key=lambda chosen: sum(need for _, need, _ in chosen))
