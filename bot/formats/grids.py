"""Reads a grid as people type it."""

import re

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNREAD
from bot.errors import BotError

LONGEST_SIDE = 100
LEGEND = f"{COVERED} for a covered cell, {FLAG} a flag, 0 to 8 an open cell, {MINE} a shown mine, {UNREAD} unreadable"

_MARKS = frozenset(COVERED + FLAG + MINE + NUMBERS + UNREAD)
_SEPARATOR = re.compile(r"\s*[,;]\s*|\s+")


def parse_grid(text: str) -> list[str]:
    """The rows of marks, all of one length. Messages count lines and characters from 1, as an editor does."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not lines:
        raise BotError(f"there is no grid in it. Write one row a line, with {LEGEND}.")
    if len(lines) > LONGEST_SIDE:
        raise BotError(f"the grid has {len(lines):,} rows. The limit is {LONGEST_SIDE} x {LONGEST_SIDE}.")
    top = lines[0][0]
    rows: list[str] = []
    for number, line in lines:
        if number != top + len(rows):
            raise BotError(f"line {number - 1} is blank, inside the grid. Remove it, or give each grid its own file.")
        rows.append(_parse_row(line, number))
    usual = max(map(len, rows), key=list(map(len, rows)).count)
    for number, row in enumerate(rows, top):
        if len(row) != usual:
            other = top + list(map(len, rows)).index(usual)
            raise BotError(
                f"the rows differ in length: line {number} has {len(row)} and line {other} has {usual} cells. "
                "Give every row the same number, with 0 for an empty cell."
            )
    return rows


def _parse_row(line: str, number: int) -> str:
    for place, character in enumerate(line, 1):
        if not (character.upper() in _MARKS or character.isspace() or character in ",;"):
            raise BotError(f"line {number}, character {place}: {character!a} is not a cell. Write {LEGEND}.")
    cells = _SEPARATOR.split(" ".join(line.upper().split()))
    row = "".join(cells)
    if len(row) > LONGEST_SIDE:
        raise BotError(f"line {number} has {len(row):,} cells. The limit is {LONGEST_SIDE} x {LONGEST_SIDE}.")
    # A stray gap may stand for an empty cell, and closing it would shift the rest of the row.
    if len(cells) > 1 and any(len(cell) != 1 for cell in cells):
        raise BotError(
            f"line {number} is spaced unevenly. Separate all of its cells or none, and write 0 for an empty cell."
        )
    return row
