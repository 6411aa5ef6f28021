"""One game that the coach follows: whose it is, how long it took, and what it came to.

A video, a picture or a bot's game looks just like the person's own. So a game is theirs only if their pointer was on
its cells as those opened, and none of our bots had the mouse meanwhile.
"""

from collections.abc import Collection, Iterator
from math import inf

from bot.advice import Review
from bot.board import COVERED, MINE, NUMBERS, UNSEEN, Cell, Position, State, each, marked
from bot.coach.course import Ending
from bot.coach.dig_history import DigHistory
from bot.coach.options import Options
from bot.coach.pace import LONGEST_LOOK, Pace
from bot.coach.pointer import Trail
from bot.coach.recap import Recap
from bot.google.timing import TIMING
from bot.solver import Contradiction
from bot.tracker import Observation

# Seconds out of sight.
_BLINK = 0.5  # after this long, the order of the digs is lost
_LONGEST_MISS = 1.0  # an end that showed only after this long was not seen


class FollowedGame:
    def __init__(self, seen: Position, trail: Trail, options: Options) -> None:
        self.history, self.pace, self._trail = DigHistory(seen.board), Pace(options), trail
        self.bot_played = False
        self.was_touched = False  # a cell has opened under the pointer
        self._began_at: float | None = None  # the last sight of the untouched board, if the first dig was seen
        self._sighted_at = self._watched_from = self._first_sight = -inf
        self._ending_from = inf  # the first look at an ending, since the last plain sight
        self._sight_before: dict[float, float] = {}  # for each time that a change showed, the sight before it
        self._absences: list[tuple[float, float]] = []
        self._seen: Position | None = None

    def see(self, observation: Observation) -> None:
        """Take a plain sight of the board."""
        seen, time = observation.shown(), observation.time
        if observation.began_at is not None and not self.history.begun:
            self._began_at = self._sighted_at
        if self._first_sight == -inf:
            self._first_sight = time
        elif time - self._sighted_at > LONGEST_LOOK:
            self._absences.append((self._sighted_at, time))
        if time - self._sighted_at > _BLINK:
            self._watched_from = time + TIMING.turf_shift if marked(seen, NUMBERS + UNSEEN) else -inf
        if seen != self._seen:
            self._seen = seen
            self._note(seen, time, watched=time > self._watched_from)
            self.history.note_flags(seen, time)
            self.was_touched |= any(self.history.opened_at(cell) == time for cell in self._trail.around(time, time))
        self._sighted_at, self._ending_from = time, inf

    def see_ending(self, time: float) -> None:
        """Take a frame in which the game looks over."""
        self._ending_from = min(self._ending_from, time)

    def is_back_in(self, seen: Position) -> bool:
        """Whether this game has come back. Only its numbers count, since a new game may well open the same cells."""
        return self.history.goes_on_in(Position(seen.board, seen.marks.replace(UNSEEN, COVERED)))

    def was_played_by_hand(self, observation: Observation | None = None) -> bool:
        """Whether the pointer made most of the digs. Give the `observation` of a loss, and the fatal dig counts too."""
        answers = list(self._digs_under_the_pointer())
        if observation and observation.result is State.LOST:
            fatal = _mines(observation) or list(each(observation.known.mines | observation.known.undecided))
            answers.append(self._pointer_dug(fatal, self._sighted_at, observation.time))
        return 2 * sum(answers) > len(answers)

    def finish(self, observation: Observation) -> None:
        """Take the observation that has its result, and what that adds, such as the last cells of a win."""
        self.see_ending(observation.time)
        known = observation.known
        if self.history.goes_on_in(known.seen()):
            last = known.completed() if observation.result is State.WON else observation.in_full()
            self._note(last, self._sighted_at, watched=self._saw_end)

    def ending(self, observation: Observation) -> Ending:
        """The game's result, review and course. Call `finish` first."""
        history, result, ended_at = self.history, observation.result, self._sighted_at
        assert result
        try:
            review, has_gaps = history.review(observation.fatal, ended_at), history.has_gaps
        except Contradiction:  # a cell was misread, so no dig can be judged, but the game is still kept
            review, has_gaps = Review(), True
        recap = self._recap()
        return Ending(
            history.board,
            result,
            review,
            history.before(inf).with_marks(dict.fromkeys(_mines(observation), MINE)),
            self._seconds() if self._saw_end else None,
            self.pace.help,
            recap.steps(),
            tuple(recap.moments(review, ended_at if result is State.LOST else None, self._away)),
            has_gaps,
        )

    def unfinished(self) -> Ending:
        final, steps = self.history.before(inf), self._recap().steps()
        return Ending(final.board, State.PLAYING, Review(), final, self._seconds(), self.pace.help, steps)

    def _note(self, seen: Position, time: float, watched: bool) -> None:
        self._sight_before.setdefault(time, self._sighted_at)
        self.history.note(seen, time, watched)

    def _recap(self) -> Recap:
        return Recap(self.history, self._trail, self._first_sight if self._began_at is None else self._began_at)

    @property
    def _saw_end(self) -> bool:
        return self._ending_from - self._sighted_at < _LONGEST_MISS

    def _seconds(self) -> float | None:
        return None if self._began_at is None else self._sighted_at - self._began_at

    def _digs_under_the_pointer(self) -> Iterator[bool]:
        """For each dig since the coach first saw the game, whether the pointer was on its cell."""
        history = self.history
        joined_at = self._first_sight + TIMING.turf_shift if history.began_at == self._first_sight else -inf
        for dig in history.digs():
            shown_at = min(map(history.opened_at, dig.cells))
            if shown_at > joined_at:
                under = self._pointer_dug(dig.dug, self._sight_before[shown_at], dig.time)
                # The cell may belong to an area whose blanks were still under turf when the game was last seen.
                is_cut_short = shown_at > self._sighted_at - TIMING.turf_shift
                if under or not (is_cut_short or history.is_unclear(dig)):
                    yield under

    def _pointer_dug(self, cells: Collection[Cell], start: float, end: float) -> bool:
        """Whether the pointer was on one of these cells, or on an open number beside one, as it is for a chord."""
        history, visited = self.history, self._trail.around(start, end)
        chords = (history.board.neighbours[cell] for cell in visited if history.opened_at(cell) <= start)
        return not visited.union(*chords).isdisjoint(cells)

    def _away(self, start: float, end: float) -> float:
        return sum(max(min(back, end) - max(left, start), 0) for left, back in self._absences)


def _mines(observation: Observation) -> list[Cell]:
    """All the mines of a won game, or the fatal one of a lost game."""
    if observation.result is State.WON:
        return list(each(marked(observation.known.completed(), MINE)))
    return [] if observation.fatal is None else [observation.fatal]
