"""Hears keys on X11, through the RECORD extension. They wait in the socket until asked for, so it needs no thread."""

import struct
from collections.abc import Iterator

from bot.desktop.x11_connection import MESSAGE_SIZE, Connection, request

_GET_KEYBOARD_MAPPING = 101
_CREATE_CONTEXT, _ENABLE_CONTEXT = 1, 5
_ALL_CLIENTS = 3
_KEY_PRESS = 2
_CONTEXT = struct.Struct("=I4xIII18xBB4x")  # its id; one client and one range; the first and last kind of event
_KEYSYMS = {
    0xFF1B: "esc",
    0xFF0D: "enter",
    0xFF8D: "enter",
    0xFF51: "left",
    0xFF52: "up",
    0xFF53: "right",
    0xFF54: "down",
}


class X11Listener:
    def __init__(self) -> None:
        self._server = server = Connection()
        self._names = self._key_names()
        record = server.extension(b"RECORD")
        self._alive = record is not None
        if record:
            context = server.setup.first_id
            server.send(
                request(record, _CREATE_CONTEXT, _CONTEXT.pack(context, 1, 1, _ALL_CLIENTS, _KEY_PRESS, _KEY_PRESS))
            )
            server.send(request(record, _ENABLE_CONTEXT, struct.pack("=I", context)))

    def take(self) -> Iterator[str]:
        """The names of the keys that were pressed since the last call."""
        try:
            while self._alive and (reply := self._server.poll()):
                for start in range(MESSAGE_SIZE, len(reply), MESSAGE_SIZE):
                    kind, code = reply[start : start + 2]
                    if kind == _KEY_PRESS and code in self._names:
                        yield self._names[code]
        except OSError:  # the screen or the mouse reports a display that is gone
            self._alive = False

    def is_alive(self) -> bool:
        return self._alive

    def close(self) -> None:
        self._server.close()

    def _key_names(self) -> dict[int, str]:
        codes = range(self._server.setup.first_key, self._server.setup.last_key + 1)
        reply = self._server.ask(request(_GET_KEYBOARD_MAPPING, body=bytes([codes.start, len(codes)])))
        unshifted = memoryview(reply)[MESSAGE_SIZE:].cast("I")[:: reply[1]]
        return {code: _KEYSYMS[keysym] for code, keysym in zip(codes, unshifted, strict=True) if keysym in _KEYSYMS}
