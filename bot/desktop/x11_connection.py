"""A connection to the X server, for the few requests that the mouse, the stop key and the wait for a frame need.

python-xlib and pynput would take a third of the time from launch to the first click. libxcb, which mss loads anyway,
finds the server and logs in; the requests are laid out as in the X protocol's specification.
"""

import ctypes
import select
import socket
import struct
from contextlib import suppress
from typing import NamedTuple

from bot.desktop import x11
from bot.errors import BotError

MESSAGE_SIZE = 32  # of an error, an event, or the head of a reply

_HEAD = struct.Struct("=BB2xI")
_ERROR, _REPLY = 0, 1  # any other kind of message is an event
_SETUP = struct.Struct("=12xI8xH3xB4xBB4x")
_QUERY_EXTENSION = 98
_PATIENCE = 10  # seconds for the server to take a request or to answer it
_PARTING_TIME = 2.0  # seconds


class _Setup(NamedTuple):
    first_id: int  # for a resource of ours
    vendor_length: int
    formats: int
    first_key: int
    last_key: int


def request(opcode: int, detail: int = 0, body: bytes = b"") -> bytes:
    body += bytes(-len(body) % 4)
    return struct.pack("=BBH", opcode, detail, 1 + len(body) // 4) + body


class Connection:
    """Its methods raise OSError once the server is gone."""

    def __init__(self) -> None:
        try:
            self._xcb = xcb = ctypes.CDLL("libxcb.so.1")
        except OSError as error:
            raise BotError(f"cannot reach the X server ({error}). {x11.XCB_CURE}") from error
        xcb.xcb_connect.restype = xcb.xcb_get_setup.restype = ctypes.c_void_p
        self._handle = ctypes.c_void_p(xcb.xcb_connect(None, None))
        if xcb.xcb_connection_has_error(self._handle):
            xcb.xcb_disconnect(self._handle)
            raise BotError(x11.why_unreachable())
        address = xcb.xcb_get_setup(self._handle)
        self.setup = setup = _Setup(*_SETUP.unpack(ctypes.string_at(address, _SETUP.size)))
        screens = address + _SETUP.size + setup.vendor_length + -setup.vendor_length % 4 + 8 * setup.formats
        self.root = ctypes.c_uint32.from_address(screens).value
        self._socket = socket.socket(fileno=socket.dup(xcb.xcb_get_file_descriptor(self._handle)))
        self._socket.setblocking(True)
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):  # Python's own timeout would poll before each call
            self._socket.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _PATIENCE, 0))
        self.send = self._socket.sendall

    def ask(self, question: bytes) -> bytes:
        self.send(question)
        while not (reply := self._receive()):
            pass
        return reply

    def poll(self) -> bytes | None:
        """The next reply, if one has come."""
        while select.select([self._socket], [], [], 0)[0]:
            if reply := self._receive():
                return reply
        return None

    def await_event(self, seconds: float) -> bool:
        """Whether one has come in that time. No reply may be due."""
        return bool(select.select([self._socket], [], [], seconds)[0]) and not self._receive()

    def extension(self, name: bytes) -> int | None:
        """Its opcode, if the server has it."""
        present, opcode = self.ask(request(_QUERY_EXTENSION, body=struct.pack("=H2x", len(name)) + name))[8:10]
        return opcode if present else None

    def finish(self) -> None:
        """Let the server hang up first, or it may drop the requests that it has not yet read."""
        with suppress(OSError):  # the display may be gone, which has been reported
            self._socket.shutdown(socket.SHUT_WR)
            self._socket.settimeout(_PARTING_TIME)
            while self._socket.recv(MESSAGE_SIZE):
                pass

    def close(self) -> None:
        self._socket.close()
        handle, self._handle = self._handle, ctypes.c_void_p()  # null, which libxcb ignores, if closed again
        self._xcb.xcb_disconnect(handle)

    def _receive(self) -> bytes | None:
        """A whole reply, or None for an event: every client is told of a changed key map."""
        head = self._read(MESSAGE_SIZE)
        kind, error, words = _HEAD.unpack_from(head)
        if kind == _ERROR:
            raise OSError(f"the X server answered with error {error}")
        return head + self._read(4 * words) if kind == _REPLY else None

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (part := self._socket.recv(size - len(data))):
                raise OSError("the X server closed the connection")
            data += part
        return data
