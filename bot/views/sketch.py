"""A plain picture of a position, for a grid that came with no screenshot."""

from PIL import Image, ImageDraw

from bot.board import NUMBERS, Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.google.colours import DIRT, GRASS, HEADER, INKS
from bot.views.picture import font_of

_CELL = 36  # pixels
_WHITE = (255, 255, 255)


def sketch(position: Position) -> tuple[Frame, Box]:
    """The picture, with its rows and columns numbered, and where the board lies in it."""
    board = position.board
    image = Image.new("RGB", ((board.columns + 2) * _CELL, (board.rows + 2) * _CELL), HEADER)
    pen = ImageDraw.Draw(image)
    small, large = font_of(_CELL * 2 // 5), font_of(_CELL * 2 // 3)
    for row in range(board.rows):
        pen.text((_CELL / 2, (row + 1.5) * _CELL), str(row), _WHITE, small, anchor="mm")
    for column in range(board.columns):
        pen.text(((column + 1.5) * _CELL, _CELL / 2), str(column), _WHITE, small, anchor="mm")
    for cell, mark in enumerate(position.marks):
        row, column = board.place(cell)
        x, y = (column + 1) * _CELL, (row + 1) * _CELL
        pen.rectangle((x, y, x + _CELL - 1, y + _CELL - 1), (DIRT if mark in NUMBERS else GRASS)[(row + column) % 2])
        if mark in NUMBERS[1:]:
            pen.text((x + _CELL / 2, y + _CELL / 2), mark, INKS[int(mark) - 1], large, anchor="mm")
    return to_frame(image), (_CELL, _CELL, board.columns * _CELL, board.rows * _CELL)
