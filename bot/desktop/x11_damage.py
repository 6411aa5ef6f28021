"""Hears from the X server when anything is drawn, through its DAMAGE extension.

A grab that finds nothing new takes processor time from the browser, and holds up the server that both depend on.
"""

import struct

from bot.desktop.x11_connection import Connection, request

_QUERY_VERSION, _CREATE, _SUBTRACT = 0, 1, 3
_NON_EMPTY = 3  # one event, and no more until the damage has been subtracted


class Damage:
    def __init__(self) -> None:
        self._server = server = Connection()
        self._forget = b""
        if opcode := server.extension(b"DAMAGE"):
            server.ask(request(opcode, _QUERY_VERSION, struct.pack("=II", 1, 1)))
            server.send(request(opcode, _CREATE, struct.pack("=IIB", server.setup.first_id, server.root, _NON_EMPTY)))
            self._forget = request(opcode, _SUBTRACT, struct.pack("=III", server.setup.first_id, 0, 0))

    def await_drawing(self, seconds: float) -> bool:
        try:
            if drawn := self._server.await_event(seconds):
                self._server.send(self._forget)
        except OSError:
            return False  # the display is gone, which the next grab reports
        return drawn

    def close(self) -> None:
        self._server.close()
