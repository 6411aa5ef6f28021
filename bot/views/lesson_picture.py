"""A diagram as one picture: the board with its marks and labels, and the card beside it."""

from PIL import Image

from bot.advice.diagrams import Diagram
from bot.board import Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.views.card import card
from bot.views.heat import cut_out, label
from bot.views.sketch import CELL, add_marks, backdrop

_CARD_WIDTH, _TEXT = 400, 18  # pixels


def lesson_picture(position: Position, diagram: Diagram, frame: Frame | None = None, box: Box | None = None) -> Frame:
    """On the board that lies in this box of a screenshot, or else on a sketch."""
    cells = cut_out(*backdrop(position, frame, box), position.board)
    add_marks(cells, position, diagram.marks)
    words = card(diagram.with_legend(), _CARD_WIDTH, _TEXT)
    size = cells.width + words.width + 2 * CELL, max(cells.height, words.height) + CELL * 3 // 2
    page = Image.new("RGB", size, "white")
    page.paste(cells, (CELL, CELL))
    page.paste(words, (cells.width + CELL * 3 // 2, CELL))
    label(page, position.board)
    return to_frame(page)
