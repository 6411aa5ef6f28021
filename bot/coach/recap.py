"""Looks back over a finished game: its steps, its hesitations, and its guesses and wrong flags."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from bot.advice import Proof, Review, hint
from bot.board import COVERED, NUMBERS, UNSEEN, Cell, Position
from bot.coach.course import Moment, Slip, Step
from bot.coach.dig_history import DigHistory
from bot.coach.pointer import Trail
from bot.solver import Contradiction, Level, prove

# Seconds.
_ONE_MOVE = 0.12  # cells that show within this time of each other are one step, as those of a chord are
_SHORTEST_PAUSE = 2.0
_TYPICAL_GAP = 1.0  # between two moves; it stands in for the player's own pace in a very short game

_SLOWER = 2.5  # a pause lasts this many times as long as the player's median gap between moves
_MOST_PAUSES = 5
_MOST_SLIPS = 3  # of each other kind


class _Move(NamedTuple):
    time: float
    opened: list[Cell]
    flags: list[Cell]  # the cells whose flags it put on or took off


class Recap:
    """Works out a game's course from its history, with times counted from `start`."""

    def __init__(self, history: DigHistory, trail: Trail, start: float) -> None:
        self._history, self._trail, self._start = history, trail, start
        self._moves = list(_moves(history))

    def steps(self) -> tuple[Step, ...]:
        final, steps, three_bv = self._history.before(inf), [], 0
        dug = {min(dig.dug, key=self._history.opened_at) for dig in self._history.digs()}
        for time, opened, flags in self._moves:
            three_bv += sum(cell in dug and _needs_a_click(final, cell) for cell in opened)
            steps.append(Step(self._at(time), three_bv, tuple(opened), tuple(flags)))
        return tuple(steps)

    def moments(self, review: Review, lost_at: float | None, away: Callable[[float, float], float]) -> Iterator[Moment]:
        """The loss, guesses, wrong flags and pauses. `away` says how long the board was hidden between two times."""
        if lost_at is not None:
            before = review.before or self._history.before(inf)
            yield _moment(Slip.LOST, before, review.missed)._replace(dug=review.fatal, at=self._at(lost_at))
        for slip, needless in ((Slip.GUESSED, True), (Slip.FORCED, False)):
            for cell in [guess.cell for guess in review.lucky if guess.needless is needless][:_MOST_SLIPS]:
                time = next(time for time, opened, _ in self._moves if cell in opened)
                before = self._history.before(time)
                proof = _easiest(before, [cell]) if needless else None
                yield _moment(slip, before, proof)._replace(dug=cell, at=self._at(time))
        yield from islice(self._wrong_flags(), _MOST_SLIPS)
        yield from self._pauses(lost_at, away)

    def _at(self, time: float) -> float:
        return round(max(time - self._start, 0), 2)

    def _wrong_flags(self) -> Iterator[Moment]:
        final = self._history.before(inf)
        safe = {cell for cell, mark in enumerate(final.marks) if mark in NUMBERS + UNSEEN}
        with suppress(Contradiction):
            safe |= prove(final, thorough=True).safe
        for time, cell in self._history.flag_changes:
            if cell in safe:
                safe.remove(cell)
                before = self._history.before(time).with_marks({cell: COVERED})
                yield Moment(Slip.WRONG_FLAG, before, cell, at=self._at(time))

    def _pauses(self, lost_at: float | None, away: Callable[[float, float], float]) -> Iterator[Moment]:
        """The player's hesitations, the longest first. Time in another window does not count."""
        times = [time for time, _, _ in self._moves] + ([] if lost_at is None else [lost_at])
        gaps = [(end - begin - away(begin, end), begin, end) for begin, end in pairwise(times) if begin >= self._start]
        usual = median_low([_TYPICAL_GAP, *(seconds for seconds, _, _ in gaps)])
        for seconds, begin, end in sorted(gaps, reverse=True)[:_MOST_PAUSES]:
            if seconds >= max(_SHORTEST_PAUSE, _SLOWER * usual):
                position = self._history.before(end)
                near = [self._clicked(move) for move in self._moves if move.time in (begin, end)]
                moment = _moment(Slip.WAITED, position, _easiest(position, near))
                yield moment._replace(at=self._at(begin), seconds=round(seconds, 1))

    def _clicked(self, move: _Move) -> Cell:
        """The cell that the move was made on, as nearly as the pointer tells."""
        cells = move.opened + move.flags
        return min(self._trail.around(move.time, move.time).intersection(cells), default=cells[0])


def _moves(history: DigHistory) -> Iterator[_Move]:
    opened: defaultdict[float, list[Cell]] = defaultdict(list)
    flags: defaultdict[float, list[Cell]] = defaultdict(list)
    taken: set[Cell] = set()
    for dig in history.digs():
        cells = sorted(dig.cells - taken)
        taken.update(cells)
        opened[min(map(history.opened_at, cells))] += cells
    for time, cell in history.flag_changes:
        flags[time].append(cell)
    times = sorted(opened.keys() | flags.keys())
    while times:
        together = [time for time in times if time - times[0] <= _ONE_MOVE]
        yield _Move(
            times[0],
            [cell for time in together for cell in opened[time]],
            [cell for time in together for cell in flags[time]],
        )
        times = times[len(together) :]


def _needs_a_click(final: Position, dug: Cell) -> bool:
    """3BV counts one click for each area of blanks, and one for each number that no such area opens."""
    around = (final.marks[cell] for cell in (dug, *final.board.neighbours[dug]))
    return final.marks[dug] == "0" or {"0", UNSEEN}.isdisjoint(around)


def _easiest(position: Position, near: list[Cell]) -> Proof | None:
    with suppress(Contradiction):
        advice = hint(position, level=Level.COUNTING, near=near)
        return advice.proof if advice else None
    return None


def _moment(slip: Slip, position: Position, proof: Proof | None) -> Moment:
    if not proof:
        return Moment(slip, position)
    return Moment(slip, position, pattern=proof.pattern, cell=proof.cell, numbers=proof.numbers)
