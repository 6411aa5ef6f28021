"""The mouse on X11, as requests written straight to the server's socket.

A game sends hundreds of clicks while the browser wants the same processor. Here a click is one small write, which the
kernel takes whole: no signal can part a press from its release, and no hand can come between the move and the press.
"""

import importlib
import socket
import struct
from contextlib import closing, suppress
from typing import Any

from bot.desktop import x11
from bot.desktop.system import mouse_failure
from bot.devices import Button, Point
from bot.errors import BotError

# From the X protocol and its XTEST extension. Lengths count 4-byte words.
_FAKE_INPUT = struct.Struct("=BBHBB18xhh8x")  # XTEST's opcode, request, length, event, button, x, y
_FAKE_INPUT_REQUEST = 2
_PRESS, _RELEASE, _MOTION = 4, 5, 6
_QUERY_POINTER = struct.Struct("=BxHI")  # opcode, length, window
_QUERY_POINTER_OPCODE = 38
_MESSAGE = struct.Struct("=BB14xhh12x")  # kind, an error's code, the pointer's x and y
_ERROR, _REPLY = 0, 1
_PARTING_TIME = 2.0  # seconds


class X11Mouse:
    def __init__(self, allow_wayland: bool) -> None:
        self._allow_wayland = allow_wayland
        self._awaiting_reply = False
        self._connect()

    def position(self) -> Point:
        if self._awaiting_reply:  # a signal broke off the last question, whose answer would pass for this one's
            self.close()
            self._connect()
        self._awaiting_reply = True
        point = self._ask_position()
        self._awaiting_reply = False
        return point

    def move(self, point: Point) -> None:
        self._send(self._request(_MOTION, 0, point))

    def click(self, point: Point, button: Button) -> None:
        self._send(self._request(_MOTION, 0, point) + self._strokes[button])

    def why_ignored(self) -> str | None:
        return x11.wayland_warning()

    def close(self) -> None:
        with self._socket, suppress(OSError):  # the display may be gone, which has been reported
            # The server drops what it has not yet read from a closed connection, so let it hang up first.
            self._socket.shutdown(socket.SHUT_WR)
            self._socket.settimeout(_PARTING_TIME)
            while self._socket.recv(_MESSAGE.size):
                pass

    def _connect(self) -> None:
        """Xlib finds the server and logs in. The connection is then ours alone."""
        with closing(_open_display()) as display:
            x11.check_server(display, self._allow_wayland)
            self.left_handed = x11.swaps_buttons(display)
            self._xtest = display.query_extension("XTEST").major_opcode
            self._question = _QUERY_POINTER.pack(
                _QUERY_POINTER_OPCODE, _QUERY_POINTER.size // 4, display.screen().root.id
            )
            self._socket = socket.socket(fileno=socket.dup(display.fileno()))
        left, right = (3, 1) if self.left_handed else (1, 3)
        self._strokes = {
            button: self._request(_PRESS, number) + self._request(_RELEASE, number)
            for button, number in ((Button.LEFT, left), (Button.MIDDLE, 2), (Button.RIGHT, right))
        }

    def _request(self, event: int, button: int, point: tuple[int, int] = (0, 0)) -> bytes:
        return _FAKE_INPUT.pack(self._xtest, _FAKE_INPUT_REQUEST, _FAKE_INPUT.size // 4, event, button, *point)

    def _send(self, requests: bytes) -> None:
        try:
            self._socket.sendall(requests)
        except OSError as error:
            raise mouse_failure(error) from error

    def _ask_position(self) -> Point:
        self._send(self._question)
        while True:
            try:
                kind, code, x, y = _MESSAGE.unpack(self._socket.recv(_MESSAGE.size, socket.MSG_WAITALL))
            except (OSError, struct.error) as error:
                raise mouse_failure("the X server closed the connection") from error
            if kind == _REPLY:
                return Point(x, y)
            if kind == _ERROR:
                raise mouse_failure(f"the X server answered with error {code}")
            # Anything else is news of a changed keyboard or button map, which every client gets.


def _open_display() -> Any:
    try:
        return importlib.import_module("Xlib.display").Display()
    except Exception as error:  # a display out of reach and a broken Xlib each fail in many ways
        raise BotError(x11.why_unloadable()) from error
