"""What the coach makes of each observation of a person's games. Pure."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.advice import Review
from bot.board import Board, Position, State
from bot.coach.dig_history import DigHistory
from bot.coach.lesson import Lesson
from bot.coach.pace import Help, Pace
from bot.google.timing import TIMING
from bot.solver import Contradiction
from bot.tracker import Observation

_BLINK = 0.5  # seconds out of sight after which the order of the digs is lost


class Ending(NamedTuple):
    board: Board
    result: State
    review: Review
    lines: tuple[str, ...]
    final: Position  # as much as is known of the board at the end
    seconds: float | None  # None if the first dig was not seen
    help: Help
    waits: tuple[Position, ...]


class Adviser:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.pace = Pace(patience)
        self._history: DigHistory | None = None
        self._reviewed = False
        self._sighted_at = self._watched_from = -inf
        self._lesson: Lesson | None = None
        self._basis: tuple[Position, bool] | None = None

    def lesson(self, observation: Observation, newly_found: bool) -> Lesson | None:
        """For a plain sight. It is the very same lesson while nothing changes, and None for a game that is over."""
        seen, time = observation.shown(), observation.time
        if self._history is None or (newly_found and not self._history.goes_on_in(seen)):
            self._history, self._reviewed, self._lesson, self._basis = DigHistory(seen.board), False, None, None
            self.pace = Pace(self._patience)
        if self._reviewed:
            return None
        if time - self._sighted_at > _BLINK or newly_found:
            self._watched_from = time + TIMING.turf_shift if observation.known.opened else -inf
        self._sighted_at = time
        basis = seen, observation.settled or not observation.known.opened
        if basis != self._basis:
            self._history.note(seen, time, watched=time > self._watched_from)
            self._history.note_flags_and_total(seen)
            near = self._lesson.hint.cell if self._lesson and self._lesson.hint else None
            self._basis, self._lesson = basis, None
            with suppress(Contradiction):  # a misreading: no advice is better than any that rests on it
                self._lesson = Lesson.of(*basis, near)
        return self._lesson

    def ending(self, observation: Observation) -> Ending | None:
        """Once for each game that was seen in play."""
        history, result = self._history, observation.result
        if not (history and history.begun and result) or self._reviewed:
            return None
        self._reviewed = True
        known = observation.known
        if history.goes_on_in(known.seen()):
            history.note(known.completed() if result is State.WON else known.seen(), observation.time, watched=True)
        review, pace = history.review(observation.fatal, observation.sighted_at), self.pace
        lines = tuple(_words(result, review, history.has_gaps))
        final = known.completed() if result is State.WON else known.seen()
        seconds = pace.seconds_until(observation.sighted_at)
        return Ending(history.board, result, review, lines, final, seconds, pace.help, pace.waits)


def _words(result: State, review: Review, has_gaps: bool) -> Iterator[str]:
    if result is State.WON:
        yield "You won."
    else:
        yield f"You lost. {review.headline or 'The fatal dig was not seen, so it cannot be judged.'}"
    yield from (f"  {reason}" for reason in review.reasons)
    if review.lucky or (result is State.WON and not has_gaps):
        yield from review.notes
    if has_gaps:
        yield "Some digs were made while the coach could not see the board, so those are not judged."
