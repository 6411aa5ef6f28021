"""Tells the mine that was dug from those that go off after it.

It is the first to show its own colours. Which cells are merely hidden proves nothing: confetti hides its neighbours,
and its own turf can make whole frames look plain again.
"""

from math import inf

from bot.board import Cell
from bot.vision.ending.blasts import first_blast

# Seconds.
_PROMPT = 0.3  # from the last plain sight. A mine that shows later may be the second, with the first under confetti.
_ONE_LOSS = 0.6  # turf hides every mine of a lost game for less than this


class FatalWatch:
    def __init__(self) -> None:
        self.cell: Cell | None = None
        self._shown_at = -inf

    def see(self, mines: dict[Cell, float | None], time: float, sighted_at: float) -> None:
        """Take the mines of a frame that looks lost, each with its whiteness."""
        if sighted_at - self._shown_at > _ONE_LOSS:
            self.cell = first_blast(mines) if time - sighted_at < _PROMPT else None
        self._shown_at = time
