"""The mouse on X11, through the XTEST extension.

A click, and the question whether it has arrived, are one small write, which the kernel takes whole. So no signal can
part a press from its release, and no hand can come between the move and the press.
"""

import time
from contextlib import ExitStack

from Xlib import X

from bot.desktop.x11.connection import Connection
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
            self._several_screens = display.screen_count() > 1
            on_failure.pop_all()
        left, right = (3, 1) if self.left_handed else (1, 3)
        self._numbers = {Button.LEFT: left, Button.MIDDLE: 2, Button.RIGHT: right}
        self._clear = False  # whether no button and no modifier key was down at the latest answer
        self._after_click: tuple[Point, int] | None = None

    def position(self) -> Point:
        return self._ask()[0]

    def move(self, point: Point) -> None:
        self._ask(point)

    def click(self, point: Point, button: Button) -> bool:
        if not self._screen.holds(point):  # the server would click at the edge
            return False
        self._after_click = self._ask(point, button)
        return True

    def modifier_held(self) -> bool:
        return bool(self._ask()[1] & self._modifiers)

    def ready(self, keys_touched: bool) -> bool:
        if keys_touched or not self._clear:
            place, held = self._ask()
            if place == _ELSEWHERE:
                place, held = self._ask(Point(self._screen.width // 2, self._screen.height // 2))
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

    def _ask(self, point: Point | None = None, button: Button | None = None) -> tuple[Point, int]:
        """Where the pointer is and what is held, after a move or a click if one is given."""
        self._clear = False
        if self._server.broken:
            self.close()
            self._server = Connection()
        root = self._server.root
        with self._server as display:
            if point and self._several_screens:  # as with DISPLAY=:0.1. XTEST keeps to the one that has the pointer.
                root.warp_pointer(*point)
            if point:
                display.xtest_fake_input(X.MotionNotify, x=point.x, y=point.y)
            if button:
                display.xtest_fake_input(X.ButtonPress, self._numbers[button])
                display.xtest_fake_input(X.ButtonRelease, self._numbers[button])
            pointer = root.query_pointer()
        if not pointer.same_screen:
            return _ELSEWHERE, pointer.mask
        self._clear = not pointer.mask & (_BUTTONS | self._modifiers)
        return Point(pointer.root_x, pointer.root_y), pointer.mask
