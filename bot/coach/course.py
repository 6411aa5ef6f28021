"""The course of a person's game: what opened or was flagged, when, and the moments that are worth another look.

Times are in seconds from the first dig, or from the coach's first sight of the game if it missed that dig.
"""

from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bot.advice import Review
from bot.board import Board, Cell, Position, State

Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Count = Annotated[int, Meta(ge=0, le=10**6)]


class Step(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One change to the board. The history stores it as it is declared here."""

    at: Seconds
    three_bv: Count  # how much has been cleared, with this step
    opened: tuple[Count, ...] = ()
    flags: tuple[Count, ...] = ()  # each was put on, or taken off if it was there


class Help(StrEnum):
    """The most that a game was given."""

    NONE = "none"
    CLUES = "clues"
    ANSWERS = "answers"


class Slip(StrEnum):
    LOST = "lost"
    GUESSED = "guessed"  # and survived, though a cell was safe
    FORCED = "forced"  # a guess that was survived, and that no safe dig could have spared
    WAITED = "waited"
    WRONG_FLAG = "wrong flag"


class Moment(NamedTuple):
    """A position that is worth another look."""

    slip: Slip
    position: Position  # just before the dig or the flag, or during the wait
    dug: Cell | None = None  # or flagged, for a wrong flag
    pattern: str | None = None  # the one that was missed, if there was one to see
    cell: Cell | None = None  # what that pattern proves: the easiest move nearby, or the fatal dig if a provable mine
    numbers: tuple[Cell, ...] = ()  # those that the pattern is made of
    at: float | None = None  # when the dig or the flag was made, or the wait began
    seconds: float | None = None  # how long a wait lasted


class Ending(NamedTuple):
    """A game that the person played, once it is over."""

    board: Board
    result: State  # PLAYING if it was restarted or left before its end
    review: Review
    final: Position  # as much as is known of the board at the end, with its known mines
    seconds: float | None  # None unless the coach saw both the first dig and the end
    help: Help
    steps: tuple[Step, ...] = ()
    moments: tuple[Moment, ...] = ()
    has_gaps: bool = False  # some digs were made while the coach could not see the board
