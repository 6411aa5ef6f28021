"""The plain data that goes into and comes out of a decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from math import inf
from typing import NamedTuple

from bot.board import Cell, Cells, State
from bot.google.timing import TIMING
from bot.player.stops import Stop


class Act(StrEnum):
    """The clicks' values are the `why` of recordings."""

    FIRST = "first"
    PROVED = "proved"
    GUESS = "guess"
    FLAG = "flag"
    UNFLAG = "unflag"
    PROBE = "probe"  # a right click on a safe cell, to see whether it flags
    CHORD = "chord"
    PARK = "park"  # put the pointer where, if captures show it, it hides nothing
    GLIDE = "glide"
    CLOSE_MENU = "close menu"  # that a right click may have opened, if it hit whatever hid the board

    @property
    def digs(self) -> bool:
        return self in (Act.FIRST, Act.PROVED, Act.GUESS)

    @property
    def clicks(self) -> bool:
        return self not in (Act.PARK, Act.GLIDE, Act.CLOSE_MENU)


class Action(NamedTuple):
    act: Act
    cell: Cell
    opens: Cells = 0  # of a chord: the covered cells that it is sure to open
    risk: float = 0  # of a guess
    within: float = 0  # of a glide: the seconds until the pointer is to be there


class BlindChord(NamedTuple):
    flags: int  # that stood round it
    was_open: bool  # for certain, when the chord came


class Phase(Enum):
    ENDED = auto()
    BLIND = auto()  # the board is not in plain sight
    SEARCHING = auto()  # nor has it been for a while
    YIELDING = auto()  # to a hand on the mouse, or to clicks that must land before their effect can be judged
    RESTING = auto()  # for --delay or --pace
    OPENING = auto()
    DEALING = auto()
    DIGGING = auto()
    WAITING = auto()  # for turf to move
    GUESSING = auto()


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

    @property
    def hurried(self) -> bool:
        return not (self.delay or self.pace)


@dataclass(frozen=True)
class UnderWay:
    """The defaults are for a game in which nothing has been sent."""

    opening: Cells = 0  # our clicks are to open these, and may yet
    recent: int = 0  # clicks that the page may not have had yet
    backlog: int = 0  # clicks since the latest that was answered
    retry: Action | None = None  # a dig to send again, since the page has answered nothing for long
    room: int = 1  # for more digs
    last_dig: Cell | None = None
    last_click_at: float = -inf
    right_click_at: float = -inf  # the latest that may have left a menu open
    unanswered_since: float = inf  # the oldest dig that is still to open
    calm_since: float = -inf  # until then the user's hand, or clicks gone astray, may have changed the board
    pointer_stuck: bool = False
    parked: bool = True

    digs_work: bool = False  # the screen has shown which button digs
    buttons_changed: bool = False
    flags_work: bool = False
    may_probe: bool = False
    flagged: Cells = 0  # by us, on proved mines
    probed: Cells = 0  # safe cells that we have right-clicked, where a flag may have stayed

    may_chord: bool = False  # no flag but ours can be on the board, and no chord has failed
    chords_work: bool = False
    chorded: Mapping[Cell, BlindChord] = field(default_factory=dict)  # those whose fate is not yet known
    click_cost: float = TIMING.click  # seconds of the page's time
