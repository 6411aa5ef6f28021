"""Gets frames of a board from the screen, as often as is useful and no more."""

from collections import deque
from collections.abc import Callable
from math import inf

import numpy as np

from bot.devices import Clock, Frame, Rect, Screen
from bot.google.timing import TIMING

# Seconds.
_POLL = 0.0015
_SLOW_POLL = 0.004
_LAZY_POLL = 0.025
_LONGEST_SILENCE = 0.02  # between grabs, on a screen that says when it has been drawn on
_QUIET = 0.1  # a board that has not changed for this long is polled slowly
_FRESH = 0.03  # clicks go out only this long after a grab
_LONGEST_AHEAD = 0.05  # a slower grab that ran beside the clicks would show too much of the past
_STALL = 0.25  # a grab that took this much longer than the one before may show the past

_LULL = 0.7  # of the time from one frame to the next


class Camera:
    def __init__(self, screen: Screen, clock: Clock, await_drawing: Callable[[float], bool] | None = None) -> None:
        self._screen, self._clock, self._await_drawing = screen, clock, await_drawing
        self._announced = self._announcements_hold = False
        self._frame: Frame | None = None
        self._grabbed_at = self._changed_at = -inf
        self._took = 0.0
        self._intervals = deque([TIMING.frame] * 8, maxlen=8)  # between the latest frames

    def next_frame(self, region: Rect, step: int = 1) -> tuple[Frame, float]:
        """With the time at which it was true. While the screen stays still, it is the very same array."""
        frame, time = self._grab(region, step)
        return self._unless_same(frame), time

    def _grab(self, region: Rect, step: int) -> tuple[Frame, float]:
        asked_at = self._clock.now()
        frame = self._screen.grab(region, step)
        now = self._clock.now()
        self._grabbed_at = now if now - asked_at < self._took + _STALL else -inf
        self._took = now - asked_at
        if self._took < _LONGEST_AHEAD:
            self._screen.grab_ahead(region, step)
        return frame, asked_at

    def _unless_same(self, frame: Frame) -> Frame:
        now = self._clock.now()
        if self._frame is None or not _same(frame, self._frame):
            self._intervals.append(now - self._changed_at)
            self._frame, self._changed_at = frame, now
            self._announcements_hold = self._announced  # a compositor may draw unannounced
        elif self._announced:
            self._announcements_hold = False  # another window is busy
        return self._frame

    def is_fresh(self) -> bool:
        return self._clock.now() - self._grabbed_at < _FRESH

    def rest(self, lazily: bool = False) -> None:
        """Sleep until a new frame may have come. After a long spell of clicking or thinking, one has.

        `lazily` leaves the processor to the page, which needs it to find a deal that takes no guess.
        """
        patience = _LONGEST_SILENCE if self._announcements_hold and self.is_fresh() else 0
        if self.is_fresh() and not patience:
            self._clock.sleep(self._until_next_poll(lazily))
        self._announced = bool(self._await_drawing and self._await_drawing(patience))

    def _until_next_poll(self, lazily: bool) -> float:
        still_for = self._clock.now() - self._changed_at
        poll = _SLOW_POLL if still_for > _QUIET else _POLL
        if lazily:
            poll = min(max(still_for, _POLL), _LAZY_POLL)
        # Each grab takes processor time from the browser, so none is made early in a frame.
        lull = _LULL * min(sorted(self._intervals)[1], TIMING.frame)
        return max(lull - still_for, poll)


def _same(frame: Frame, other: Frame) -> bool:
    return frame is other or np.array_equal(frame.view(np.uint32), other.view(np.uint32))
