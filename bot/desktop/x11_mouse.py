"""The mouse on X11, through the XTEST extension.

A game sends hundreds of clicks while the browser wants the same processor. Here a click is one small write, which the
kernel takes whole: no signal can part a press from its release, and no hand can come between the move and the press.
"""

import struct
from contextlib import ExitStack

from bot.desktop import x11
from bot.desktop.system import mouse_failure
from bot.desktop.x11_connection import Connection, request
from bot.devices import Button, Point
from bot.errors import BotError

_QUERY_POINTER, _GET_POINTER_MAPPING = 38, 117
_FAKE_INPUT = 2
_PRESS, _RELEASE, _MOTION = 4, 5, 6
_INPUT = struct.Struct("=BB18xhh8x")  # event, button, x, y
_POINTER = struct.Struct("=16xhh12x")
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
            on_failure.pop_all()
        self._xtest = xtest
        self._where = request(_QUERY_POINTER, body=struct.pack("=I", server.root))
        self._awaiting_reply = False
        left, right = (3, 1) if self.left_handed else (1, 3)
        self._strokes = {
            button: self._input(_PRESS, number) + self._input(_RELEASE, number)
            for button, number in ((Button.LEFT, left), (Button.MIDDLE, 2), (Button.RIGHT, right))
        }

    def position(self) -> Point:
        if self._awaiting_reply:  # a signal broke off the last question, whose answer would pass for this one's
            self.close()
            self._server = Connection()
        self._awaiting_reply = True
        try:
            reply = self._server.ask(self._where)
        except OSError as error:
            raise mouse_failure(error) from error
        self._awaiting_reply = False
        return Point(*_POINTER.unpack(reply))

    def move(self, point: Point) -> None:
        self._send(self._input(_MOTION, 0, point))

    def click(self, point: Point, button: Button) -> None:
        self._send(self._input(_MOTION, 0, point) + self._strokes[button])

    def why_ignored(self) -> str | None:
        return x11.wayland_warning()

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
