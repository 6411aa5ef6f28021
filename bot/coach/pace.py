"""Times one game of a person's: how long it takes, where they get stuck, and how much help that has earned. Pure."""

from enum import IntEnum, StrEnum
from math import inf
from typing import NamedTuple

from bot.board import FLAG, NUMBERS, UNSEEN, Position, marked

PATIENCE = 10.0  # seconds without progress, unless the user says otherwise
_LONGEST_LOOK = 2.0  # seconds between two sights of the board; after more, the person was elsewhere


class Stage(IntEnum):
    """How much of a hint is given away."""

    NOTHING = 0
    AREA = 1
    NUMBERS = 2
    ANSWER = 3


class Help(StrEnum):
    """The most that a game was given."""

    NONE = "none"
    CLUES = "clues"
    ANSWERS = "answers"


class Wait(NamedTuple):
    seconds: float
    position: Position


class Pace:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._waits: dict[tuple[int, int], Wait] = {}  # by the open cells and the flags
        self._progress = 0, 0
        self._idle = self._idle_at_stage = 0.0
        self._seen_at, self._started_at = -inf, -inf
        self._most = self.stage = Stage.NOTHING

    def note(self, seen: Position, time: float, asked: bool) -> None:
        """Take a plain sight of the board, and whether the key for help was pressed. A dig or a flag is progress."""
        progress = marked(seen, NUMBERS + UNSEEN), marked(seen, FLAG)
        watched, since = time - self._seen_at < _LONGEST_LOOK, time - self._seen_at
        if progress[0] and not self._progress[0] and watched and self._started_at == -inf:
            self._started_at = self._seen_at  # a cell shows a little after its click
        if progress != self._progress or not progress[0]:
            self._progress, self._idle, self._idle_at_stage, self.stage = progress, 0, 0, Stage.NOTHING
        elif watched:
            self._idle += since
        self._seen_at = time
        if progress[0] and (asked or self._idle - self._idle_at_stage >= self._patience):
            self.stage, self._idle_at_stage = Stage(min(self.stage + 1, Stage.ANSWER)), self._idle
        if self.stage:
            self._waits[progress] = Wait(self._idle, seen)

    def note_shown(self, stage: Stage) -> None:
        """The first dig is safe wherever it is, so advice on it is no help."""
        if self._progress[0]:
            self._most = max(self._most, stage)

    @property
    def help(self) -> Help:
        return {Stage.NOTHING: Help.NONE, Stage.ANSWER: Help.ANSWERS}.get(self._most, Help.CLUES)

    @property
    def waits(self) -> tuple[Position, ...]:
        """The positions in which the person was stuck, the longest wait first."""
        return tuple(wait.position for wait in sorted(self._waits.values(), key=lambda wait: -wait.seconds))

    def seconds_until(self, time: float) -> float | None:
        """From the first dig. None if that was not seen."""
        return None if self._started_at == -inf else time - self._started_at
