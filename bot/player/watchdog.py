"""The one limit on trying in vain. Only a cell that opens resets it: no swap, move or retry does."""

from bot.board import Cells
from bot.tracker import Observation

LONGEST_IN_VAIN = 10  # seconds
_LONGEST_STEP = 1  # seconds; a longer gap between two looks was our own, as when a strategy thinks


class Watchdog:
    def __init__(self) -> None:
        self._opened: Cells = 0  # ever, since the tracker may forget cells and then read them again
        self._looked_at: float | None = None
        self._fruitless = 0.0

    def see(self, seen: Observation, trying: bool) -> float:
        """Returns the seconds of trying since a cell last opened."""
        if seen.known.opened & ~self._opened:
            self._opened |= seen.known.opened
            self._fruitless = 0
        elif trying and self._looked_at is not None:
            self._fruitless += min(seen.time - self._looked_at, _LONGEST_STEP)
        self._looked_at = seen.time
        return self._fruitless
