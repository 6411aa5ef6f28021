"""A board's mine total: the header's counter, plus the flags."""

from bot.assumptions import MineTotal, Origin
from bot.board import FLAG, UNREAD, UNSEEN
from bot.vision.cells.surface import Surface
from bot.vision.header.counter import Counter

_MOST_MISCOUNT = 3  # flags that may be in the air, or under turf, with no sign of each


def mine_total(counter: Counter | None, surface: Surface, usual: int | None, lossy: bool = False) -> MineTotal:
    """A board has its usual total, if Google gives its size one, unless the picture plainly says otherwise."""
    marks = surface.marks
    flags = marks.count(FLAG)
    unread = MineTotal.assumed(usual)
    if counter is None or not 0 < counter.number + flags <= len(marks) - marks.count(UNSEEN):
        return unread
    counted = counter.number + flags
    if counted == usual:
        return MineTotal(counted, Origin.READ, usual)
    if usual and not counter.plain:
        return unread
    started = UNSEEN in marks
    hidden = marks.count(UNREAD) if started else 0  # what hides an untouched board is the tutorial card
    # A lossy picture can pass any number of flags off as grass, and too low a total would call mines safe.
    if lossy and started and (counted <= usual + _MOST_MISCOUNT if usual else hidden):
        return unread
    if not (hidden or (flags and (surface.unsettled or lossy))):
        return MineTotal(counted, Origin.READ, usual)
    if usual and -_MOST_MISCOUNT <= usual - counted <= hidden + _MOST_MISCOUNT:
        return unread
    return MineTotal(counted, Origin.ASSUMED, usual)
