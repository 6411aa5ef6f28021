"""Hears keys on X11, through the RECORD extension. They wait in the socket until asked for, so it needs no thread."""

import struct
from collections.abc import Iterator

from bot.desktop.x11_connection import MESSAGE_SIZE, Connection, request

_GET_KEYBOARD_MAPPING, _GET_MODIFIER_MAPPING = 101, 119
_SHIFT, _CONTROL = 1, 4  # in a mask of modifiers
_ALT_AND_SUPER = range(0xFFE7, 0xFFEF)  # the keysyms of Meta, Alt, Super and Hyper
_USUAL_C = 54  # for a layout without Latin letters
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
        symbols = _key_symbols(server)
        self._names = {code: _KEYSYMS[row[0]] for code, row in symbols.items() if row[0] in _KEYSYMS}
        self._names |= {code: "modifier" for codes in modifier_keys(server).values() for code in codes}
        self._c_keys = {code for code, row in symbols.items() if ord("c") in row} or {_USUAL_C}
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
                    (held,) = struct.unpack_from("=H", reply, start + 28)
                    if kind == _KEY_PRESS and code in self._names:
                        yield self._names[code]
                    elif kind == _KEY_PRESS and code in self._c_keys and held & (_SHIFT | _CONTROL) == _CONTROL:
                        yield "ctrl-c"
        except OSError:  # the screen or the mouse reports a display that is gone
            self._alive = False

    def is_alive(self) -> bool:
        return self._alive

    def close(self) -> None:
        self._server.close()


def modifier_keys(server: Connection) -> dict[int, list[int]]:
    """The mask and the keys of Shift, Ctrl, Alt and Super. The last two may be on any bit, and so may Num Lock."""
    symbols, reply = _key_symbols(server), server.ask(request(_GET_MODIFIER_MAPPING))
    rows = (reply[MESSAGE_SIZE + bit * reply[1] :][: reply[1]] for bit in range(8))
    keys = {1 << bit: [code for code in row if code] for bit, row in enumerate(rows)}
    return {
        mask: codes
        for mask, codes in keys.items()
        if mask in (_SHIFT, _CONTROL) or any(each in _ALT_AND_SUPER for code in codes for each in symbols[code])
    }


def _key_symbols(server: Connection) -> dict[int, list[int]]:
    codes = range(server.setup.first_key, server.setup.last_key + 1)
    reply = server.ask(request(_GET_KEYBOARD_MAPPING, body=bytes([codes.start, len(codes)])))
    symbols = memoryview(reply)[MESSAGE_SIZE:].cast("I")
    return {code: list(symbols[index * reply[1] :][: reply[1]]) for index, code in enumerate(codes)}
