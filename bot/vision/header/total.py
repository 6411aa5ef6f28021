"""A board's mine total: the header's counter, plus the flags."""

from enum import Enum

from bot.board import FLAG, UNREAD, UNSEEN
from bot.vision.cells.surface import Surface

_MOST_MISCOUNT = 3  # flags that may be in the air, or under turf, with no sign of each


class Total(Enum):
    """Where a board's mine total comes from."""

    READ = "read"  # the header's counter, plus the flags
    ASSUMED = "assumed"  # what Google gives a board of this size, or a count in which a flag may have been missed
    UNKNOWN = "unknown"  # the board is given 0 mines


def mine_total(counter: int | None, surface: Surface, usual: int | None) -> tuple[int, Total]:
    """`usual` is what Google gives a board of this size, if it has one."""
    marks = surface.marks
    flags = marks.count(FLAG)
    if counter is None or not 0 < counter + flags <= len(marks) - marks.count(UNSEEN):
        return (usual, Total.ASSUMED) if usual else (0, Total.UNKNOWN)
    counted = counter + flags
    hidden = marks.count(UNREAD) if UNSEEN in marks else 0  # what hides an untouched board is the tutorial card
    doubts = hidden + (surface.unsettled if flags or hidden else 0)
    if counted == usual or not doubts:
        return counted, Total.READ
    if usual and -_MOST_MISCOUNT <= usual - counted <= hidden + _MOST_MISCOUNT:
        return usual, Total.ASSUMED
    return counted, Total.ASSUMED
