"""Tells the mine that was dug from those that go off after it.

No single frame does: the shake and confetti hide its neighbours too, and at first its own turf hides it. But they
come and go, so in the end no cell has been hidden for as many frames in a row.
"""

from collections import Counter

from bot.board import Cell
from bot.solver.frontier import Cells, each

_ONE_BLAST = 6  # cells; a first frame with more of them hidden shows a window, or a loss that is well under way
_CLEAR_LEAD = 8  # frames; confetti can hide a neighbour for several before the mine shows

# Seconds, from the first frame that was no plain sight.
_LONGEST_COUNT = 0.4
_LATEST_LOSS = 1.5  # what has been hidden for longer before a loss shows was no mine


class FatalWatch:
    def __init__(self) -> None:
        self._frames: Counter[Cell] = Counter()
        self._since: float | None = None
        self._counts = False

    def see(self, hidden: Cells, time: float) -> None:
        """Take the covered cells that are hidden in a new frame. It must follow a plain sight, or another like it."""
        if self._since is None:
            self._since, self._counts = time, hidden.bit_count() <= _ONE_BLAST
        if time - self._since > _LATEST_LOSS:
            self._frames.clear()
        elif self._counts:
            self._frames = Counter({cell: self._frames[cell] + 1 for cell in each(hidden)})

    def needs_frames(self, time: float) -> bool:
        return (
            self._since is not None
            and self._counts
            and self._lead < _CLEAR_LEAD
            and time - self._since < _LONGEST_COUNT
        )

    @property
    def cell(self) -> Cell | None:
        return self._frames.most_common(1)[0][0] if self._lead else None

    @property
    def _lead(self) -> int:
        first, second, *_ = *sorted(self._frames.values(), reverse=True), 0, 0
        return first - second
