"""The field as the player sees it, with lettered rows and numbered columns."""

from rich.text import Text

from bot.board import COVERED, FLAG, MINE, Cell, Position
from bot.games.terminal.answers import ROW_NAMES

DOT = "·"
HIT = "@"  # a mark of this game's own: the mine that ended it

# The terminal's own colours, which its theme keeps readable on a dark or a light ground.
_STYLES = {
    "0": "dim",
    "1": "bold bright_blue",
    "2": "bold green",
    "3": "bold red",
    "4": "bold magenta",
    "5": "bold yellow",
    "6": "bold cyan",
    "7": "bold",
    "8": "bold",
    FLAG: "bold black on yellow",
    MINE: "bold reverse",
}
_SPOTLIT_MINE = "bold bright_white on red"
_SPOTLIT_COVER = "bold black on green"


def render_field(position: Position, dot: str = DOT, spotlight: Cell | None = None, room: int | None = None) -> Text:
    """A field that is wider than `room` characters is cut into bands of columns, one below the other."""
    columns = range(position.board.columns)
    width = len(str(len(columns))) + 1
    fitting = max((room - 1) // width, 1) if room else len(columns)
    bands = (columns[start : start + fitting] for start in columns[::fitting])
    return Text("\n\n").join(_render_band(position, band, width, dot, spotlight) for band in bands)


def _render_band(position: Position, columns: range, width: int, dot: str, spotlight: Cell | None) -> Text:
    signs = {COVERED: dot, MINE: "X"}
    text = Text(" " + "".join(f"{column + 1:>{width}}" for column in columns))
    for row in range(position.board.rows):
        text.append(f"\n{ROW_NAMES[row]}")
        for column in columns:
            cell = position.board.cell(row, column)
            mark = position.marks[cell]
            spotlit = _SPOTLIT_MINE if mark in (MINE, HIT) else _SPOTLIT_COVER
            text.append(" " * (width - 1))
            text.append(signs.get(mark, mark), spotlit if cell == spotlight else _STYLES.get(mark))
    return text
