"""Works out a person's digs from the order in which the cells came open. Pure.

Turf uncovers the cells of one dig at different times, and a chord digs several at once. So the digs are worked out only
at the end, when the numbers are known, and where their order is in doubt the person gets the benefit of it.
"""

from collections.abc import Iterator
from math import inf, nextafter
from typing import NamedTuple

from bot.advice import Dig, Review, review
from bot.advice.flags import numbers_that_look_finished
from bot.board import COVERED, FLAG, NUMBERS, UNSEEN, Board, Cell, Position
from bot.solver import prove
from bot.tracker import is_same_game
from bot.wording import row_and_column

# Seconds.
_ONE_FLOOD = 0.6  # from the first cell of an opening that shows to its first blank
_ONE_LOSS = 0.8  # for this long after a mine is dug, turf may let the game look as if it goes on
_TOGETHER = 0.3  # digs that show this close to each other may have been made in either order


class _Opening(NamedTuple):
    time: float
    dug: frozenset[Cell]  # it was one of these: the blanks of an area all open it alike
    cells: frozenset[Cell]
    certain: bool = True  # if not, it may only be part of an area that opened just after


class DigHistory:
    """Of one game."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._marks = [COVERED] * board.size
        self._opened_at: dict[Cell, float] = {}
        self._read_at: dict[Cell, float] = {}
        self._flags: list[Cell] = []
        self._unwatched: set[Cell] = set()  # opened while the board was out of our sight

    @property
    def begun(self) -> bool:
        return bool(self._opened_at)

    def note(self, seen: Position, time: float, watched: bool) -> None:
        for cell, mark in enumerate(seen.marks):
            if mark in NUMBERS or (mark == UNSEEN and cell not in self._opened_at):
                self._marks[cell] = mark
                if not watched and cell not in self._opened_at:
                    self._unwatched.add(cell)
                self._opened_at.setdefault(cell, time)
                if mark != UNSEEN:
                    self._read_at.setdefault(cell, time)

    def note_flags_and_total(self, seen: Position) -> None:
        self.board = seen.board  # the tracker may have corrected a misread mine total
        self._flags = [cell for cell, mark in enumerate(seen.marks) if mark == FLAG]

    def goes_on_in(self, seen: Position) -> bool:
        """Whether a board that has come back into sight shows this same game."""
        return is_same_game(Position(self.board, "".join(self._marks)), seen)

    def review(self, fatal: Cell | None, ended_at: float = inf) -> Review:
        """Of the guesses that were survived, and of the fatal dig if there is one."""
        until = inf if fatal is None else self._chord_time(fatal, ended_at)
        guesses = [(dig, opening) for dig, opening in self._guesses() if opening.time < until]
        in_an_area = {dig.cell for dig, opening in guesses if len(opening.dug) > 1}
        name = row_and_column(self.board)
        digs = [dig for dig, _ in guesses]
        if fatal is not None:
            digs.append(Dig(self._before(until).with_marks({fatal: COVERED}), fatal))
        return review(
            digs,
            fatal is not None,
            lambda cell: f"a blank at or near {name(cell)}" if cell in in_an_area else name(cell),
        )

    def _before(self, time: float) -> Position:
        """With the latest flags."""
        marks = {cell: self._marks[cell] for cell, opened_at in self._opened_at.items() if opened_at < time}
        return Position(self.board, COVERED * self.board.size).with_marks(dict.fromkeys(self._flags, FLAG) | marks)

    def _chord_time(self, fatal: Cell, ended_at: float) -> float:
        """When the cells began to show that a fatal chord opened along with its mine. Never, if it cannot be one."""
        numbers = numbers_that_look_finished(self._before(inf), fatal)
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
        certain = (opening for opening in self._openings() if opening.certain)
        openings = sorted(certain, key=lambda opening: (opening.time, -len(opening.cells)))
        return any(opening.dug & self._unwatched for opening in openings[1:])

    def _guesses(self) -> Iterator[tuple[Dig, _Opening]]:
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

    def _blameless(self, openings: list[_Opening], safe: frozenset[Cell]) -> _Opening | None:
        """The first that was proved safe, or that cannot be judged."""
        for opening in openings:
            if opening.dug & safe or opening.dug & self._unwatched or self._beside_unread(opening):
                return opening
        return None

    def _beside_unread(self, opening: _Opening) -> bool:
        """A cell that never showed its number may be a blank, whose dig opened this one."""
        around = (other for cell in opening.dug for other in self.board.neighbours[cell])
        return any(self._marks[cell] == UNSEEN and self._opened_at[cell] < opening.time + _ONE_FLOOD for cell in around)

    def _openings(self) -> Iterator[_Opening]:
        times, flooded = self._opened_at, set[Cell]()
        for cell in times:
            if self._marks[cell] == "0" and cell not in flooded:
                blanks = self._area_of(cell)
                time = min(times[blank] for blank in blanks)
                edge = {other for blank in blanks for other in self.board.neighbours[blank] if other in times}
                cells = blanks | {other for other in edge if times[other] > time - _ONE_FLOOD}
                flooded |= cells
                yield _Opening(time, blanks, cells)
                for early in (each for each in cells - blanks if self._read_at.get(each, time) < time):
                    yield _Opening(times[early], frozenset([early]), frozenset([early]), certain=False)
        for cell in times.keys() - flooded:
            yield _Opening(times[cell], frozenset([cell]), frozenset([cell]))

    def _area_of(self, blank: Cell) -> frozenset[Cell]:
        area = [blank]
        for cell in area:
            area.extend(
                other for other in self.board.neighbours[cell] if self._marks[other] == "0" and other not in area
            )
        return frozenset(area)
