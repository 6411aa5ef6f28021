"""Which program is in front, and keeping this one awake while it is not."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.desktop.shared.libraries import load
from bot.devices import Point, Rect

_PATIENCE, _POLL = 1.0, 0.01  # seconds


def bring_forward(point: Point) -> bool:
    """Activate the program whose window is at that point. From macOS 14 on, the request may be refused."""
    owner = next((process for process, area in _windows() if area.holds(point)), None)
    kit = load("AppKit")
    if owner is None or not (program := kit.NSRunningApplication.runningApplicationWithProcessIdentifier_(owner)):
        return True  # there is nothing that we could wait for
    program.activateWithOptions_(kit.NSApplicationActivateIgnoringOtherApps)
    # AppKit learns who is active only in a run loop, and we have none. The order of the windows is always current.
    deadline = time.perf_counter() + _PATIENCE
    while next((process for process, _ in _windows()), owner) != owner:
        if time.perf_counter() > deadline:
            return False
        time.sleep(_POLL)
    return True


@contextmanager
def awake() -> Iterator[None]:
    """Hold off App Nap, which stretches the sleeps of a program in the background to seconds."""
    foundation = load("Foundation")
    process = foundation.NSProcessInfo.processInfo()
    options = foundation.NSActivityUserInitiatedAllowingIdleSystemSleep
    activity = process.beginActivityWithOptions_reason_(options, "Watching a game of Minesweeper")
    try:
        yield
    finally:
        process.endActivity_(activity)


def _windows() -> Iterator[tuple[int, Rect]]:
    """The process and area of each ordinary window, from front to back. The Dock is in another layer."""
    quartz = load("Quartz")
    for window in (
        quartz.CGWindowListCopyWindowInfo(quartz.kCGWindowListOptionOnScreenOnly, quartz.kCGNullWindowID) or ()
    ):
        if window["kCGWindowLayer"] == 0 and window["kCGWindowAlpha"] > 0:
            bounds = window["kCGWindowBounds"]
            yield window["kCGWindowOwnerPID"], Rect(*(round(bounds[side]) for side in ("X", "Y", "Width", "Height")))
