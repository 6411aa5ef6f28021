"""How every message names cells, numbers and chances."""

from collections.abc import Callable, Iterable

from bot.board import Board, Cell, Position

Namer = Callable[[Cell], str]

FIRST = 1  # rows and columns are counted as people count; only JSON counts from 0
MOST_LISTED = 12
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def row_and_column(board: Board) -> Namer:
    """Google's board has no labels, so a name says how to count to the cell: from 1, at the top left."""

    def name(cell: Cell) -> str:
        row, column = board.place(cell)
        outside = " (just outside the picture)" if cell >= board.size else ""
        return f"row {row + FIRST} column {column + FIRST}{outside}"

    return name


def listing(items: Iterable[str], joint: str = "and", most: int = MOST_LISTED) -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {joint} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def name_numbers(position: Position, cells: Iterable[Cell], name: Namer) -> str:
    return listing(f"the {position.marks[cell]} at {name(cell)}" for cell in cells)


def percent(chance: float, decimals: int = 0) -> str:
    """A chance in per cent, which is never rounded to 0% or 100%, since those mean a proof."""
    least = 10**-decimals / 100
    return f"{chance if chance in (0, 1) else min(max(chance, least), 1 - least):.{decimals}%}"


def counted(count: int, noun: str) -> str:
    return f"{count} {_plural(noun, count)}"


def spelled(count: int, noun: str = "") -> str:
    """A small count as a word, because in a reason a digit always stands for a number on the board."""
    word = _WORDS[count] if count < len(_WORDS) else str(count)
    return f"{word} {_plural(noun, count)}" if noun else word


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}es" if noun.endswith("s") else f"{noun}s"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
