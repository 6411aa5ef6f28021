"""The course of a person's game: what opened or was flagged, when, and the moments that are worth another look.

Times are in seconds from the first dig, or from the coach's first sight of the game if it missed that dig.
"""

from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bot.board import Cell, Position

Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Count = Annotated[int, Meta(ge=0, le=10**6)]


class Step(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One change to the board. The history stores it as it is declared here."""

    at: Seconds
    three_bv: Count  # how much has been cleared, with this step
    opened: tuple[Count, ...] = ()
    flags: tuple[Count, ...] = ()  # each was put on, or taken off if it was there


class Slip(StrEnum):
    LOST = "lost"
    GUESSED = "guessed"  # and survived, though a cell was safe
    FORCED = "forced"  # a guess that was survived, when no cell was safe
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
