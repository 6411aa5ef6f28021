"""Keeps the board in sight: grabs it as often as is useful, and finds it again when it has moved."""

from collections import deque
from math import inf

import numpy as np

from bot.board import Cell, State
from bot.devices import Devices, Frame, Point
from bot.errors import BotError
from bot.player.memory import Memory
from bot.player.recorder import Recorder
from bot.player.search import find_view
from bot.player.timings import Timings
from bot.player.watcher import Watcher
from bot.tracker.placement import Placement
from bot.vision import NoBoardError
from bot.vision.glimpse import Glimpse
from bot.vision.table import FLAGGED

# Seconds.
_POLL = 0.0015
_SLOW_POLL = 0.004
_DEALING_POLL = 0.025
_QUIET = 0.1  # a board that has not changed for this long is polled slowly
_FRESH = 0.03  # clicks go out only this long after a grab
_STALLED_GRAB = 0.25  # a grab that took longer may show the past
_FLICKER = 0.15  # a board that is out of sight for longer is searched for
_LOST_SIGHT = 1.5
_SLOW_READ = 0.3
_FLIGHT = 1.5

# The edge of a flag, over the edge of a digit, can pass for these numbers.
_LIKE_A_FLAG = FLAGGED | sum(1 << number for number in (3, 4, 5, 7, 8))
_LULL = 0.7  # of the time from one frame to the next
_MOST_SEARCHES = 100  # in one game


class Lookout:
    def __init__(self, devices: Devices, view: Placement, timings: Timings, recorder: Recorder) -> None:
        self._screen, self._clock = devices.screen, devices.clock
        self._timings, self._recorder = timings, recorder
        self._watcher = Watcher(view)
        self._frame: Frame | None = None
        self._studied: Frame | None = None
        self._grabbed_at = self._changed_at = self._sighted_at = timings.now
        self._flags_fly_until = -inf
        self._flagless = False
        self._intervals = deque([1 / 60] * 8, maxlen=8)  # between the latest frames
        self._searches = 0

    @property
    def view(self) -> Placement:
        return self._watcher.view

    @property
    def memory(self) -> Memory:
        return self._watcher.memory

    @property
    def glimpse(self) -> Glimpse | None:
        """Of the latest frame, if that was a true sight of the board."""
        return self._watcher.glimpse

    @property
    def result(self) -> State | None:
        return self._watcher.result

    def look(self) -> tuple[list[Cell], list[Cell]]:
        """Returns the cells that are newly open, and those that are newly read."""
        timings, region = self._timings, self.view.region
        asked_at = self._clock.now()
        frame = self._screen.grab(region)
        self._grabbed_at = timings.book("grab") if self._clock.now() - asked_at < _STALLED_GRAB else -inf
        self._screen.grab_ahead(region)
        timings.grabs += 1
        news: tuple[list[Cell], list[Cell]] = [], []
        landed = self.memory.flags_fly and timings.now >= self._flags_fly_until  # so what was doubted now counts
        if landed or self._frame is None or not _same(frame, self._frame):
            self._intervals.append(timings.now - self._changed_at)
            self._frame, self._changed_at = frame, timings.now
            timings.frames += 1
            self._recorder.add_frame(timings.now, frame, self.view.scene.grid)
            news = self._see(frame)
        timings.book("classify")
        if self.glimpse:
            self._sighted_at = timings.now
        return news

    def _see(self, frame: Frame) -> tuple[list[Cell], list[Cell]]:
        flying = self._timings.now < self._flags_fly_until
        self.memory.distrusted = _LIKE_A_FLAG if flying else 0 if self._flagless else FLAGGED
        self.memory.flags_fly = flying
        news = self._watcher.see(frame)
        if glimpse := self.glimpse:
            # Only of a game that we have watched from its start can we know that no flag is in the air.
            untouched = self._timings.nothing_open and bool((glimpse.grassy | self._watcher.card).all())
            self._flagless = not glimpse.flagged.any() and (self._flagless or (self._timings.frames == 1 and untouched))
        return news

    def study(self, cells: list[Cell]) -> list[Cell]:
        """Take a closer look at those that have long been open. Returns the ones that it reads."""
        opened_at, now = self._timings.stages["open"], self._timings.now
        slow = [cell for cell in cells if self.memory.opened[cell] and now - opened_at[cell] > _SLOW_READ]
        if self.glimpse and now < self._flags_fly_until:
            slow = [cell for cell in slow if self.glimpse.clear[cell]]
        if not slow or self._frame is None or self._frame is self._studied:
            return []
        self._studied = self._frame if len(slow) == len(cells) else None
        read = self._watcher.study(self._frame, slow)
        self._timings.book("classify")
        return read

    def expect_flying_flags(self) -> None:
        self._flags_fly_until = self._timings.now + _FLIGHT

    def is_fresh(self) -> bool:
        return self._clock.now() - self._grabbed_at < _FRESH

    def may_be_in_the_way(self, pointer: Point) -> bool:
        return self.view.region.holds(pointer) and not (
            self.glimpse and (self.glimpse.clear | self._watcher.card).all()
        )

    def search_again(self) -> bool:
        """For a board that is out of sight. Returns whether all that was known of it has been forgotten."""
        unseen_for = self._timings.now - self._sighted_at
        if unseen_for < _FLICKER:
            return False
        self._searches += 1
        try:
            view = find_view(self._screen, self.view.tolerance)
        except NoBoardError:
            self.forget()
        else:
            if view.difficulty is not self.view.difficulty:
                raise BotError(f"the board was changed to {view.difficulty.name}. Run it again to play that one.")
            self._watcher, self._frame = Watcher(view), None
        if not self.result and (unseen_for > _LOST_SIGHT or self._searches > _MOST_SEARCHES):
            raise BotError("the board was covered, or moved out of view. Bring all of it back, and run it again.")
        self._clock.sleep(_FLICKER / 3)
        return True

    def forget(self) -> None:
        self._watcher.forget()
        self._frame = None

    def rest(self) -> None:
        """Sleep until a new frame may have come. After a long spell of clicking or thinking, one has."""
        if self.is_fresh():
            self._recorder.tidy()
            since = self._clock.now() - self._changed_at
            # Each grab takes processor time from the browser, so none is made early in a frame.
            lull = _LULL * min(sorted(self._intervals)[1], 1 / 60)
            self._clock.sleep(max(lull - since, self._poll(since)))
        self._timings.book("wait")

    def _poll(self, still_for: float) -> float:
        if self._timings.stages["clicked"] and self._timings.nothing_open:
            # The page has 150 ms to find a deal that needs no guess, and tries fewer while we share its processor.
            return min(max(still_for, _POLL), _DEALING_POLL)
        return _SLOW_POLL if still_for > _QUIET else _POLL


def _same(frame: Frame, other: Frame) -> bool:
    return frame is other or np.array_equal(frame.view(np.uint32), other.view(np.uint32))
