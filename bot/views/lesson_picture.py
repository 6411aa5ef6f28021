"""A diagram as one picture: the board with its marks and labels, and the card beside it."""

from math import ceil, floor

from PIL import Image, ImageDraw

from bot.board import Board, Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.views.card import card
from bot.views.diagrams import Diagram
from bot.views.picture import font_of, to_image
from bot.views.sketch import CELL, add_marks, backdrop
from bot.wording import FIRST

_INK = (32, 33, 36)
_CARD_WIDTH, _TEXT, _LABELS = 400, 18, 15  # pixels


def lesson_picture(position: Position, diagram: Diagram, frame: Frame | None = None, box: Box | None = None) -> Frame:
    """Draw on the board that lies in this box of a screenshot, or else on a sketch."""
    cells = _cut_out(*backdrop(position, frame, box), position.board)
    add_marks(cells, position, diagram.marks)
    words = card(diagram.with_legend(), _CARD_WIDTH, _TEXT)
    size = cells.width + words.width + 2 * CELL, max(cells.height, words.height) + CELL * 3 // 2
    page = Image.new("RGB", size, "white")
    page.paste(cells, (CELL, CELL))
    page.paste(words, (cells.width + CELL * 3 // 2, CELL))
    _label(page, position.board)
    return to_frame(page)


def _cut_out(frame: Frame, box: Box, board: Board) -> Image.Image:
    left, top, width, height = box
    x, y = max(floor(left), 0), max(floor(top), 0)
    part = to_image(frame[y : ceil(top + height), x : ceil(left + width)])
    part = part.crop((round(left - x), round(top - y), round(left - x + width), round(top - y + height)))
    return part.resize((board.columns * CELL, board.rows * CELL), Image.Resampling.LANCZOS)


def _label(page: Image.Image, board: Board) -> None:
    pen, font = ImageDraw.Draw(page), font_of(_LABELS)
    for row in range(board.rows):
        pen.text((CELL * 0.55, (row + 1.5) * CELL), str(row + FIRST), _INK, font, anchor="mm")
    for column in range(board.columns):
        pen.text(((column + 1.5) * CELL, CELL * 0.6), str(column + FIRST), _INK, font, anchor="mm")
