"""Decides how much help a person gets in one game, by waiting or by asking for it, and where."""

from enum import IntEnum
from math import inf

from bot.board import COVERED, FLAG, NUMBERS, UNSEEN, Cell, Position, each, marked
from bot.coach.course import Help
from bot.coach.options import Options, Show

LONGEST_LOOK = 2.0  # seconds between two sights of the board; after more, the person was elsewhere


class Stage(IntEnum):
    """How much of a hint is given away."""

    NOTHING = 0
    MUST_GUESS = 1  # only whether any cell is safe
    AREA = 2
    NUMBERS = 3
    ANSWER = 4


class Pace:
    def __init__(self, options: Options) -> None:
        self._first_stage = Stage.NOTHING if options.show in (Show.STUCK, Show.NOTHING) else Stage.ANSWER
        self._patience = options.patience if options.show is Show.STUCK else inf
        self.stage = self._first_stage
        self.question: Cell | None = None  # the cell that the person has just asked about
        self.near: tuple[Cell, ...] = ()  # where they are working: the pointer's cell, and then their last move
        self._opened = self._flags = 0
        self._asked_about: Cell | None = None
        self._idle, self._seen_at = 0.0, -inf
        self._most = Stage.NOTHING

    def note(self, seen: Position, time: float, pointer: Cell | None, asked: bool) -> None:
        """Take a plain sight of the board, and whether the key for help was pressed. A dig or a flag is progress."""
        opened, flags = marked(seen, NUMBERS + UNSEEN), marked(seen, FLAG)
        changed, since = opened ^ self._opened | flags ^ self._flags, time - self._seen_at
        self._opened, self._flags, self._seen_at = opened, flags, time
        if not opened:  # the first dig is safe wherever it is, so advice on it is no help
            return
        if changed:
            self.stage, self.question, self._asked_about, self._idle = self._first_stage, None, None, 0
            last = list(each(changed))
            self.near = (pointer if pointer is not None and pointer in last else last[len(last) // 2],)
        elif since < LONGEST_LOOK and (self.question is None or self.question != pointer):
            self._idle += since
        if asked and pointer is not None and pointer != self._asked_about and _is_covered(seen, pointer):
            self.question, self._asked_about, self._idle = pointer, pointer, 0
        elif asked or self._idle >= self._patience:
            # Once the area has been shown, the stages that follow must be about the same move.
            may_turn = self.stage < Stage.AREA or (asked and self.stage is Stage.ANSWER)
            if may_turn and pointer is not None and _is_at_the_edge(seen, pointer):
                self.near = pointer, self.near[-1]
            self.stage, self.question, self._idle = Stage(min(self.stage + 1, Stage.ANSWER)), None, 0
        self._most = max(self._most, self.stage if self.question is None else Stage.ANSWER)

    @property
    def help(self) -> Help:
        return {Stage.NOTHING: Help.NONE, Stage.ANSWER: Help.ANSWERS}.get(self._most, Help.CLUES)


def _is_covered(seen: Position, cell: Cell) -> bool:
    return seen.marks[cell] in (COVERED, FLAG)


def _is_at_the_edge(seen: Position, cell: Cell) -> bool:
    """Whether open and covered cells meet here. Anywhere else, the pointer is only parked."""
    return any(_is_covered(seen, other) != _is_covered(seen, cell) for other in seen.board.neighbours[cell])
