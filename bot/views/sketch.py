"""A plain picture of a position, for a grid that came with no screenshot."""

from PIL import Image, ImageDraw

from bot.board import MINE, NUMBERS, Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.google.colours import DIRT, GRASS, INKS
from bot.views.picture import font_of

CELL = 40  # pixels


def backdrop(position: Position, frame: Frame | None, box: Box | None) -> tuple[Frame, Box]:
    """The screenshot if there is one, or else a sketch; and where the cells lie in it."""
    if frame is not None and box:
        return frame, box
    board = position.board
    image = Image.new("RGB", (board.columns * CELL, board.rows * CELL))
    pen = ImageDraw.Draw(image)
    for cell, mark in enumerate(position.marks):
        row, column = board.place(cell)
        x, y = column * CELL, row * CELL
        pen.rectangle((x, y, x + CELL - 1, y + CELL - 1), (DIRT if mark in NUMBERS else GRASS)[(row + column) % 2])
        if mark in NUMBERS[1:]:
            pen.text((x + CELL / 2, y + CELL / 2), mark, INKS[int(mark) - 1], font_of(CELL * 2 // 3), anchor="mm")
        elif mark == MINE:
            pen.circle((x + CELL / 2, y + CELL / 2), CELL / 4, "black")
    return to_frame(image), (0, 0, *image.size)
