"""A position as coloured text. Every highlight has a character of its own, so a pipe loses nothing."""

from collections.abc import Collection, Mapping

from rich.color import Color
from rich.style import Style
from rich.text import Text

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNREAD, Cell, Position
from bot.google.colours import DIRT, GRASS, INKS, Rgb
from bot.wording import FIRST, percent

SAFE_SIGN = "+"
MINE_SIGN = "X"
LEGEND = f"{SAFE_SIGN} proved safe, {MINE_SIGN} proved a mine, % chance of a mine, > the move, 0 to 8 open"

_DARK = (32, 33, 36)
_WHITE = (255, 255, 255)
_SAFE = (25, 118, 210)
_DANGER = (211, 47, 47)
_MOVE = (255, 235, 59)
_INK = dict(zip(NUMBERS[1:], INKS, strict=True)) | {FLAG: _DANGER, COVERED: (110, 150, 45), "0": (184, 152, 120)}


def render_position(
    position: Position,
    *,
    safe: Collection[Cell] = (),
    mines: Collection[Cell] = (),
    chances: Mapping[Cell, float] | None = None,
    move: Cell | None = None,
) -> Text:
    """The grid with its rows and columns numbered. Print it with `Console().print(text, soft_wrap=True)`.

    Safe cells show as +, unflagged mines as X, chances as percentages, and the move with > before it.
    """
    board = position.board
    width = 4 if chances or board.columns - 1 + FIRST > 99 else 3
    margin = len(str(board.rows - 1 + FIRST)) + 1
    heading = "".join(f"{column + FIRST:>2} ".rjust(width) for column in range(board.columns))
    text = Text()
    text.append(" " * margin + heading.rstrip(), "dim")
    for cell, mark in enumerate(position.marks):
        row, column = board.place(cell)
        if not column:
            text.append(f"\n{row + FIRST:>{margin - 1}} ", "dim")
        ground = (GRASS if mark in (COVERED, FLAG, UNREAD, MINE) else DIRT)[(row + column) % 2]
        label, ink = f"{mark} ", _INK.get(mark, _DARK)
        if cell in safe:
            label, ink, ground = f"{SAFE_SIGN} ", _WHITE, _SAFE
        elif cell in mines and mark != FLAG:
            label, ink, ground = f"{MINE_SIGN} ", _WHITE, _DANGER
        elif chances and cell in chances and cell not in mines:
            label = percent(chances[cell])
            ink, ground = _DARK, _mix(ground, _DANGER, chances[cell] * 0.8)
        if cell == move:
            label, ink, ground = f">{label}", _DARK, _MOVE
        text.append(label.rjust(width), Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*ground), bold=True))
    return text


def _mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
