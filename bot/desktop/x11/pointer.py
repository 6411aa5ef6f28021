"""Asks the X server where the pointer is, and which buttons and modifier keys are down."""

import struct

from bot.desktop.shared.mouse import NOWHERE
from bot.desktop.x11.connection import Connection, packed
from bot.desktop.x11.keys import modifier_mask
from bot.devices import Point

_QUERY_POINTER = 38
_REPLY = struct.Struct("=x?14xhh4xH6x")  # whether it is on our screen of the display; x, y; the mask of what is held


class PointerQuery:
    def __init__(self) -> None:
        self._server = Connection()
        with self._server as display:
            self.modifiers = modifier_mask(display)
        self._query = packed(_QUERY_POINTER, 0, "I", self._server.root.id)

    def position(self) -> Point:
        return self.ask()[0]

    def modifier_held(self) -> bool:
        return bool(self.ask()[1] & self.modifiers)

    def ask(self, first: bytes = b"") -> tuple[Point, int]:
        """Where the pointer is and the mask of what is held, once the server has carried out `first`."""
        same_screen, x, y, held = _REPLY.unpack(self._connection().ask(first + self._query))
        return Point(x, y) if same_screen else NOWHERE, held

    def close(self) -> None:
        self._server.finish()
        self._server.close()

    def _connection(self) -> Connection:
        if self._server.broken:
            self.close()
            self._server = Connection()
        return self._server
