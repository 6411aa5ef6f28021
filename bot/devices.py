"""What the bot needs of a computer. The desktop provides it, and so does the practice game, in memory.

Points and rectangles are in the mouse's units. A frame may hold more than one pixel a unit (Retina), or
fewer if it is thinned.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # height x width x 4, contiguous BGRA; alpha means nothing
Box = tuple[float, float, float, float]  # left, top, width and height, which may be fractional


class Point(NamedTuple):
    x: int
    y: int


class Rect(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, areas: Sequence["Rect"]) -> "Rect":
        left, top = min(area.left for area in areas), min(area.top for area in areas)
        right, bottom = max(area.left + area.width for area in areas), max(area.top + area.height for area in areas)
        return cls(left, top, right - left, bottom - top)

    def holds(self, point: Point) -> bool:
        return 0 <= point.x - self.left < self.width and 0 <= point.y - self.top < self.height

    def overlap(self, other: "Rect") -> "Rect":
        """The part in common, which may have no width or height."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def trimmed(self, step: int) -> "Rect":
        """The largest part whose edges all lie at multiples of the step."""
        across, down = -self.left % step, -self.top % step
        width, height = (max(side // step, 0) * step for side in (self.width - across, self.height - down))
        return Rect(self.left + across, self.top + down, width, height)


def thinned(pixels: Frame, step: int) -> Frame:
    """A new frame, of every so many pixels each way."""
    return pixels.view(np.uint32)[::step, ::step].copy().view(np.uint8)


class Button(Enum):
    LEFT = "left"
    RIGHT = "right"
    MIDDLE = "middle"


class Screen(Protocol):
    def monitors(self) -> list[Rect]:
        """Each monitor's area. Origins may be negative."""

    def grab(self, region: Rect, step: int = 1) -> Frame:
        """The pixels of a region that lies on the monitors. The caller may keep the frame, but not change it.

        A step of 2 gives only every second pixel each way, of a region that is `trimmed` to that step.
        """

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        """Where grabs are slow, start one now; the very next `grab` of this region may return it."""

    def why_blind(self) -> str | None:
        """A cause and cure, if the platform suggests why windows might be missing from the frames."""


class Mouse(Protocol):
    def position(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def click(self, point: Point, button: Button) -> bool:
        """Move, press and release. Leaves no button down, even when interrupted.

        False if nothing was pressed: a modifier key was down, or the pointer would not go there. True promises
        nothing, since only the screen can show what a click did.
        """

    def modifier_held(self) -> bool:
        """Whether Ctrl, Alt, Shift or Super is down. False where the platform does not tell."""

    def why_ignored(self) -> str | None:
        """A cause and cure, if the platform suggests why moves and clicks might go nowhere."""


class Overlay(Protocol):
    """Something to draw on. Over the board, it stays on top, lets clicks through and never takes the focus."""

    catches_clicks: bool  # True once the desktop is found not to let them through; nothing shows from then on
    density: float  # the pixels that it can show in a unit

    def show(self, region: Rect, picture: Frame) -> None:
        """Replace what is drawn. Here alpha counts: 0 is clear, 255 is solid.

        The picture has a pixel a unit or, to be sharp on a Retina screen, more.
        """

    def hide(self) -> None: ...

    def tend(self) -> None:
        """Answer the desktop's events. Call it several times a second."""

    def close(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


class StopKey(Protocol):
    def pressed(self) -> bool:
        """Whether Esc has been pressed since the devices were opened."""

    def interrupted(self) -> bool:
        """Whether Ctrl-C has been pressed since then, in any window."""

    def restart_presses(self) -> int:
        """How often R, with which Google's game restarts, has been pressed since then."""


@dataclass(frozen=True)
class Devices:
    screen: Screen
    mouse: Mouse
    clock: Clock
    stop_key: StopKey
    # False where keys that are pressed in the browser's window never reach us, as on most Wayland desktops.
    hears_keys: bool = field(default=True, kw_only=True)
    # Presses and releases Ctrl in the window that has the focus. False if this desktop lets us send no key.
    tap_ctrl: Callable[[], bool] = field(default=lambda: False, kw_only=True)
    # Whether a mouse button is down. False where the platform does not tell.
    button_held: Callable[[], bool] = field(default=lambda: False, kw_only=True)
    # Has the window at a point take the mouse's moves, which on macOS only the active one does. False if it will not.
    bring_forward: Callable[[Point], bool] = field(default=lambda _: True, kw_only=True)
    # Closes a context menu, where the platform can tell that one is open.
    close_menu: Callable[[], None] = field(default=lambda: None, kw_only=True)
    # Waits up to so many seconds, and says whether anything has been drawn since it was last asked. Only a hint.
    await_drawing: Callable[[float], bool] | None = field(default=None, kw_only=True)
