"""The mouse on X11, through the XTEST extension.

A click is one small write, which the kernel takes whole. So no signal can part a press from its release, and no hand
can come between the move and the press.
"""

import time
from collections import deque
from contextlib import ExitStack

from Xlib import X

from bot.desktop.shared.mouse import Driver
from bot.desktop.x11 import packed
from bot.desktop.x11.connection import Connection, brief_connection
from bot.desktop.x11.display import XWAYLAND, wayland_warning
from bot.desktop.x11.keys import modifier_mask
from bot.devices import Button, Point, Rect
from bot.errors import BotError

THAW_PATIENCE, _THAW_POLL = 0.5, 0.0002  # seconds

_BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask
_ELSEWHERE = Point(-10_000, -10_000)  # for a pointer on another screen of the display
_LEFT_HANDED = [3, 2, 1]  # the server applies this mapping to injected clicks too
_REMEMBERED_CLICKS = 128  # more than go out before a cover is noticed


class Xtest:
    """Our own driver. It also tells what is held down, whichever driver clicks."""

    def __init__(self, allow_wayland: bool) -> None:
        self._server = Connection()
        with ExitStack() as on_failure, self._server as display:
            on_failure.callback(self._server.close)
            if not allow_wayland and display.query_extension("XWAYLAND"):
                raise BotError(XWAYLAND)
            if not display.has_extension("XTEST"):
                raise BotError("this X server lets no program move the mouse. Start it with its XTEST extension on.")
            self.left_handed = list(display.get_pointer_mapping()[:3]) == _LEFT_HANDED
            self.modifiers = modifier_mask(display)
            self._screen = Rect(0, 0, display.screen().width_in_pixels, display.screen().height_in_pixels)
            self._xtest = display.display.get_extension_major("XTEST")
            on_failure.pop_all()
        left, right = (3, 1) if self.left_handed else (1, 3)
        numbers = {Button.LEFT: left, Button.MIDDLE: 2, Button.RIGHT: right}
        self._strokes = {button: packed.stroke(self._xtest, number) for button, number in numbers.items()}
        self._query = packed.query_pointer(self._server.root.id)

    def position(self) -> Point:
        return self.ask()[0]

    def move(self, point: Point) -> None:
        if self.ask(packed.motion(self._xtest, point))[0] == _ELSEWHERE:  # as with DISPLAY=:0.1
            with brief_connection() as display:  # XTEST keeps to the screen that has the pointer
                display.screen().root.warp_pointer(*point)
                display.sync()

    def click(self, point: Point, button: Button) -> bool:
        if not self._screen.holds(point):  # the server would click at the edge
            return False
        self._connection().send(packed.motion(self._xtest, point) + self._strokes[button])
        return True

    def fetch_pointer(self) -> None:
        """Bring it over from another screen of the display."""
        self.move(Point(self._screen.width // 2, self._screen.height // 2))

    def ask(self, first: bytes = b"") -> tuple[Point, int]:
        """Where the pointer is and the mask of what is held, once the server has carried out `first`."""
        place, held = packed.pointer_in(self._connection().ask(first + self._query))
        return place or _ELSEWHERE, held

    def close(self) -> None:
        self._server.finish()
        self._server.close()

    def _connection(self) -> Connection:
        if self._server.broken:
            self.close()
            self._server = Connection()
        return self._server


class X11Mouse:
    """Openbox and xfwm4 freeze the pointer at each press, and a move meanwhile would take the release along.

    So whatever follows a click first waits until the button is seen to be up.
    """

    def __init__(self, driver: Driver, server: Xtest) -> None:
        self._driver, self._server = driver, server
        self._thaws_by = 0.0  # the deadline for our latest click, until it is seen to be over
        self.latest_clicks: deque[Point] = deque(maxlen=_REMEMBERED_CLICKS)

    def position(self) -> Point:
        return self._driver.position()

    def move(self, point: Point) -> None:
        if self._thaws_by:
            self._await_thaw()
        self._driver.move(point)

    def click(self, point: Point, button: Button) -> bool:
        place, held = self._await_thaw()
        if held & (_BUTTONS | self._server.modifiers):
            return False
        if place == _ELSEWHERE:
            self._server.fetch_pointer()
        self._thaws_by = time.perf_counter() + THAW_PATIENCE
        self.latest_clicks.append(point)
        return self._driver.click(point, button)

    def modifier_held(self) -> bool:
        return bool(self._server.ask()[1] & self._server.modifiers)

    def button_held(self) -> bool:
        return bool(self._await_thaw()[1] & _BUTTONS)

    def why_ignored(self) -> str | None:
        return wayland_warning()

    def _await_thaw(self) -> tuple[Point, int]:
        place, held = self._server.ask()
        while held & _BUTTONS and time.perf_counter() < self._thaws_by:
            time.sleep(_THAW_POLL)
            place, held = self._server.ask()
        self._thaws_by = 0
        return place, held


def position_on(server: Connection) -> Point:
    with server:
        pointer = server.root.query_pointer()
    return Point(pointer.root_x, pointer.root_y) if pointer.same_screen else _ELSEWHERE
