"""A board's region, extended upward to take in the header."""

from math import ceil
from typing import NamedTuple

from bot.devices import Frame, Rect
from bot.tracker import Placement
from bot.vision.grid import Grid


class PageRegion(NamedTuple):
    placement: Placement
    region: Rect

    @classmethod
    def over(cls, placement: Placement, monitors: list[Rect], height: int) -> "PageRegion":
        """With so many page pixels above the board, or as many as the monitors have."""
        left, top, width, down = board = placement.region
        density = placement.shape[1] / width
        ceiling = max(
            (monitor.top for monitor in monitors if monitor.top <= top and monitor.overlap(board).width), default=top
        )
        rise = min(ceil(height * placement.scene.grid.scale / density), top - ceiling)
        return cls(placement, Rect(left, top - rise, width, down + rise).trimmed(placement.step))

    def grid_in(self, frame: Frame) -> Grid:
        return self.placement.scene.grid.shifted(0, len(frame) - self.placement.shape[0])
