"""Works out a person's digs from the order in which the cells came open.

Turf uncovers the cells of one dig at different times, and a chord digs several at once. So the digs are worked out only
at the end, when the numbers are known, and where their order is in doubt the person gets the benefit of it.
"""

from collections.abc import Iterator
from math import inf, nextafter
from typing import NamedTuple

from bot.advice import Dig, Review, review
from bot.advice.flags import numbers_that_look_finished
from bot.board import COVERED, FLAG, NUMBERS, UNSEEN, Board, Cell, Cells, Position, each, marked
from bot.solver import prove
from bot.tracker import is_same_game

# Seconds.
_ONE_FLOOD = 0.6  # from the first cell of an opening that shows to its first blank
_ONE_LOSS = 0.8  # for this long after a mine is dug, turf may let the game look as if it goes on
_BLIP = 0.6  # a flag that is back within this time was only under flying turf
_TOGETHER = 0.3  # digs that show this close to each other may have been made in either order


class Opening(NamedTuple):
    """The cells that one dig opened."""

    time: float
    dug: frozenset[Cell]  # it was one of these: the blanks of an area all open it alike
    cells: frozenset[Cell]
    certain: bool = True  # if not, it may only be part of an area that opened just after


class DigHistory:
    """When each cell of one game came open, and when its flags changed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._marks = [COVERED] * board.size
        self._opened_at: dict[Cell, float] = {}
        self._read_at: dict[Cell, float] = {}
        self._flags: Cells = 0
        self.flag_changes: list[tuple[float, Cell]] = []  # each put a flag on, or took it off
        self._unwatched: set[Cell] = set()  # opened while the board was out of our sight

    @property
    def begun(self) -> bool:
        return bool(self._opened_at)

    @property
    def began_at(self) -> float:
        return min(self._opened_at.values())

    def note(self, seen: Position, time: float, watched: bool) -> None:
        self.board = seen.board  # the tracker may have corrected a misread mine total
        for cell, mark in enumerate(seen.marks):
            if mark in NUMBERS or (mark == UNSEEN and cell not in self._opened_at):
                self._marks[cell] = mark
                if not watched and cell not in self._opened_at:
                    self._unwatched.add(cell)
                self._opened_at.setdefault(cell, time)
                if mark != UNSEEN:
                    self._read_at.setdefault(cell, time)

    def note_flags(self, seen: Position, time: float) -> None:
        before, self._flags = self._flags, marked(seen, FLAG)
        for cell in each(before ^ self._flags):
            changes = [change for change in self.flag_changes if change[1] == cell]
            if changes and len(changes) % 2 == 0 and time - changes[-1][0] < _BLIP:
                self.flag_changes.remove(changes[-1])
            elif cell not in self._opened_at:
                self.flag_changes.append((time, cell))

    def opened_at(self, cell: Cell) -> float:
        """When the cell came open, or infinity if it is still covered."""
        return self._opened_at.get(cell, inf)

    def before(self, time: float) -> Position:
        """The board as it stood, with every number that has been read since."""
        flags = 0
        for changed_at, cell in self.flag_changes:
            flags ^= (changed_at < time) << cell
        marks = {cell: self._marks[cell] for cell, opened_at in self._opened_at.items() if opened_at < time}
        return Position(self.board, COVERED * self.board.size).with_marks(dict.fromkeys(each(flags), FLAG) | marks)

    def digs(self) -> list[Opening]:
        """The digs in order of time. Of two that showed together, the one that opened more comes first."""
        certain = (opening for opening in self._openings() if opening.certain)
        return sorted(certain, key=lambda opening: (opening.time, -len(opening.cells)))

    def goes_on_in(self, seen: Position) -> bool:
        """Whether a board that has come back into sight shows this same game."""
        return is_same_game(Position(self.board, "".join(self._marks)), seen)

    def review(self, fatal: Cell | None, ended_at: float = inf) -> Review:
        """Review the guesses that were survived, and the fatal dig if there is one."""
        until = inf if fatal is None else self._chord_time(fatal, ended_at)
        digs = [dig for dig, opening in self._guesses() if opening.time < until]
        if fatal is not None:
            # The flag that a fatal chord rests on may have been planted just before it.
            flags = dict.fromkeys(each(self._flags), FLAG)
            digs.append(Dig(self.before(until).with_marks(flags | {fatal: COVERED}), fatal))
        return review(digs, lost=fatal is not None)

    def _chord_time(self, fatal: Cell, ended_at: float) -> float:
        """If the fatal dig may have been a chord, when the first of its other cells showed. Otherwise infinity."""
        numbers = numbers_that_look_finished(self.before(inf), fatal)
        if not numbers:
            return inf
        times = self._opened_at
        number = min(numbers, key=times.__getitem__)  # a later one may have been opened by the chord itself
        earliest = max(ended_at - _ONE_LOSS, nextafter(times[number], inf))
        beside = (times[cell] for cell in self.board.neighbours[number] if times.get(cell, -inf) >= earliest)
        return max(min(beside, default=ended_at) - _TOGETHER, nextafter(times[number], inf))

    @property
    def has_gaps(self) -> bool:
        """Whether a dig was made out of sight, other than the game's first."""
        return any(opening.dug & self._unwatched for opening in self.digs()[1:])

    def _guesses(self) -> Iterator[tuple[Dig, Opening]]:
        """The digs that had no proof, the game's first among them."""
        known = Position(self.board, COVERED * self.board.size)
        safe: frozenset[Cell] = frozenset()
        waiting = sorted(self._openings(), key=lambda opening: opening.time)
        while waiting:
            first = next((opening for opening in waiting if opening.certain), waiting[0])
            early = [opening for opening in waiting if opening.time <= first.time + _TOGETHER]
            if not self._blameless(early, safe):
                safe = prove(known, thorough=True).safe
            if not (opening := self._blameless(early, safe)):
                opening = max(early, key=lambda opening: (opening.certain, len(opening.cells)))
                yield Dig(known, min(opening.dug, key=self._opened_at.__getitem__)), opening
            waiting = [other for other in waiting if not other.cells <= opening.cells]
            known = known.with_marks({cell: self._marks[cell] for cell in opening.cells})

    def _blameless(self, openings: list[Opening], safe: frozenset[Cell]) -> Opening | None:
        """The first of these openings that was proved safe, or that cannot be judged."""
        for opening in openings:
            if opening.dug & safe or opening.dug & self._unwatched or self.is_unclear(opening):
                return opening
        return None

    def is_unclear(self, opening: Opening) -> bool:
        """Whether it may be no dig at all: a cell that never showed its number may be a blank that opened it."""
        around = (other for cell in opening.dug for other in self.board.neighbours[cell])
        return any(self._marks[cell] == UNSEEN and self._opened_at[cell] < opening.time + _ONE_FLOOD for cell in around)

    def _openings(self) -> Iterator[Opening]:
        times, flooded = self._opened_at, set[Cell]()
        for cell in times:
            if self._marks[cell] == "0" and cell not in flooded:
                blanks = self._area_of(cell)
                time = min(times[blank] for blank in blanks)
                edge = {other for blank in blanks for other in self.board.neighbours[blank] if other in times}
                cells = blanks | {other for other in edge if times[other] > time - _ONE_FLOOD}
                flooded |= cells
                yield Opening(time, blanks, cells)
                for early in (other for other in cells - blanks if self._read_at.get(other, time) < time):
                    yield Opening(times[early], frozenset([early]), frozenset([early]), certain=False)
        for cell in times.keys() - flooded:
            yield Opening(times[cell], frozenset([cell]), frozenset([cell]))

    def _area_of(self, blank: Cell) -> frozenset[Cell]:
        area = [blank]
        for cell in area:
            area.extend(
                other for other in self.board.neighbours[cell] if self._marks[other] == "0" and other not in area
            )
        return frozenset(area)
