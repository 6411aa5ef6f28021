"""The deals that the simulator plays: seeded, or from a file with one JSON object a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.board import Board, Cell
from bot.errors import BotError
from bot.formats.grids import LONGEST_SIDE
from bot.games.rules import GOOGLE_CLEARING, deal

MOST_CHARACTERS = 100_000_000
MOST_LINES = 1_000_000
LONGEST_LINE = 200_000  # characters; the largest board, full of mines, needs 60,000

_EXAMPLE = '{"width": 10, "height": 8, "first": [4, 5], "mines": [0, 17, 79]}'


class Deal(NamedTuple):
    board: Board
    first: Cell
    mines: frozenset[Cell]
    reference_won: bool | None = None  # how another solver fared on it


def seeded_deals(board: Board, first: Cell, seed: int, games: int, clearing: int = GOOGLE_CLEARING) -> Iterator[Deal]:
    row, column = board.place(first)
    room = sum(abs(y - row) + abs(x - column) > clearing for y, x in map(board.place, range(board.size)))
    if board.mines > room:
        raise BotError(
            f"this board has room for {room:,} mines outside the clearing round the first dig, not {board.mines:,}. "
            f"Use fewer mines{', or a smaller --clearing' if clearing else ''}."
        )
    random = Random(seed)
    return (Deal(board, first, deal(board, first, random, clearing)) for _ in range(games))


def read_deals(path: Path) -> tuple[Iterator[Deal], int]:
    """The deals, and how many. All are checked before any is played, but kept as text, which is far smaller."""
    lines = []
    for number, line in enumerate(_read_lines(path), 1):
        try:
            if line.strip():
                _parse_deal(line)
                lines.append(line)
        except BotError as error:
            raise BotError(f"{path}, line {number}: {error}. Write one board a line: {_EXAMPLE}") from None
    if not lines:
        raise BotError(f"{path} holds no boards. Write one a line: {_EXAMPLE}")
    return map(_parse_deal, lines), len(lines)


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise BotError(f"cannot read {path}: {error.strerror}. Check the name.") from None
    except UnicodeDecodeError:
        raise BotError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        limit = f"{MOST_CHARACTERS // 10**6} MB or {MOST_LINES:,} lines"
        raise BotError(f"{path} has more than {limit}. Split it into smaller files.")
    return text.split("\n")


def _parse_deal(line: str) -> Deal:
    if len(line) > LONGEST_LINE:
        raise BotError(f"it is longer than {LONGEST_LINE:,} characters")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise BotError("it is not a JSON object")
    if absent := [key for key in ("width", "height", "first", "mines") if key not in record]:
        raise BotError(f'"{absent[0]}" is missing')
    rows, columns = (_whole(record[key], f'"{key}"', 1, LONGEST_SIDE) for key in ("height", "width"))
    if not (isinstance(record["first"], list) and len(record["first"]) == 2):
        raise BotError('"first" must be [row, column]')
    if not isinstance(record["mines"], list):
        raise BotError('"mines" must be a list of cells, each as row * width + column')
    mines = frozenset(_whole(mine, 'each of "mines"', 0, rows * columns - 1) for mine in record["mines"])
    if len(mines) < len(record["mines"]):
        raise BotError('"mines" lists a cell twice')
    board = Board(rows, columns, len(mines))
    row, column = record["first"]
    first = board.cell(_whole(row, '"first" row', 0, rows - 1), _whole(column, '"first" column', 0, columns - 1))
    if first in mines:
        raise BotError('"first" is on a mine')
    reference = record.get("reference_won")
    if not isinstance(reference, bool | None):
        raise BotError('"reference_won" must be true or false')
    return Deal(board, first, mines, reference)


def _whole(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most or value % 1:
        raise BotError(f"{name} must be a whole number from {least} to {most}, not {json.dumps(value):.40}")
    return int(value)
