"""Searches for a board for as long as it takes, at little cost while the screen stays still."""

from math import inf

import numpy as np

from bot.assumptions import Origin
from bot.camera import find_placement
from bot.devices import Clock, Screen
from bot.tracker import Placement
from bot.vision import NoBoardError

# Seconds.
_SOONEST = 0.1  # from one glance at the screen to the next
_LATEST = 5.0  # from one search to the next, changed or not

_GLANCING_SHARE = 0.02  # of the time
_SEARCHING_SHARE = 0.25
_COARSE = 8  # a glance takes one pixel in this many, each way
_MOST_NOISE = 60  # such pixels that a clock or a blinking cursor changes


class Finder:
    def __init__(self, screen: Screen, clock: Clock, tolerance: int) -> None:
        self._screen, self._clock, self._tolerance = screen, clock, tolerance
        self._searched = np.zeros(0, np.uint8)  # a glance at the screen as it was last searched
        self._searched_at = self._due = -inf
        self.failure: type[NoBoardError] | None = None  # why the latest search found nothing

    def find(self, last: Placement | None) -> Placement | None:
        """The board that is nearest to the last one. None if there is none, or if it is too soon to look again."""
        started = self._clock.now()
        if started < self._due:
            return None
        monitors = map(self._screen.grab, self._screen.monitors())
        glance = np.concatenate([frame[::_COARSE, ::_COARSE, 1].ravel() for frame in monitors])
        still = glance.shape == self._searched.shape and np.count_nonzero(glance != self._searched) <= _MOST_NOISE
        if still and started - self._searched_at < _LATEST:
            self._wait(started, _GLANCING_SHARE)
            return None
        self._searched, self._searched_at = glance, started
        placement = self._search(last)
        self._wait(started, _SEARCHING_SHARE)
        return placement

    def hurry(self) -> None:
        """Search at the next chance, whether or not the screen has changed."""
        self._searched_at = -inf

    def _search(self, last: Placement | None) -> Placement | None:
        placement, self.failure = None, None
        for near in (last.region, None) if last else (None,):
            try:
                placement = find_placement(self._screen, self._tolerance, near)
            except NoBoardError as error:
                self.failure = type(error)
            # A narrow search may cut off the header, which holds the mine total.
            if placement and (placement.scene.panel or placement.scene.mine_total.origin is Origin.READ):
                break
        self.failure = None if placement else self.failure
        return placement

    def _wait(self, started: float, share: float) -> None:
        self._due = started + min(max((self._clock.now() - started) / share, _SOONEST), _LATEST / 10)
