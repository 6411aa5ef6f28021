"""One picture of a GIF: the board under a header of our own, whose clock is finer than Google's, and a reason."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.board import COVERED, HARD, Board, Position
from bot.devices import Frame
from bot.formats.pictures import to_frame
from bot.google.colours import HEADER
from bot.google.layout import HEADER_HEIGHT
from bot.views.card import card
from bot.views.diagrams import Diagram
from bot.views.picture import font_of, to_image
from bot.views.sketch import add_marks

_MOUNT = (32, 33, 36)  # round a board that is smaller than the picture
_LARGEST = HARD.board.columns * HARD.cell_size, HARD.board.rows * HARD.cell_size
# Pixels.
_MARGIN, _NAME_SIZE, _CLOCK_SIZE = 16, 20, 26
_REASON_WIDTH, _REASON_SIZE = 320, 17


@dataclass(frozen=True)
class FilmPage:
    any_difficulty: bool = False  # every picture then has room for Hard
    reasons: bool = False  # and this adds room for a reason, to the right of the board

    def draw(self, cells: Frame, board: Board, seconds: float, reason: Diagram | None) -> Frame:
        game = to_image(cells)
        width, height = _LARGEST if self.any_difficulty else game.size
        page = Image.new("RGB", (width + (_REASON_WIDTH if self.reasons else 0), HEADER_HEIGHT + height), _MOUNT)
        if reason:
            add_marks(game, Position(board, COVERED * board.size), reason.marks)
            page.paste(_words(reason, page.height), (width, 0))
        left, top = (width - game.width) // 2, (height - game.height) // 2
        page.paste(_header(game.width, board.name.capitalize(), seconds), (left, top))
        page.paste(game, (left, top + HEADER_HEIGHT))
        return to_frame(page)


@lru_cache(maxsize=1)
def _words(reason: Diagram, height: int) -> Image.Image:
    return card(reason.with_legend(), _REASON_WIDTH, _REASON_SIZE, height)


def _header(width: int, name: str, seconds: float) -> Image.Image:
    header = Image.new("RGB", (width, HEADER_HEIGHT), HEADER)
    pen, middle = ImageDraw.Draw(header), HEADER_HEIGHT / 2
    pen.text((_MARGIN, middle), name, "white", font_of(_NAME_SIZE), anchor="lm")
    pen.text((width - _MARGIN, middle), f"{seconds:.2f} s", "white", font_of(_CLOCK_SIZE), anchor="rm")
    return header
