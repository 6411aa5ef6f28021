"""The screen, through mss."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np

from bot.devices import Frame, Rect, thinned
from bot.errors import BotError

# A grab of the board takes under 3 ms on a busy X11 desktop, and a whole display refresh on Windows and macOS.
SLOW_GRAB = 0.006
FRESH_FOR = 0.03  # seconds for which a frame that was grabbed ahead still shows the present

ThinGrab = Callable[[Rect, int], Frame | None]  # a platform's quicker way to a thinned frame, where it works


def open_screen(
    why_blind: Callable[[], str | None] = lambda: None,
    cure: str = "Unlock the desktop.",
    grab_thin: ThinGrab | None = None,
) -> "MssScreen":
    import mss

    try:
        return MssScreen(mss.MSS(), why_blind, grab_thin)
    except Exception as error:
        raise BotError(f"cannot capture the screen ({error}). {cure}") from error


class MssScreen:
    def __init__(
        self, capture: Any, why_blind: Callable[[], str | None] = lambda: None, grab_thin: ThinGrab | None = None
    ) -> None:
        self._capture, self._why_blind, self._grab_thin = capture, why_blind, grab_thin
        self._returned_at = 0.0
        self._idle_looks = 0  # grabs in a row that came too late for a frame that was grabbed ahead
        self._timed_region: Rect | None = None
        self._durations: deque[float] = deque(maxlen=5)  # of that region's latest grabs
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="grab")  # starts with its first task
        self._ahead: tuple[Rect, int, Future[tuple[Frame, float]]] | None = None  # with its region and step

    def monitors(self) -> list[Rect]:
        try:
            whole, *monitors = self._capture.monitors
        except Exception as error:
            raise self._failure(error) from error
        return [Rect(each["left"], each["top"], each["width"], each["height"]) for each in monitors or [whole]]

    def grab(self, region: Rect, step: int = 1) -> Frame:
        late = time.perf_counter() - self._returned_at > FRESH_FOR + min(self._durations, default=0)
        self._idle_looks = self._idle_looks + 1 if late else 0
        frame = self._grabbed_ahead(region, step)
        frame = self._grab_now(region, step)[0] if frame is None else frame
        self._returned_at = time.perf_counter()
        return frame

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        # One late grab may follow a burst of clicks. After two the caller is idle, and would throw this frame away.
        if self._ahead or self._idle_looks > 1 or not self._is_slow(region):
            return
        self._ahead = region, step, self._worker.submit(self._grab_now, region, step)

    def why_blind(self) -> str | None:
        return self._why_blind()

    def close(self) -> None:
        self._worker.shutdown()
        with suppress(Exception):  # the display may be gone, which a grab has already reported
            self._capture.close()

    def _grabbed_ahead(self, region: Rect, step: int) -> Frame | None:
        ahead, self._ahead = self._ahead, None
        if not ahead or ahead[:2] != (region, step):
            return None
        frame, finished = ahead[2].result()
        return frame if time.perf_counter() - finished < FRESH_FOR else None

    def _is_slow(self, region: Rect) -> bool:
        """Only if every recent grab was: one slow grab just means that the machine was busy."""
        recent = tuple(self._durations)
        return region == self._timed_region and len(recent) == self._durations.maxlen and min(recent) > SLOW_GRAB

    def _grab_now(self, region: Rect, step: int) -> tuple[Frame, float]:
        """The frame, and the time at which it was ready."""
        started = time.perf_counter()
        frame = self._pixels(region, step)
        finished = time.perf_counter()
        if region != self._timed_region:
            self._timed_region = region
            self._durations.clear()
        self._durations.append(finished - started)
        return frame, finished

    def _pixels(self, region: Rect, step: int) -> Frame:
        if step > 1 and self._grab_thin and (frame := self._grab_thin(region, step)) is not None:
            return frame
        try:
            shot = self._capture.grab({name: int(value) for name, value in region._asdict().items()})
        except Exception as error:
            raise self._failure(error) from error
        frame = np.asarray(shot)  # a view: each shot owns its pixels
        return frame if step == 1 else thinned(frame, step)

    def _failure(self, error: Exception) -> BotError:
        cause = str(error).partition("\n")[0] or type(error).__name__
        cure = self.why_blind() or "Keep the desktop unlocked, and start again after any change of monitors."
        return BotError(f"cannot capture the screen ({cause}). {cure}")
