"""The mouse's requests, laid out by hand as in the X protocol's specification.

Through python-xlib, a click takes nearly twice as long.
"""

import struct

from Xlib import X

from bot.devices import Point

_FAKE_INPUT, _QUERY_POINTER = 2, 38
_INPUT = struct.Struct("=BBHBB18xhh8x")  # the extension, the request, its length in words; the event, button, x and y
_QUERY = struct.Struct("=BxHI")  # the request, its length in words, the root window
_POINTER = struct.Struct("=x?14xhh4xH6x")  # whether it is on that root's screen; x, y; the buttons and keys held


def motion(xtest: int, point: Point) -> bytes:
    return _INPUT.pack(xtest, _FAKE_INPUT, _INPUT.size // 4, X.MotionNotify, 0, *point)


def stroke(xtest: int, button: int) -> bytes:
    events = X.ButtonPress, X.ButtonRelease
    return b"".join(_INPUT.pack(xtest, _FAKE_INPUT, _INPUT.size // 4, event, button, 0, 0) for event in events)


def query_pointer(root: int) -> bytes:
    return _QUERY.pack(_QUERY_POINTER, _QUERY.size // 4, root)


def pointer_in(reply: bytes) -> tuple[Point | None, int]:
    """Where it is, unless that is on another screen of the display, and the mask of what is held."""
    same_screen, x, y, held = _POINTER.unpack(reply)
    return Point(x, y) if same_screen else None, held
