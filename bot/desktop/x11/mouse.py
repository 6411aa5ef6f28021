"""The mouse on X11, through the XTEST extension.

A click is one small write, which the kernel takes whole. So no signal can part a press from its release, and no hand
can come between the move and the press.
"""

import time
from collections import deque

from Xlib import X

from bot.desktop.shared.mouse import NOWHERE, DesktopMouse, Driver
from bot.desktop.x11.connection import brief_connection, packed
from bot.desktop.x11.display import XWAYLAND, wayland_warning
from bot.desktop.x11.pointer import PointerQuery
from bot.devices import Button, Point, Rect
from bot.errors import BotError

THAW_PATIENCE, _THAW_POLL = 0.5, 0.0002  # seconds

_FAKE_INPUT = 2
_BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask
_LEFT_HANDED = [3, 2, 1]  # the server applies this mapping to injected clicks too
_REMEMBERED_CLICKS = 128  # more than go out before a cover is noticed
_NO_XTEST = "this X server lets no program move the mouse. Start it with its XTEST extension on."


class Xtest(PointerQuery):
    """Our own driver."""

    def __init__(self, allow_wayland: bool) -> None:
        super().__init__()
        with self._server as display:
            xtest, refused = display.query_extension("XTEST"), display.query_extension("XWAYLAND") and not allow_wayland
            self.left_handed = list(display.get_pointer_mapping()[:3]) == _LEFT_HANDED
            self._screen = Rect(0, 0, display.screen().width_in_pixels, display.screen().height_in_pixels)
        if refused or not xtest:
            self.close()
            raise BotError(XWAYLAND if refused else _NO_XTEST)
        self._xtest = xtest.major_opcode
        left, right = (3, 1) if self.left_handed else (1, 3)
        self._strokes = {
            button: self._input(X.ButtonPress, number) + self._input(X.ButtonRelease, number)
            for button, number in {Button.LEFT: left, Button.MIDDLE: 2, Button.RIGHT: right}.items()
        }

    def move(self, point: Point) -> None:
        if self.ask(self._input(X.MotionNotify, 0, *point))[0] == NOWHERE:  # as with DISPLAY=:0.1
            with brief_connection() as display:  # XTEST keeps to the screen that has the pointer
                display.screen().root.warp_pointer(*point)
                display.sync()

    def click(self, point: Point, button: Button) -> bool:
        if not self._screen.holds(point):  # the server would click at the edge
            return False
        self._connection().send(self._input(X.MotionNotify, 0, *point) + self._strokes[button])
        return True

    def _input(self, event: int, button: int, x: int = 0, y: int = 0) -> bytes:
        return packed(self._xtest, _FAKE_INPUT, "BB18xhh8x", event, button, x, y)


class X11Mouse(DesktopMouse):
    """Openbox and xfwm4 freeze the pointer at each press, and a move meanwhile would take the release along.

    So whatever follows a click first waits until the button is seen to be up.
    """

    def __init__(self, driver: Driver, server: Xtest) -> None:
        super().__init__(driver, server.modifier_held, wayland_warning)
        self._server = server
        self._thaws_by = 0.0  # the deadline for our latest click, until it is seen to be over
        self.latest_clicks: deque[Point] = deque(maxlen=_REMEMBERED_CLICKS)

    def move(self, point: Point) -> None:
        if self._thaws_by:
            self._await_thaw()
        self._driver.move(point)

    def click(self, point: Point, button: Button) -> bool:
        place, held = self._await_thaw()
        if held & (_BUTTONS | self._server.modifiers):
            return False
        if place == NOWHERE:
            self._server.move(point)  # from another screen of the display
        self._thaws_by = time.perf_counter() + THAW_PATIENCE
        self.latest_clicks.append(point)
        return self._driver.click(point, button)

    def button_held(self) -> bool:
        return bool(self._await_thaw()[1] & _BUTTONS)

    def _await_thaw(self) -> tuple[Point, int]:
        place, held = self._server.ask()
        while held & _BUTTONS and time.perf_counter() < self._thaws_by:
            time.sleep(_THAW_POLL)
            place, held = self._server.ask()
        self._thaws_by = 0
        return place, held
