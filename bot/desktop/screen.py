"""The screen, through mss."""

import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from bot.desktop import system, x11
from bot.devices import Frame, Rect
from bot.errors import BotError

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from mss import MSS

# A grab of the board takes under 3 ms on a busy X11 desktop, and a whole display refresh on Windows and macOS.
SLOW_GRAB = 0.006
FRESH_FOR = 0.03  # seconds for which a frame that was grabbed ahead still shows the present


def open_screen() -> "MssScreen":
    import mss

    try:
        return MssScreen(mss.MSS())
    except Exception as error:
        cure = x11.XCB_CURE if system.is_x11() else "Unlock the desktop."
        raise BotError(f"cannot capture the screen ({error}). {cure}") from error


class MssScreen:
    def __init__(self, capture: "MSS") -> None:
        self._capture = capture
        self._timed_region: Rect | None = None
        self._durations: deque[float] = deque(maxlen=5)  # of that region's latest grabs
        self._worker: ThreadPoolExecutor | None = None
        self._ahead: tuple[Rect, Future[tuple[Frame, float]]] | None = None

    def monitors(self) -> list[Rect]:
        try:
            whole, *monitors = self._capture.monitors
        except Exception as error:
            raise self._failure(error) from error
        return [Rect(each["left"], each["top"], each["width"], each["height"]) for each in monitors or [whole]]

    def grab(self, region: Rect) -> Frame:
        ahead, self._ahead = self._ahead, None
        if ahead and ahead[0] == region:
            frame, finished = ahead[1].result()
            if time.perf_counter() - finished < FRESH_FOR:
                return frame
        return self._grab_now(region)[0]

    def grab_ahead(self, region: Rect) -> None:
        if self._ahead or not self._is_slow(region):
            return
        if self._worker is None:
            from concurrent.futures import ThreadPoolExecutor

            self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="grab")
        self._ahead = region, self._worker.submit(self._grab_now, region)

    def why_blind(self) -> str | None:
        return system.why_blind()

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown()
        with suppress(Exception):  # the display may be gone, which a grab has already reported
            self._capture.close()

    def _is_slow(self, region: Rect) -> bool:
        """Only if every recent grab was: one slow grab just means that the machine was busy."""
        recent = tuple(self._durations)
        return region == self._timed_region and len(recent) == self._durations.maxlen and min(recent) > SLOW_GRAB

    def _grab_now(self, region: Rect) -> tuple[Frame, float]:
        """The frame, and the time at which it was ready."""
        started = time.perf_counter()
        try:
            shot = self._capture.grab({name: int(value) for name, value in region._asdict().items()})
        except Exception as error:
            raise self._failure(error) from error
        finished = time.perf_counter()
        if region != self._timed_region:
            self._timed_region = region
            self._durations.clear()
        self._durations.append(finished - started)
        return np.asarray(shot), finished  # a view: each shot owns its pixels

    def _failure(self, error: Exception) -> BotError:
        cause = str(error).partition("\n")[0] or type(error).__name__
        cure = self.why_blind() or "Keep the desktop unlocked, and start again after any change of monitors."
        return BotError(f"cannot capture the screen ({cause}). {cure}")
