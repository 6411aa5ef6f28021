"""Grabs only every so many pixels. The X server picks them out, so the others are never copied.

The RENDER extension shrinks the region into a pixmap, and MIT-SHM copies that into memory which we share. python-xlib
knows neither extension, so the requests are laid out here as in their specifications.
"""

import mmap
import os
import struct
import threading
from contextlib import suppress

import numpy as np
from Xlib import X
from Xlib.protocol import rq

from bot.desktop.x11.connection import Connection, packed
from bot.devices import Frame, Rect
from bot.errors import BotError

_QUERY_FORMATS, _CREATE_PICTURE, _COMPOSITE, _SET_TRANSFORM = 1, 4, 8, 28  # RENDER's requests
_GET_IMAGE, _ATTACH = 4, 6  # MIT-SHM's
_FORMAT = struct.Struct("=IxB2xH18x")  # its id, its depth, and the bit at which its red begins
_DEPTH, _RED_BIT = 24, 16
_SUBWINDOW_MODE, _COPY, _ONE, _ALL_PLANES = 1 << 8, 1, 1 << 16, 0xFFFFFFFF


class _QueryFormats(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(_QUERY_FORMATS), rq.RequestLength())
    _reply = rq.Struct(
        rq.Pad(2), rq.Card16("sequence_number"), rq.Pad(4), rq.Card32("count"), rq.Pad(20), rq.Binary("formats")
    )


class Thinner:
    """It connects at its first grab, since most screens never need it."""

    def __init__(self) -> None:
        self._server: Connection | None = None
        self._turn = threading.Lock()  # a grab ahead has a thread of its own

    def grab(self, region: Rect, step: int) -> Frame | None:
        """None if this server cannot do it, as when it is on another machine."""
        with self._turn, suppress(BotError, OSError):
            server = self._server or self._connect()
            if self._screen.overlap(region) == region:
                left, top, width, height = (side // step for side in region)
                shrunk = step * _ONE, 0, 0, 0, step * _ONE, 0, 0, 0, _ONE
                copied = _COPY, self._source, X.NONE, self._target, left, top, width, height
                fetched = self._pixmap, width, height, _ALL_PLANES, X.ZPixmap, self._segment
                server.ask(
                    packed(self._render, _SET_TRANSFORM, "I9i", self._source, *shrunk)
                    + packed(self._render, _COMPOSITE, "B3xIIIhh8xHH", *copied)
                    + packed(self._shm, _GET_IMAGE, "I4xHHIB3xI4x", *fetched)
                )
                return np.ndarray((height, width, 4), np.uint8, self._memory).copy()
        return None

    def close(self) -> None:
        if self._server:
            self._server.close()

    def _connect(self) -> Connection:
        """A failure leaves the connection broken, so that it is not tried again."""
        server = self._server = Connection()
        with server as display:
            screen, render, shm = display.screen(), *map(display.query_extension, ("RENDER", "MIT-SHM"))
            self._screen = Rect(0, 0, screen.width_in_pixels, screen.height_in_pixels)
            if not (render and shm and screen.root_depth == _DEPTH):
                raise BotError("this X server cannot thin a frame.")
            self._render, self._shm = render.major_opcode, shm.major_opcode
            reply = _QueryFormats(display=display.display, opcode=self._render)
            formats = _FORMAT.iter_unpack(reply.formats[: reply.count * _FORMAT.size])
            bgrx = next((number for number, *kind in formats if kind == [_DEPTH, _RED_BIT]), X.NONE)
            width, height = self._screen.width // 2, self._screen.height // 2
            self._pixmap = server.root.create_pixmap(width, height, _DEPTH).id
            self._source, self._target, self._segment = (display.display.allocate_resource_id() for _ in range(3))
            display.sync()
        whole_screen = self._source, server.root.id, bgrx, _SUBWINDOW_MODE, X.IncludeInferiors
        with os.fdopen(os.memfd_create("frame"), "r+b") as file:
            file.truncate(4 * width * height)
            self._memory = mmap.mmap(file.fileno(), 0)
            server.send_with_file(
                packed(self._shm, _ATTACH, "I4x", self._segment)
                + packed(self._render, _CREATE_PICTURE, "5I", *whole_screen)
                + packed(self._render, _CREATE_PICTURE, "3I4x", self._target, self._pixmap, bgrx),
                file.fileno(),
            )
        return server
