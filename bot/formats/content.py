"""Tells a picture from a text by its content, and takes in no more than either could need."""

import re
from io import BytesIO
from pathlib import Path
from typing import IO

from bot.errors import BotError
from bot.formats.grids import LIMIT

MOST_TEXT_BYTES = 1_000_000
MOST_PICTURE_BYTES = 400_000_000  # the largest picture, not compressed

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0|II[*+]\0|MM\0[*+]|....ftyp(....){0,6}avi[fs]",
    re.DOTALL,
)
_HEIC = re.compile(rb"....ftyp(hei[cmsx]|hev[cx]|m[is]f1)", re.DOTALL)


def load_file(path: Path) -> str | BytesIO | Path:
    """A picture on disk stays there, so that it is not held both as bytes and as pixels."""
    try:
        with path.open("rb") as file:
            if path.is_file() and _PICTURE.match(file.peek()):
                return path
            return load(file)
    except (OSError, ValueError) as error:
        raise BotError(f"cannot read it: {getattr(error, 'strerror', error)}. Check the file's name.") from error


def load(stream: IO[bytes]) -> str | BytesIO:
    """The text, or the bytes of the picture."""
    data = stream.read(MOST_TEXT_BYTES + 1)
    if not data:
        raise BotError("it is empty, so there is no grid and no picture. Check where it came from.")
    if _PICTURE.match(data):
        return _whole_picture(data, stream)
    if _HEIC.match(data):
        raise BotError(
            "it is a HEIC picture, as an iPhone takes, and those cannot be read. Export it as a JPEG: in Preview or "
            "Photos on a Mac, use File > Export. "
            "To make an iPhone take JPEGs, choose Settings > Camera > Formats > Most Compatible."
        )
    try:
        if len(data) > MOST_TEXT_BYTES:
            raise BotError(f"it is not a picture of a kind that can be read, and too large for a grid. {LIMIT}")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BotError(
            "it is not UTF-8 text, and not a picture that can be read. "
            "Save a grid as UTF-8, and a screenshot as PNG, JPEG or WebP."
        ) from None


def _whole_picture(data: bytes, stream: IO[bytes]) -> BytesIO:
    picture = BytesIO()
    while data:
        picture.write(data)
        if picture.tell() > MOST_PICTURE_BYTES:
            raise BotError(f"it is larger than {MOST_PICTURE_BYTES // 10**6} MB. Crop it to the game.")
        data = stream.read(MOST_TEXT_BYTES)
    picture.seek(0)
    return picture
