"""The plain data that goes into and comes out of a decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.board import Cell, Cells, Position, State
from bot.player.stops import Stop


class Act(StrEnum):
    """The clicks' values are the `why` of recordings."""

    FIRST = "first"
    PROVED = "proved"
    GUESS = "guess"
    FLAG = "flag"
    UNFLAG = "unflag"
    PROBE = "probe"  # a right click where even a dig would be safe, to see whether it flags
    CHORD = "chord"
    PARK = "park"  # put the pointer where, if captures show it, it hides nothing
    GLIDE = "glide"
    CLOSE_MENU = "close menu"  # that a right click may have opened, if it hit whatever hid the board
    TAP_CTRL = "tap ctrl"  # which the page takes to be down, since it never heard it come up

    @property
    def digs(self) -> bool:
        return self in (Act.FIRST, Act.PROVED, Act.GUESS)

    @property
    def clicks(self) -> bool:
        return self not in (Act.PARK, Act.GLIDE, Act.CLOSE_MENU, Act.TAP_CTRL)


class Action(NamedTuple):
    act: Act
    cell: Cell
    opens: Cells = 0  # of a chord: the covered cells that it is sure to open
    risk: float = 0  # of a guess
    within: float = 0  # of a glide: the seconds until the pointer is to be there


class Phase(Enum):
    """The states of a game, in the order in which `decide` tries them."""

    OVER = auto()  # won, lost or stopped
    BLIND = auto()  # the board has only just gone out of plain sight
    SEARCHING = auto()  # it has been out of sight for a while
    YIELDING = auto()  # to the person's hands, or to clicks that must land before their effect can be judged
    RESTING = auto()  # for --delay or --pace
    DEALING = auto()  # the first dig is sent, and the page is laying the mines
    STALLED = auto()  # the page has drawn nothing since the last click, and its answer is not yet overdue
    PLAYING = auto()


class Decision(NamedTuple):
    phase: Phase
    actions: tuple[Action, ...] = ()
    ending: State | Stop | None = None


@dataclass(frozen=True)
class Style:
    """How the user wants it played."""

    delay: float = 0
    pace: float = 0  # digs a second; 0 is as fast as it can
    flags: bool = False
    guessing: bool = True
    chords: bool = True
    strategy: Callable[[Position], Sequence[Cell]] | None = None  # chooses the digs, in place of our solver

    @property
    def hurried(self) -> bool:
        return not (self.delay or self.pace)

    @property
    def chording(self) -> bool:
        return self.chords and self.hurried and not self.strategy
