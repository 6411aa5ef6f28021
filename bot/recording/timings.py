"""Where a game's time goes: to each kind of work, and to each cell's way from proved to read. It only listens."""

from itertools import pairwise

from bot.board import Cell, Cells, each
from bot.devices import Clock
from bot.player.loop import Step

WORK = ("grab", "classify", "solve", "click", "wait")
STAGES = ("proved", "clicked", "open", "read")


class Timings:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._booked_at: float | None = None  # None until the first dig
        self._reached: dict[str, Cells] = dict.fromkeys(STAGES, 0)
        self._changed_at: float | None = None
        self.work = dict.fromkeys(WORK, 0.0)  # seconds since the first dig
        self.stages: dict[str, dict[Cell, float]] = {stage: {} for stage in STAGES}
        self.grabs = 0
        self.frames = 0  # the grabs that differed from the one before

    def book(self, work: str) -> None:
        """Put the time since the last booking down to this kind of work."""
        if self._booked_at is not None:
            now = self._clock.now()
            self.work[work] += now - self._booked_at
            self._booked_at = now

    def hear(self, step: Step) -> None:
        seen, known = step.seen, step.seen.known
        self.grabs += 1
        self.frames += seen.changed_at != self._changed_at
        self._changed_at = seen.changed_at
        for stage, cells in (("proved", known.to_dig), ("open", known.opened), ("read", known.read)):
            self._note(stage, cells, seen.time)
        for time, action in step.clicks:
            if action.act.digs and self._booked_at is None:
                self._booked_at = time
            self._note("clicked", action.opens | action.act.digs << action.cell, time)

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

    def _note(self, stage: str, cells: Cells, time: float) -> None:
        self.stages[stage] |= dict.fromkeys(each(cells & ~self._reached[stage]), time)
        self._reached[stage] |= cells
