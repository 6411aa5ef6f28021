"""What really happened at a desk. Tests read this; the player never does."""

from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

from bot.board import Cell
from bot.devices import Button, Point, Rect
from bot.games.practice.round import FinishedRound
from tests.practice.faults import Fault


class Fate(Enum):
    UNDER_WAY = auto()
    WITHHELD = auto()  # the mouse pressed no button, and said so
    DROPPED = auto()
    SWALLOWED = auto()  # by the window manager, for which it is a drag when Alt or Super is down
    ON_CONTEXT_MENU = auto()  # an open menu takes a click wherever it is, and closes
    ONLY_FOCUSED = auto()
    ON_COVER = auto()
    OFF_BOARD = auto()
    ON_MENU = auto()
    ON_BOARD = auto()


@dataclass(eq=False)
class Press:
    sent: float
    point: Point
    button: Button  # as asked for
    keys: frozenset[str] = frozenset()  # the modifier keys that were down at the press
    fate: Fate = Fate.UNDER_WAY
    landed: float | None = None
    shown: float | None = None  # the frame in which the game acted on it
    cell: Cell | None = None  # under the point where it landed, even beneath a cover
    acted_as: Button | None = None  # the button that the page heard
    game: int | None = None  # how often the page had started a new game before it acted on this click
    opened: int = 0  # how many safe cells
    dug_mine: bool = False  # by a dig or a chord, as `acted_as` tells
    after_end: bool = False  # the game had ended before it acted on this click
    on_panel: bool = False  # and its end panel was up
    restarted: bool = False  # it pressed the end panel's button
    opened_menu: bool = False  # the browser's context menu
    abandoned: bool = False  # it picked another difficulty in mid-game


@dataclass
class Incident:
    fault: Fault
    happened: float
    visible: float | None = None  # when the devices first gave it away; None if they have not, or only clicks do


@dataclass
class Log:
    results: list[FinishedRound]
    clicks: list[Press] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    grabs: int = 0
    moves: list[float] = field(default_factory=list)  # when the player sent the pointer somewhere without a click
    ctrl_taps: int = 0
    hidden_since: float = inf  # from when some of the board has been covered, veiled or off the monitors
    context_menu: Rect | None = None  # where it is open now
