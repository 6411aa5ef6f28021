"""Where a game's time goes: to each kind of work, and to each cell's way from proved to read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from bot.board import Cell

WORK = ("grab", "classify", "solve", "click", "wait")
STAGES = ("proved", "clicked", "open", "read")


@dataclass
class Timings:
    work: dict[str, float] = field(default_factory=lambda: dict.fromkeys(WORK, 0.0))  # seconds
    stages: dict[str, dict[Cell, float]] = field(default_factory=lambda: {stage: {} for stage in STAGES})
    grabs: int = 0
    frames: int = 0  # the grabs that differed from the one before

    def note(self, stage: str, cells: Iterable[Cell], time: float) -> None:
        times = self.stages[stage]
        for cell in cells:
            times.setdefault(cell, time)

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
