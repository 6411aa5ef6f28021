"""Where a game's time goes: to each kind of work, and to each cell's way from proved to read."""

from collections.abc import Iterable
from itertools import pairwise

from bot.board import Cell
from bot.devices import Clock

WORK = ("grab", "classify", "solve", "click", "wait")
STAGES = ("proved", "clicked", "open", "read")


class Timings:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.now = clock.now()  # as of the latest booking
        self.work = dict.fromkeys(WORK, 0.0)  # seconds since the first click
        self.stages: dict[str, dict[Cell, float]] = {stage: {} for stage in STAGES}
        self.grabs = 0
        self.frames = 0  # the grabs that differed from the one before

    @property
    def seconds(self) -> float:
        return sum(self.work.values())

    @property
    def nothing_open(self) -> bool:
        return not self.stages["open"]

    def book(self, work: str) -> float:
        """Put the time since the last booking down to this kind of work."""
        before, self.now = self.now, self._clock.now()
        if self.stages["clicked"]:
            self.work[work] += self.now - before
        return self.now

    def note(self, stage: str, cells: Iterable[Cell]) -> int:
        """Returns how many of the cells reach the stage for the first time."""
        times = self.stages[stage]
        before = len(times)
        for cell in cells:
            times.setdefault(cell, self.now)
        return len(times) - before

    def note_dig(self, cell: Cell, time: float) -> None:
        if not self.stages["clicked"]:
            self.now = time
        self.stages["clicked"].setdefault(cell, time)

    def waits(self) -> dict[str, list[float]]:
        """For each step from one stage to the next, the sorted seconds that it took the cells that were dug."""
        dug = self.stages["clicked"]
        return {
            f"{before} to {after}": sorted(
                self.stages[after][cell] - time
                for cell, time in self.stages[before].items()
                if cell in dug and cell in self.stages[after]
            )
            for before, after in pairwise(STAGES)
        }
