"""Virtual time, which passes only when it is spent."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

_GLANCE = 1e-5  # even reading the clock costs something, so that a busy loop meets the limit too


class HangError(RuntimeError):
    """The player was still going when virtual time ran out. It is no BotError: the fault is ours."""


class VirtualClock:
    def __init__(self, limit: float) -> None:
        self.time = 0.0  # free to read, unlike `now`
        self._limit = limit
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def now(self) -> float:
        self.sleep(0)
        return self.time

    def sleep(self, seconds: float) -> None:
        self.sleep_until(self.time + seconds)

    def sleep_until(self, end: float) -> None:
        end = max(end, self.time + _GLANCE)
        if end > self._limit:
            raise HangError(f"still playing after {self._limit:g} virtual seconds")
        while self._due and self._due[0][0] <= end:
            self.time, _, action = heappop(self._due)
            action()
        self.time = end

    def call_at(self, time: float, action: Callable[[], None]) -> None:
        """Actions for the same time run in the order in which they were asked for."""
        heappush(self._due, (max(time, self.time), next(self._order), action))
