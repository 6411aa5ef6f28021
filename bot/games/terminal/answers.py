"""What the player types: numbers and locations."""

import re
from string import ascii_uppercase

from bot.board import Board, Cell
from bot.errors import BotError

ROW_NAMES = ascii_uppercase
MOST_ROWS = len(ROW_NAMES)
MOST_COLUMNS = 99


def cell_name(board: Board, cell: Cell) -> str:
    row, column = board.place(cell)
    return f"{ROW_NAMES[row]}{column + 1}"


def read_width(answer: str) -> int:
    return _count(answer, "columns", MOST_COLUMNS)


def read_height(answer: str, width: int) -> int:
    height = _count(answer, "rows", MOST_ROWS)
    if width * height == 1:
        raise BotError("A 1 x 1 field has no room for both a mine and a safe cell. Give 2 rows or more.")
    return height


def read_mines(answer: str, cells: int) -> int:
    return _count(answer, "mines", cells - 1)


def read_location(answer: str, board: Board) -> Cell:
    last = cell_name(board, board.size - 1)
    match = re.fullmatch(r"([A-Za-z]) ?(\d+)", answer)
    if not match:
        fault = f"{answer!r} is not a location" if answer else "No location was given"
        raise BotError(f"{fault}. Give a row letter and a column number, from A1 to {last}, or type help.")
    row, column = ROW_NAMES.index(match[1].upper()), int(match[2]) - 1
    if row >= board.rows or not 0 <= column < board.columns:
        raise BotError(f"{ROW_NAMES[row]}{column + 1} is off the field, which runs from A1 to {last}.")
    return board.cell(row, column)


def _count(answer: str, things: str, most: int) -> int:
    if not re.fullmatch(r"[+-]?\d+", answer):
        fault = f"{answer!r} is not a whole number" if answer else "No number was given"
    elif 1 <= int(answer) <= most:
        return int(answer)
    else:
        fault = f"That is too {'many' if int(answer) > most else 'few'} {things}"
    raise BotError(f"{fault}. Give a number from 1 to {most}.")
