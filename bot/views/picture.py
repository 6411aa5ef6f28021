"""Pictures of what the bot sees: a frame with the reading drawn over it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from PIL import ExifTags, Image, ImageDraw, ImageFont

from bot.board import COVERED, UNREAD, UNSEEN, Position
from bot.devices import Box, Frame
from bot.errors import BotError
from bot.formats.files import PICTURE, check_output, saving, stamp
from bot.formats.pictures import to_frame

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_FORMATS = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
_OUTLINE = (255, 0, 255)
_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)
_LABEL_SHARE = 0.36  # of a cell: a corner that the cell's own digit leaves free
_SMALLEST_FONT = 11


def annotate(frame: Frame, box: Box, position: Position, *, clicks: Iterable[tuple[float, float]] = ()) -> Frame:
    """A copy of the frame with the board outlined, and what was read of each cell in its corner, unless it is covered.

    Each of `clicks`, an x and y in the frame's pixels, gets a crosshair.
    """
    image = to_image(frame)
    pen = ImageDraw.Draw(image, "RGBA")
    left, top, width, height = box
    across, down = width / position.board.columns, height / position.board.rows
    line = max(round(across / 14), 2)
    font = font_of(max(round(across * _LABEL_SHARE), _SMALLEST_FONT))
    for cell, mark in enumerate(position.marks):
        if mark != COVERED:
            row, column = position.board.place(cell)
            _label(pen, (round(left + column * across), round(top + row * down)), mark, font)
    rim = (round(left) - line, round(top) - line, round(left + width) + line - 1, round(top + height) + line - 1)
    pen.rectangle(rim, outline=_OUTLINE, width=line)
    for x, y in clicks:
        _crosshair(pen, int(x), int(y), max(round(across / 4), 3))
    return to_frame(image)


def check_picture(path: Path) -> None:
    """Refuse, before the work, a name under which `save_picture` could not save."""
    check_output(path, PICTURE)
    _check_format(path)


def save_picture(path: Path, frame: Frame) -> Path:
    """Save in the format that the path's suffix names, and return where."""
    _check_format(path)
    tags = Image.Exif()
    tags[ExifTags.Base.ImageDescription] = stamp(PICTURE.name)
    with saving(path, PICTURE) as draft:
        to_image(frame).save(draft.path, quality=95, lossless=True, exif=tags)
        if path.suffix.lower() == ".bmp":  # it has no tags, and readers stop at its last pixel
            with draft.path.open("ab") as file:
                file.write(stamp(PICTURE.name).encode())
    return draft.saved_as


def _check_format(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise BotError(f"cannot write {path}: its ending names no picture format. Use {', '.join(_FORMATS)}.")


def to_image(frame: Frame) -> Image.Image:
    return Image.frombytes("RGB", (frame.shape[1], frame.shape[0]), frame.tobytes(), "raw", "BGRX")


def _label(pen: ImageDraw.ImageDraw, corner: tuple[int, int], mark: str, font: Font) -> None:
    _, top, right, bottom = font.getbbox("8")
    x, y = corner
    width, height = right + 1, bottom - top + 2
    pen.rectangle((x, y, x + width - 1, y + height - 1), fill=_OUTLINE if mark in (UNREAD, UNSEEN) else (*_BLACK, 190))
    pen.text((x + (width - font.getlength(mark)) // 2, y + 1 - top), mark, _WHITE, font)


def _crosshair(pen: ImageDraw.ImageDraw, x: int, y: int, reach: int) -> None:
    for colour, rim in ((_WHITE, 1), (_BLACK, 0)):
        pen.rectangle((x - reach - rim, y - rim, x + reach + rim, y + rim), fill=colour)
        pen.rectangle((x - rim, y - reach - rim, x + rim, y + reach + rim), fill=colour)


@cache
def font_of(size: int) -> Font:
    """Pillow's own font, which is the same on every machine."""
    return ImageFont.load_default(size)
