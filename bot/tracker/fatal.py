"""Tells the mine that was dug from those that go off after it.

It is the first to show its own colours. Which cells are merely hidden proves nothing: confetti hides its neighbours,
and its own turf can make whole frames look plain again. On a busy computer the first frame of a loss comes late, but a
mine fades from white at a known rate, which tells when it went off.
"""

from math import inf

from bot.board import Cell
from bot.google.colours import FLASH_WHITE
from bot.vision.ending.blasts import first_blast

# Seconds.
_PROMPT = 0.3  # from the last plain sight. A mine that shows later may be the second, with the first under confetti.
_ONE_LOSS = 0.6  # turf hides every mine of a lost game for less than this
_FLASH = 0.6  # from white to the mine's own colour
_SLACK = 0.05  # whiteness is measured in steps


class FatalWatch:
    def __init__(self) -> None:
        self._prompt: Cell | None = None
        self._oldest: list[Cell | None] = []  # in each frame, the mine that is plainly older than all seen so far
        self._seen: set[Cell] = set()
        self._shown_at = self._sighted_at = self._hidden_at = -inf

    @property
    def cell(self) -> Cell | None:
        """A mine that showed late counts if two frames name it, and none names another."""
        late = [cell for cell in self._oldest if cell is not None]
        agreed = late[0] if len(late) > 1 and len(set(late)) == 1 else None
        return agreed if self._prompt is None else self._prompt

    def lose_sight(self, time: float, sighted_at: float) -> None:
        """Take every frame that is no plain sight. The mine that was dug had gone off by the first of them."""
        if sighted_at != self._sighted_at:
            self._sighted_at, self._hidden_at = sighted_at, time

    def see(self, mines: dict[Cell, float | None], time: float, sighted_at: float) -> None:
        """Take the mines of a frame that looks lost, each with its whiteness."""
        first = first_blast(mines)
        if sighted_at - self._shown_at > _ONE_LOSS:
            self._prompt = first if time - sighted_at < _PROMPT else None
            self._oldest, self._seen = [], set()
        self._shown_at = time
        self._seen |= mines.keys()
        if first is not None and (whiteness := mines[first]) is not None and self._seen == mines.keys():
            went_off_at = time - _FLASH * (1 - whiteness / FLASH_WHITE)
            self._oldest.append(first if went_off_at <= self._hidden_at + _SLACK else None)
