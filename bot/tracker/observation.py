"""What the tracker tells of each frame."""

from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from bot.board import FLAG, Cell, Cells, Position, State, each, grown, has
from bot.google.timing import TIMING
from bot.tracker.flags import Flags
from bot.tracker.knowledge import Knowledge

_AFTERMATH = 2.0  # seconds within which the clicks that a move sent astray have shown what they did


class Visibility(Enum):
    PLAIN = auto()  # the game, in its place, with nothing over it
    UNSURE = auto()  # perhaps only turf and the shake: the next frames will tell
    OCCLUDED = auto()  # or moved
    DIMMED = auto()  # or veiled, or tinted: a cover that lets the board show through
    ENDING = auto()  # it looks over, but too few frames have said so
    REPLACED = auto()  # another game is in its place, after a restart or in another tab. This one may come back.


@dataclass(frozen=True)
class Observation:
    time: float
    visibility: Visibility
    known: Knowledge
    flags: Flags
    grassy: Cells  # in this frame: covered, or wholly under turf
    blurred: Cells  # in this frame: touched by something that is no part of the cell, such as the pointer
    under_turf: Cells  # in this frame: showing nothing but ground
    result: State | None
    fatal: Cell | None  # after a loss, the mine that was dug, if the frames told
    sighted_at: float  # the latest plain sight
    plain_since: float  # the start of the latest run of plain sights, or the latest time that all was forgotten
    changed_at: float  # the latest frame that differed from the one before
    news_at: float  # the latest frame that showed a cell open or gave a number
    opened_at: float = -inf  # the latest frame that showed a cell open
    began_at: float | None = None  # when the first dig showed, if it was seen to happen on the untouched board
    moved_at: float = -inf  # when the board was last found in a new place
    surprises: tuple[str, ...] = ()  # each time that the frames contradicted what was known, and all was forgotten

    @property
    def has_just_moved(self) -> bool:
        """As of the latest plain sight."""
        return self.sighted_at - self.moved_at < _AFTERMATH

    def has_all_shown(self, dug_at: float) -> bool:
        """Whether turf can no longer be hiding a cell, or a number that matters, from digs up to that time.

        Turf may hide the whole of an open cell for a moment, and its number for longer.
        """
        known = self.known
        flooded = grown(known.blanks & known.opened, known.board) & ~known.opened & ~self.flags.standing
        longest = TIMING.turf_life if known.awaited & known.opened | flooded else TIMING.turf_shift
        watched = self.visibility is Visibility.PLAIN and self.time - self.plain_since > TIMING.turf_shift
        return watched and self.time - dug_at > longest

    @property
    def settled(self) -> bool:
        """The same, for whoever does not know when the digs were made: any cell that opens may have company."""
        return self.has_all_shown(dug_at=self.opened_at)

    def in_full(self) -> Position:
        """What the screen has shown, with the numbers of the open cells that were never worth reading."""
        implied = self.known.implied_numbers()
        return self.shown().with_marks({cell: implied[cell] for cell in implied if has(self.known.opened, cell)})

    def shown(self) -> Position:
        """What the screen has shown, flags included."""
        return self.known.seen().with_marks(dict.fromkeys(each(self.flags.standing), FLAG))
