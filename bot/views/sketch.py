"""Plain pictures of a position: for a grid that came with no screenshot, and for a copy beside the real board."""

from collections.abc import Collection

from PIL import Image, ImageDraw

from bot.board import FLAG, MINE, NUMBERS, UNREAD, UNSEEN, Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.google.colours import DIRT, FLAG_RED, GRASS, INKS
from bot.views.marks import draw
from bot.views.picture import font_of
from bot.views.shapes import Mark, Shape

CELL = 40  # pixels
# A copy that goes on the screen has none of the game's grounds, or it would be found as a board itself.
SLATE, _PAPER, _LINES = (150, 156, 184), (250, 250, 250), (96, 100, 124)
_UNREAD = (214, 214, 214)
_SHARED = (60, 130, 255, 120)
_LEAST_VIEW = 5  # cells each way
_SMALLEST_DRAWN = 20  # pixels a cell; smaller ones are drawn at twice the size and shrunk


def backdrop(position: Position, frame: Frame | None, box: Box | None) -> tuple[Frame, Box]:
    """The screenshot if there is one, or else a sketch; and where the cells lie in it."""
    if frame is not None and box:
        return frame, box
    image = _sketch(position, CELL, in_game_colours=True)
    return to_frame(image), (0, 0, *image.size)


def marked_copy(position: Position, marks: Collection[Mark], side: int) -> Image.Image:
    """The whole board in our own colours, with cells of this size."""
    image = _sketch(position, side if side >= _SMALLEST_DRAWN else 2 * side, in_game_colours=False)
    add_marks(image, position, marks)
    return image if side >= _SMALLEST_DRAWN else image.reduce(2)


def close_up(position: Position, marks: Collection[Mark], width: int, largest_side: int) -> Image.Image:
    """The marked part of such a copy, with a ring of cells round it, no wider or taller than `width`."""
    board = position.board
    rows, columns = zip(*(board.place(mark.cell) for mark in marks), strict=True)
    down = _stretch(rows, _LEAST_VIEW, board.rows)
    across = _stretch(columns, max(width // largest_side, _LEAST_VIEW), board.columns)
    part = Position.from_rows([row[across.start : across.stop] for row in position.rows()[down.start : down.stop]], 0)
    moved = [
        mark._replace(cell=part.board.cell(row - down.start, column - across.start))
        for mark, row, column in zip(marks, rows, columns, strict=True)
    ]
    return marked_copy(part, moved, max(min(width // max(len(across), len(down)), largest_side), 4))


def add_marks(image: Image.Image, position: Position, marks: Collection[Mark]) -> None:
    """Draw on a picture of just the cells. Unlike an overlay, a picture can also tint the striped cells."""
    pen, side = ImageDraw.Draw(image, "RGBA"), image.width / position.board.columns
    for row, column in (position.board.place(mark.cell) for mark in marks if mark.shape is Shape.STRIPES):
        pen.rectangle((column * side, row * side, (column + 1) * side - 1, (row + 1) * side - 1), _SHARED)
    layer = to_layer(draw(marks, position.board, (0, 0, *image.size), image.size))
    image.paste(layer, mask=layer)


def to_layer(picture: Frame) -> Image.Image:
    """Convert a frame to an image, and keep its transparency."""
    return Image.frombytes("RGBA", (picture.shape[1], picture.shape[0]), picture.tobytes(), "raw", "BGRA")


def _stretch(places: Collection[int], least: int, most: int) -> range:
    """A run of rows or columns that holds these in its middle."""
    length = min(max(max(places) - min(places) + 3, least), most)
    start = min(max((min(places) + max(places) + 1 - length) // 2, 0), most - length)
    return range(start, start + length)


def _sketch(position: Position, side: int, in_game_colours: bool) -> Image.Image:
    board = position.board
    image = Image.new("RGB", (board.columns * side, board.rows * side))
    pen = ImageDraw.Draw(image)
    for cell, mark in enumerate(position.marks):
        row, column = board.place(cell)
        x, y, opened = column * side, row * side, mark in NUMBERS + UNSEEN
        if mark == UNREAD:  # it may be open or covered, so it looks like neither
            pen.rectangle((x, y, x + side, y + side), _UNREAD)
        elif in_game_colours:
            pen.rectangle((x, y, x + side, y + side), (DIRT if opened else GRASS)[(row + column) % 2])
        else:
            pen.rectangle((x, y, x + side, y + side), _PAPER if opened else SLATE, _LINES)
        if mark in NUMBERS[1:]:
            for bolder in (0, 1):
                middle = x + side / 2 + bolder, y + side / 2
                pen.text(middle, mark, INKS[int(mark) - 1], font_of(side * 2 // 3), anchor="mm")
        elif mark == UNREAD or (mark == UNSEEN and in_game_colours):  # bare dirt would pass for a zero
            pen.text((x + side / 2, y + side / 2), UNREAD, _LINES, font_of(side // 2), anchor="mm")
        elif mark == MINE:
            pen.circle((x + side / 2, y + side / 2), side / 4, "black")
        elif mark == FLAG:
            corners = ((0.28, 0.15), (0.8, 0.35), (0.38, 0.55), (0.38, 0.85), (0.28, 0.85))
            pen.polygon([(x + across * side, y + down * side) for across, down in corners], FLAG_RED)
    return image
