"""The mouse on X11, through the XTEST extension.

A game sends hundreds of clicks while the browser wants the same processor. Here a click is one small write, which the
kernel takes whole: no signal can part a press from its release, and no hand can come between the move and the press.
"""

import struct
import time
from contextlib import ExitStack

from bot.desktop import x11
from bot.desktop.system import mouse_failure
from bot.desktop.x11_connection import Connection, request
from bot.desktop.x11_keys import modifier_keys
from bot.devices import Button, Point
from bot.errors import BotError

_QUERY_POINTER, _GET_POINTER_MAPPING = 38, 117
_FAKE_INPUT = 2
_PRESS, _RELEASE, _MOTION = 4, 5, 6
_INPUT = struct.Struct("=BB18xhh8x")  # event, button, x, y
_POINTER = struct.Struct("=16xhh4xH6x")  # x, y, and the mask of buttons and keys
_BUTTONS = 0x700
_THAW_PATIENCE, _THAW_POLL = 0.5, 0.0002  # seconds
_LEFT_HANDED = bytes([3, 2, 1])  # the server applies this mapping to injected clicks too


class X11Mouse:
    def __init__(self, allow_wayland: bool) -> None:
        self._server = server = Connection()
        with ExitStack() as on_failure:
            on_failure.callback(server.close)
            if not allow_wayland and server.extension(b"XWAYLAND"):
                raise BotError(x11.XWAYLAND)
            if not (xtest := server.extension(b"XTEST")):
                raise BotError("this X server lets no program move the mouse. Start it with its XTEST extension on.")
            self.left_handed = server.ask(request(_GET_POINTER_MAPPING))[32:35] == _LEFT_HANDED
            self._modifiers = sum(modifier_keys(server))
            on_failure.pop_all()
        self._xtest = xtest
        self._where = request(_QUERY_POINTER, body=struct.pack("=I", server.root))
        self._awaiting_reply = False
        self._clear = False  # whether no button and no modifier was down at the latest answer
        self._after_click: tuple[Point, int] | None = None
        left, right = (3, 1) if self.left_handed else (1, 3)
        self._strokes = {
            button: self._input(_PRESS, number) + self._input(_RELEASE, number)
            for button, number in ((Button.LEFT, left), (Button.MIDDLE, 2), (Button.RIGHT, right))
        }

    def position(self) -> Point:
        return self._ask()[0]

    def move(self, point: Point) -> None:
        self._send(self._input(_MOTION, 0, point))

    def click(self, point: Point, button: Button) -> bool:
        self._after_click = self._ask(first=self._input(_MOTION, 0, point) + self._strokes[button])
        return True

    def modifier_held(self) -> bool:
        return bool(self._ask()[1] & self._modifiers)

    def ready(self, keys_touched: bool) -> bool:
        if keys_touched or not self._clear:
            self._await_release(*self._ask())
        return self._clear

    def arrived(self, point: Point) -> bool:
        answer, self._after_click = self._after_click or self._ask(), None
        return self._await_release(*answer) == point and self._clear

    def _await_release(self, place: Point, held: int) -> Point:
        """Openbox and xfwm4 freeze the pointer at each press. A move meanwhile would take the release along."""
        deadline = time.perf_counter() + _THAW_PATIENCE
        while held & _BUTTONS and time.perf_counter() < deadline:
            time.sleep(_THAW_POLL)
            place, held = self._ask()
        return place

    def _ask(self, first: bytes = b"") -> tuple[Point, int]:
        """Where the pointer is and what is held, once the server has carried out `first`."""
        if self._awaiting_reply:  # a signal broke off the last question, whose answer would pass for this one's
            self.close()
            self._server = Connection()
        self._awaiting_reply, self._clear = True, False
        try:
            x, y, held = _POINTER.unpack(self._server.ask(first + self._where))
        except OSError as error:
            raise mouse_failure(error) from error
        self._awaiting_reply, self._clear = False, not held & (_BUTTONS | self._modifiers)
        return Point(x, y), held

    def close(self) -> None:
        self._server.finish()
        self._server.close()

    def _input(self, event: int, button: int, point: tuple[int, int] = (0, 0)) -> bytes:
        return request(self._xtest, _FAKE_INPUT, _INPUT.pack(event, button, *point))

    def _send(self, requests: bytes) -> None:
        try:
            self._server.send(requests)
        except OSError as error:
            raise mouse_failure(error) from error
