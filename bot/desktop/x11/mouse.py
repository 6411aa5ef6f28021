"""The mouse on X11, through the XTEST extension.

A click, and the question whether it has arrived, are one small write, which the kernel takes whole. So no signal can
part a press from its release, and no hand can come between the move and the press.
"""

import time
from contextlib import ExitStack

from Xlib import X

from bot.desktop.x11 import packed
from bot.desktop.x11.connection import Connection, brief_connection
from bot.desktop.x11.display import XWAYLAND
from bot.desktop.x11.keys import modifier_keys
from bot.devices import Button, Point, Rect
from bot.errors import BotError

THAW_PATIENCE, _THAW_POLL = 0.5, 0.0002  # seconds

_BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask
_ELSEWHERE = Point(-10_000, -10_000)  # for a pointer on another screen of the display
_LEFT_HANDED = [3, 2, 1]  # the server applies this mapping to injected clicks too


class X11Mouse:
    """It is a driver, and the witness for every driver."""

    def __init__(self, allow_wayland: bool) -> None:
        self._server = Connection()
        with ExitStack() as on_failure, self._server as display:
            on_failure.callback(self._server.close)
            if not allow_wayland and display.query_extension("XWAYLAND"):
                raise BotError(XWAYLAND)
            if not display.has_extension("XTEST"):
                raise BotError("this X server lets no program move the mouse. Start it with its XTEST extension on.")
            self.left_handed = list(display.get_pointer_mapping()[:3]) == _LEFT_HANDED
            self._modifiers = sum(modifier_keys(display))
            self._screen = Rect(0, 0, display.screen().width_in_pixels, display.screen().height_in_pixels)
            self._xtest = display.display.get_extension_major("XTEST")
            on_failure.pop_all()
        left, right = (3, 1) if self.left_handed else (1, 3)
        numbers = {Button.LEFT: left, Button.MIDDLE: 2, Button.RIGHT: right}
        self._strokes = {button: packed.stroke(self._xtest, number) for button, number in numbers.items()}
        self._query = packed.query_pointer(self._server.root.id)
        self._clear = False  # whether no button and no modifier key was down at the latest answer
        self._after_click: tuple[Point, int] | None = None

    def position(self) -> Point:
        return self._ask()[0]

    def move(self, point: Point) -> None:
        if self._ask(packed.motion(self._xtest, point))[0] == _ELSEWHERE:  # as with DISPLAY=:0.1
            with brief_connection() as display:  # XTEST keeps to the screen that has the pointer
                display.screen().root.warp_pointer(*point)
                display.sync()

    def click(self, point: Point, button: Button) -> bool:
        if not self._screen.holds(point):  # the server would click at the edge
            return False
        self._after_click = self._ask(packed.motion(self._xtest, point) + self._strokes[button])
        return True

    def modifier_held(self) -> bool:
        return bool(self._ask()[1] & self._modifiers)

    def ready(self, keys_touched: bool) -> bool:
        if keys_touched or not self._clear:
            place, held = self._ask()
            if place == _ELSEWHERE:
                self.move(Point(self._screen.width // 2, self._screen.height // 2))
                place, held = self._ask()
            self._await_release(place, held)
        return self._clear

    def arrived(self, point: Point) -> bool:
        answer, self._after_click = self._after_click or self._ask(), None
        return self._await_release(*answer) == point and self._clear

    def close(self) -> None:
        self._server.finish()
        self._server.close()

    def _await_release(self, place: Point, held: int) -> Point:
        """Openbox and xfwm4 freeze the pointer at each press. A move meanwhile would take the release along."""
        deadline = time.perf_counter() + THAW_PATIENCE
        while held & _BUTTONS and time.perf_counter() < deadline:
            time.sleep(_THAW_POLL)
            place, held = self._ask()
        return place

    def _ask(self, first: bytes = b"") -> tuple[Point, int]:
        """Where the pointer is and what is held, once the server has carried out `first`."""
        self._clear = False
        if self._server.broken:
            self.close()
            self._server = Connection()
        place, held = packed.pointer_in(self._server.ask(first + self._query))
        self._clear = place is not None and not held & (_BUTTONS | self._modifiers)
        return place or _ELSEWHERE, held
