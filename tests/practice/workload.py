"""What clicks cost the page, which does one thing at a time.

Clicks wait their turn. Frames are still drawn between middle and right clicks, but a run of left ones holds them back.
"""

from bot.games.practice.game import frame_at

_MOST_SKIPPED = 6  # frames in a row; so 100 left clicks at 1.7 ms each let one frame through, as in Chromium


class Workload:
    def __init__(self) -> None:
        self._free_at = 0.0
        self._skipped: set[int] = set()

    def take(self, arrival: float, cost: float, holds_frames: bool) -> float:
        """Queue some input, and return the time at which the page has dealt with it."""
        start = max(arrival, self._free_at)
        self._free_at = start + cost
        if holds_frames:
            for frame in range(frame_at(start) + 1, frame_at(self._free_at) + 1):
                if frame - self.last_drawn(frame - 1) <= _MOST_SKIPPED:
                    self._skipped.add(frame)
        return self._free_at

    def last_drawn(self, frame: int) -> int:
        """The frame that is on show when this one is due."""
        while frame in self._skipped:
            frame -= 1
        return frame
