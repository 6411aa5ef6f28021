"""Follows the person's pointer, which shows where they are working and whether a game is theirs at all."""

import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf

from bot.board import Cell
from bot.devices import Clock, Point
from bot.errors import BotError
from bot.google.timing import TIMING

Moves = Callable[[], list[tuple[float, Point]]]  # gives the times and places since it was last called

# Seconds.
_LATE = 0.15  # Wayland reports the pointer up to this long after it has moved
_POLL = 0.015  # a quick player's pointer stays on a cell for several times as long


@contextmanager
def following(position: Callable[[], Point], clock: Clock) -> Iterator[Moves]:
    """Poll the pointer in a thread, since a quick player digs several cells while the coach works out one hint."""
    moves: deque[tuple[float, Point]] = deque()
    done = threading.Event()

    def poll() -> None:
        while not done.wait(_POLL):
            with suppress(BotError):  # the loop finds out for itself if the desktop has gone
                moves.append((clock.now(), position()))

    thread = threading.Thread(target=poll, name="pointer", daemon=True)
    thread.start()
    try:
        yield lambda: [moves.popleft() for _ in range(len(moves))]
    finally:
        done.set()
        thread.join()


class Trail:
    """The cells that the pointer has been on. None stands for anywhere off the board."""

    def __init__(self) -> None:
        self._times: list[float] = [-inf]
        self._cells: list[Cell | None] = [None]

    @property
    def cell(self) -> Cell | None:
        """Where the pointer is now."""
        return self._cells[-1]

    def note(self, time: float, cell: Cell | None) -> None:
        if cell != self.cell:
            self._times.append(time)
            self._cells.append(cell)

    def around(self, start: float, end: float) -> set[Cell]:
        """The cells on which it may have made a click that showed on the screen between these times."""
        first, last = bisect_right(self._times, start - TIMING.slowest_answer), bisect_right(self._times, end + _LATE)
        return {cell for cell in self._cells[max(first - 1, 0) : last] if cell is not None}
