"""A heat map that explains itself: the board cut out of its picture, with labels, chances and a legend."""

from math import ceil, floor

from PIL import Image, ImageDraw

from bot.board import COVERED, NUMBERS, Board, Cell, Position
from bot.devices import Box, Frame
from bot.formats.pictures import to_frame
from bot.solver import Analysis
from bot.views.picture import annotate, font_of, to_image
from bot.views.sketch import CELL
from bot.wording import FIRST

_PAPER = (255, 255, 255)
_INK = (32, 33, 36)
_FONT = 15
_ENTRY = 6  # the width of one entry of the legend, in cells
_LEGEND = ("proved safe", "proved a mine", "chance of a mine", "the move")
_SAMPLE_CHANCE = 0.25


def heat_map(frame: Frame, box: Box, analysis: Analysis, move: Cell | None) -> Frame:
    """The board's top left corner is one cell in from the picture's."""
    board = analysis.position.board
    width = max(board.columns, _ENTRY)
    across = min(width // _ENTRY, len(_LEGEND))
    height = board.rows + 1.5 + 1.25 * ceil(len(_LEGEND) / across)
    page = Image.new("RGB", ((width + 2) * CELL, round(height * CELL)), _PAPER)
    page.paste(cut_out(frame, box, board), (CELL, CELL))
    label(page, board)
    for index in range(len(_LEGEND)):
        row, column = divmod(index, across)
        _explain(page, index, (1 + column * _ENTRY) * CELL, round((board.rows + 1.4 + 1.25 * row) * CELL))
    # The picture shows the numbers already, and their labels would crowd the chances.
    marks = "".join(COVERED if mark in NUMBERS else mark for mark in analysis.position.marks)
    cells = (CELL, CELL, board.columns * CELL, board.rows * CELL)
    return annotate(to_frame(page), cells, Position(board, marks), chances=analysis.chances, move=move, outline=False)


def cut_out(frame: Frame, box: Box, board: Board) -> Image.Image:
    left, top, width, height = box
    x, y = max(floor(left), 0), max(floor(top), 0)
    part = to_image(frame[y : ceil(top + height), x : ceil(left + width)])
    part = part.crop((round(left - x), round(top - y), round(left - x + width), round(top - y + height)))
    return part.resize((board.columns * CELL, board.rows * CELL), Image.Resampling.LANCZOS)


def label(page: Image.Image, board: Board) -> None:
    pen, font = ImageDraw.Draw(page), font_of(_FONT)
    for row in range(board.rows):
        pen.text((CELL * 0.55, (row + 1.5) * CELL), str(row + FIRST), _INK, font, anchor="mm")
    for column in range(board.columns):
        pen.text(((column + 1.5) * CELL, CELL * 0.6), str(column + FIRST), _INK, font, anchor="mm")


def _explain(page: Image.Image, entry: int, x: int, y: int) -> None:
    """The sample is drawn by the code that draws the board, so the two cannot differ."""
    chances = ({0: 0.0}, {0: 1.0}, {0: _SAMPLE_CHANCE}, {})[entry]
    rim = CELL // 10
    blank = to_frame(Image.new("RGB", (CELL + 2 * rim, CELL + 2 * rim), _PAPER))
    cell = Position(Board(1, 1, 0), COVERED)
    sample = annotate(blank, (rim, rim, CELL, CELL), cell, chances=chances, move=None if chances else 0, outline=False)
    page.paste(to_image(sample), (x - rim, y - rim))
    ImageDraw.Draw(page).text((x + CELL * 1.3, y + CELL / 2), _LEGEND[entry], _INK, font_of(_FONT), anchor="lm")
