"""The card on which a GIF closes. Google's clock shows only whole seconds, so this gives the true time."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from PIL import ImageDraw

from bot.devices import Frame
from bot.formats.pictures import to_frame
from bot.views.picture import font_of, to_image

_GROUND = (32, 33, 36)
_INK = (255, 255, 255)
# In shares of the picture's width.
_HEADLINE = 0.1
_TEXT = 0.05
_WIDEST = 0.92
_LINE_HEIGHT = 1.5  # times the size of its letters


class Score(NamedTuple):
    board: str  # its name
    won: bool
    seconds: float


def card_lines(scores: Sequence[Score]) -> list[str]:
    """A headline, and a line for each board."""
    if len(scores) == 1:
        return [_summary(scores).capitalize(), scores[0].board]
    boards = dict.fromkeys(score.board for score in scores)
    return [
        f"Won {sum(score.won for score in scores)} of {len(scores)}",
        *(f"{board}: {_summary([score for score in scores if score.board == board])}" for board in boards),
    ]


def _summary(scores: Sequence[Score]) -> str:
    if len(scores) == 1:
        return f"{'won in' if scores[0].won else 'lost after'} {scores[0].seconds:.2f} s"
    wins = [score.seconds for score in scores if score.won]
    times = f", median {median(wins):.2f} s, best {min(wins):.2f} s" if wins else ""
    return f"won {len(wins)} of {len(scores)}{times}"


def with_card(frame: Frame, lines: Sequence[str]) -> Frame:
    """A copy of the frame with the lines on a dark band across its middle, the first in large letters."""
    image = to_image(frame)
    width, height = image.size
    sizes = [_size_to_fit(line, width, _TEXT if number else _HEADLINE) for number, line in enumerate(lines)]
    margin, text_height = width * _TEXT / 2, _LINE_HEIGHT * sum(sizes)
    top = (height - text_height) / 2
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, top - margin, width, top + text_height + margin), _GROUND)
    for line, size in zip(lines, sizes, strict=True):
        pen.text((width / 2, top + _LINE_HEIGHT * size / 2), line, _INK, font_of(size), anchor="mm")
        top += _LINE_HEIGHT * size
    return to_frame(image)


def _size_to_fit(line: str, width: int, share: float) -> int:
    size = round(width * share)
    return max(int(size * min(_WIDEST * width / font_of(size).getlength(line), 1)), 1)
