"""Pictures of what the bot sees: a frame with the reading drawn over it."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from PIL import ExifTags, Image, ImageDraw, ImageFont

from bot.board import COVERED, UNREAD, UNSEEN, Cell, Position
from bot.devices import Box, Frame
from bot.errors import BotError
from bot.formats.files import PICTURE, check_output, saving, stamp
from bot.formats.pictures import to_frame
from bot.google.colours import Rgb
from bot.wording import percent

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_FORMATS = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
_OUTLINE = (255, 0, 255)
_SAFE = (0, 110, 255)
_MINE = (225, 0, 0)
_MOVE = (255, 235, 0)
_BLACK = (0, 0, 0)
_WHITE = (255, 255, 255)
_HEAT_OPACITY = 200
# A tick and a cross, in shares of a cell: a certainty is no number, and needs no colour vision.
_CERTAIN: dict[float, tuple[Rgb, list[list[tuple[float, float]]]]] = {
    0: (_SAFE, [[(0.27, 0.52), (0.44, 0.69), (0.74, 0.32)]]),
    1: ((130, 0, 0), [[(0.3, 0.3), (0.7, 0.7)], [(0.3, 0.7), (0.7, 0.3)]]),
}
_LABEL_SHARE = 0.36  # of a cell: a corner that the cell's own digit leaves free
_SMALLEST_FONT = 11


def annotate(
    frame: Frame,
    box: Box,
    position: Position,
    *,
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
    chances: Mapping[Cell, float] | None = None,
    move: Cell | None = None,
    clicks: Iterable[tuple[float, float]] = (),
    outline: bool = True,
) -> Frame:
    """A copy of the frame with the board outlined and each cell's mark in its corner; covered cells have none.

    Safe cells are framed in blue, mines in red and the move in yellow. `chances` of a mine make a heat map,
    with a tick or a cross where they are certain. Each of `clicks`, an x and y in the frame's pixels, gets a crosshair.
    """
    image = to_image(frame)
    pen = ImageDraw.Draw(image, "RGBA")
    left, top, width, height = box
    across, down = width / position.board.columns, height / position.board.rows
    line = max(round(across / 14), 2)
    font = font_of(max(round(across * _LABEL_SHARE), _SMALLEST_FONT))

    def edges(cell: Cell, inset: int = 0) -> tuple[int, int, int, int]:
        row, column = position.board.place(cell)
        x, y = left + column * across, top + row * down
        return round(x) + inset, round(y) + inset, round(x + across) - 1 - inset, round(y + down) - 1 - inset

    for cell, chance in (chances or {}).items():
        _chance(pen, edges(cell), chance, font)
    for cells, colour in ((safe, _SAFE), (mines, _MINE)):
        for cell in cells:
            pen.rectangle(edges(cell, 1), outline=colour, width=line)
    if move is not None:
        pen.rectangle(edges(move, -line), outline=_BLACK, width=2 * line + 1)
        pen.rectangle(edges(move, 1 - line), outline=_MOVE, width=2 * line - 1)
    for cell, mark in enumerate(position.marks):
        if mark != COVERED:
            _label(pen, edges(cell)[:2], mark, font)
    if outline:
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


def _heat(chance: float) -> Rgb:
    """White through yellow to red. Green is left out, since it would not show on grass."""
    return 255, round(255 * min(1.0, 1.4 * (1 - chance))), round(255 * max(0.0, 1 - 3.5 * chance))


def _chance(pen: ImageDraw.ImageDraw, edges: tuple[int, int, int, int], chance: float, font: Font) -> None:
    left, top, right, bottom = edges
    width, height = right - left + 1, bottom - top + 1
    if chance not in _CERTAIN:
        pen.rectangle(edges, fill=(*_heat(chance), _HEAT_OPACITY))
        pen.text((left + width / 2, top + height * 0.55), percent(chance), _BLACK, font, anchor="mm")
        return
    colour, strokes = _CERTAIN[chance]
    pen.rectangle((left + 1, top + 1, right - 1, bottom - 1), fill=colour)
    for stroke in strokes:
        points = [(left + x * width, top + y * height) for x, y in stroke]
        pen.line(points, _WHITE, max(round(width / 10), 2), joint="curve")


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
