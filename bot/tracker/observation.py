"""What the tracker tells of each frame."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.board import FLAG, Cell, Cells, Position, State, each
from bot.google.timing import TIMING
from bot.tracker.flags import Flags
from bot.tracker.knowledge import Knowledge


class Visibility(Enum):
    PLAIN = auto()  # the game, in its place, with nothing over it
    UNSURE = auto()  # perhaps only turf and the shake: the next frames will tell
    OCCLUDED = auto()  # or moved
    DIMMED = auto()  # or veiled, or tinted: a cover that lets the board show through
    ENDING = auto()  # it looks over, but too few frames have said so
    REPLACED = auto()  # another game is in its place, for good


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
    moves: int  # how often the board has been found in a new place
    surprises: tuple[str, ...]  # each time that the frames contradicted what was known, and all was forgotten

    @property
    def settled(self) -> bool:
        """Whether no turf can be hiding a cell that someone has dug unannounced."""
        return self.time - self.changed_at > TIMING.quickest_answer or self.time - self.news_at > TIMING.turf_shift

    def shown(self) -> Position:
        """What the screen has shown, flags included."""
        return self.known.seen().with_marks(dict.fromkeys(each(self.flags.standing), FLAG))
