"""The few PODs, PipeWire's binary values, that a video stream needs. The numbers are those of the spa headers.

PipeWire builds and parses them in inline C functions, which its library does not export.
"""

import struct

FORMAT = 4  # the parameter that holds what was agreed
META_CURSOR, META_TRANSFORM = 5, 8

_ID, _INT, _OBJECT, _CHOICE = 3, 4, 15, 19  # types
_RANGE, _ENUM = 1, 3  # choices
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_ENUM_FORMAT, _BUFFERS, _META = 3, 5, 6  # parameters
_MEDIA_TYPE, _MEDIA_SUBTYPE, _VIDEO_FORMAT, _VIDEO_SIZE = 1, 2, 0x20001, 0x20003  # a format's keys
_META_TYPE, _META_SIZE = 1, 2
_BUFFER_COUNT = 1
_VIDEO, _RAW, _BGRX, _BGRA = 2, 1, 8, 12
_CURSOR_BYTES, _BITMAP_BYTES = 28, 20  # without the pointer's picture


def wanted_format() -> bytes:
    """Raw BGRx or BGRA. Naming no modifier asks for buffers in ordinary memory."""
    pixels = _choice(_ENUM, _ID, _BGRX, _BGRX, _BGRA)
    keys = {_MEDIA_TYPE: _id(_VIDEO), _MEDIA_SUBTYPE: _id(_RAW), _VIDEO_FORMAT: pixels}
    return _object(_FORMAT_OBJECT, _ENUM_FORMAT, keys)


def wanted_cursor() -> bytes:
    """Room beside each frame for the pointer. The compositor insists on room for its picture too."""
    usual, most = (_CURSOR_BYTES + _BITMAP_BYTES + 4 * side**2 for side in (64, 1024))
    size = _choice(_RANGE, _INT, usual, _CURSOR_BYTES, most)
    return _object(_META_OBJECT, _META, {_META_TYPE: _id(META_CURSOR), _META_SIZE: size})


def wanted_transform() -> bytes:
    """Room beside each frame for how it is turned. sway and Hyprland send a rotated monitor lying on its side."""
    size = _pod(_INT, struct.pack("I", 4))
    return _object(_META_OBJECT, _META, {_META_TYPE: _id(META_TRANSFORM), _META_SIZE: size})


def wanted_buffers() -> bytes:
    """We always hold one. With the two that sway's portal would settle for, it runs out, and drops the latest frame."""
    return _object(_BUFFERS_OBJECT, _BUFFERS, {_BUFFER_COUNT: _choice(_RANGE, _INT, 8, 4, 32)})


def video_size(agreed: bytes) -> tuple[int, int] | None:
    """The width and height in a format."""
    at = 16  # past the size, type, object type and parameter
    while at < len(agreed):
        key, _, size, kind = struct.unpack_from("4I", agreed, at)
        if key == _VIDEO_SIZE:
            width, height = struct.unpack_from("2I", agreed, at + (32 if kind == _CHOICE else 16))
            return width, height
        at += 16 + size + -size % 8
    return None


def _pod(kind: int, body: bytes) -> bytes:
    return struct.pack("2I", len(body), kind) + body + bytes(-len(body) % 8)


def _id(number: int) -> bytes:
    return _pod(_ID, struct.pack("I", number))


def _choice(how: int, kind: int, default: int, *values: int) -> bytes:
    return _pod(_CHOICE, struct.pack(f"5I{len(values)}I", how, 0, 4, kind, default, *values))


def _object(kind: int, parameter: int, keys: dict[int, bytes]) -> bytes:
    properties = b"".join(struct.pack("2I", key, 0) + value for key, value in keys.items())
    return _pod(_OBJECT, struct.pack("2I", kind, parameter) + properties)
