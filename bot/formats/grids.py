"""Reads a grid as people type it, with or without its rows and columns numbered."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNREAD, Board, difficulty_sized
from bot.errors import BotError

LONGEST_SIDE = 100
LEGEND = f"{COVERED} for a covered cell, {FLAG} a flag, 0 to 8 an open cell, {MINE} a shown mine, {UNREAD} unreadable"
LIMIT = f"The limit is {LONGEST_SIDE} x {LONGEST_SIDE}."

_COVERED_SIGNS = "#XH-_"
_FLAG_SIGNS = "F!M"  # a typed M is the writer's opinion, as a flag is
_MARKS = (
    {mark: mark for mark in MINE + NUMBERS + UNREAD}
    | dict.fromkeys(_COVERED_SIGNS, COVERED)
    | dict.fromkeys(_FLAG_SIGNS, FLAG)
    | {".": "0"}
)
# No grid may have both signs of a pair, since a covered cell in one program is an empty one or a mine in the next.
_CLASHES = (*combinations(_COVERED_SIGNS, 2), *product("-_", ".?"), ("0", "."))
_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+")
_ROW_LABEL = re.compile(r"[\s|]*(\d{1,3})(\s*[:|,;]|\s)")
_RULE = re.compile(r"[-+=|:\s\u2500-\u257f]*")
_BRACKETED = re.compile(r"[\[(]([^][()]*)[])]")
_LIST_OF_THOSE = re.compile(r"[\[(]?\s?\0(?:(?: ?,\s?|\n)\0)* ?,?\s?[])]?")  # with a NUL in the place of each
_ITEM = re.compile(r'"([^"]*)"|([^\s,]+)')
_ASSIGNMENT = re.compile(r"\w+ ?= ?(?=[\[(])")
_QUOTES = str.maketrans(dict.fromkeys("'\u2018\u2019\u201c\u201d", '"'))


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


def parse_grid(lines: Sequence[Line]) -> list[str]:
    """The rows of marks, all of one length."""
    lines = _without_csv_dress(_without_brackets([Line(number, text.translate(_QUOTES)) for number, text in lines]))
    if not lines:
        raise BotError(f"there is no grid in it. Write one row a line, with {LEGEND}.")
    numbered = _without_labels(lines)
    lines = numbered or lines
    if len(lines) > LONGEST_SIDE:
        raise BotError(f"the grid has {len(lines):,} rows. {LIMIT}")
    spelling = _spelling(lines)
    rows = [_parse_row(line, spelling) for line in lines]
    if not numbered:
        _check_gaps(lines, len(rows[0]))
    _check_lengths(lines, rows)
    if any("." in line.text for line in lines):
        _check_dots(lines, rows)
    return rows


def _without_brackets(lines: Sequence[Line]) -> Sequence[Line]:
    """The rows of a list as a program prints it, whether each is a string or a list of cells."""
    text = "\n".join(" ".join(line.text.split()) for line in lines)
    text = text[name.end() :] if (name := _ASSIGNMENT.match(text)) else text
    if not text.startswith(("[", "(")):
        return lines
    frame = _BRACKETED.sub("\0", text)
    if not _LIST_OF_THOSE.fullmatch(frame):
        raise BotError("it starts like a list of rows, but its brackets or commas are out of place. Correct them.")
    lists = [["".join(item).strip() for item in _ITEM.findall(inside)] for inside in _BRACKETED.findall(text)]
    if frame == "\0":
        return [Line(number, row) for number, row in enumerate(lists[0], 1)]
    for number, cells in enumerate(lists, 1):
        if (odd := next((cell for cell in cells if len(cell) != 1), None)) is not None:
            raise BotError(f"row {number} of the list holds {odd!r:.20}, which is not a cell. Write {LEGEND}.")
    return [Line(number, ",".join(cells)) for number, cells in enumerate(lists, 1)]


def _without_csv_dress(lines: Sequence[Line]) -> list[Line]:
    """Spreadsheets quote cells, write empty rows as separators alone, and may end every row with one."""
    texts = {number: text.replace('"', " ").rstrip() for number, text in lines if re.search(r"[^\s,;]", text)}
    ended = all(text.endswith((",", ";")) for text in texts.values())
    return [Line(number, text[:-1] if ended else text) for number, text in texts.items()]


def _without_labels(lines: list[Line]) -> list[Line] | None:
    """None if it has none. They are blanked out, not cut, so that a message can still count characters."""
    ruled = [line for line in lines if not _RULE.fullmatch(line.text)]
    for heading, body in ((ruled[:1], ruled[1:]), ([], ruled)):
        labels = [label for line in body if (label := _ROW_LABEL.match(line.text))]
        if not labels or len(labels) < len(body):
            continue
        first = int(labels[0][1])
        if first > 1 or [int(label[1]) for label in labels] != list(range(first, first + len(body))):
            continue
        bare = [
            Line(line.number, " " * label.end() + line.text[label.end() :].rstrip("| \t"))
            for line, label in zip(body, labels, strict=True)
        ]
        cells = _cells(bare[0].text)
        if heading and _labels_columns(heading[0].text, len("".join(cells))):
            return bare
        # With no heading, a column that merely counts up may be cells. Labels must be set apart, or go past 8.
        apart = len(cells[0]) > 1 or (labels[0][2].strip() in (":", "|") and "|" not in bare[0].text)
        if not heading and (apart or first + len(body) > len(NUMBERS)):
            return bare
    return None


def _labels_columns(heading: str, columns: int) -> bool:
    labels = re.sub(r"[\s,;|]", "", heading).upper()
    counts = [range(first, first + columns) for first in (0, 1)]
    return labels in (
        ascii_uppercase[:columns],
        *("".join(map(str, count)) for count in counts),
        *("".join(str(number % 10) for number in count) for count in counts),
    )


def _cells(text: str) -> list[str]:
    return _SEPARATOR.split(" ".join(text.upper().split()).strip("| "))


def _spelling(lines: list[Line]) -> dict[str, str]:
    """What each sign stands for in this grid."""
    for line in lines:
        for place, character in enumerate(line.text, 1):
            if not (character.upper() in _MARKS or character.isspace() or character in ",;|"):
                raise BotError(f"line {line.number}, character {place}: {character!r} is not a cell. Write {LEGEND}.")
    signs = set("".join(line.text.upper() for line in lines))
    for one, other in _CLASHES:
        if {one, other} <= signs:
            raise BotError(f"it has both {one} and {other}, so it is not clear what each means. Write {LEGEND}.")
    return _MARKS | {MINE: FLAG} if {"X", "."} <= signs else _MARKS  # in minesweepr's text, * is a player's mark


def _parse_row(line: Line, spelling: dict[str, str]) -> str:
    cells = _cells(line.text)
    row = "".join(cells)
    if len(row) > LONGEST_SIDE:
        raise BotError(f"line {line.number} has {len(row):,} cells. {LIMIT}")
    # A stray gap may stand for an empty cell, and closing it would shift the rest of the row.
    if not row or (len(cells) > 1 and any(len(cell) != 1 for cell in cells)):
        raise BotError(
            f"line {line.number} is spaced unevenly. Separate all of its cells or none, and write 0 for an empty cell."
        )
    return "".join(spelling[sign] for sign in row)


def _check_lengths(lines: list[Line], rows: list[str]) -> None:
    lengths = list(map(len, rows))
    usual = max(lengths, key=lengths.count)
    for line, length in zip(lines, lengths, strict=True):
        if length != usual:
            other = lines[lengths.index(usual)].number
            raise BotError(
                f"the rows differ in length: line {line.number} has {length} and line {other} has {usual} cells. "
                "Give every row the same number, with 0 for an empty cell."
            )


def _check_gaps(lines: list[Line], columns: int) -> None:
    """Blank lines may space the rows out. But where they part blocks of several rows, each may be a grid of its own."""
    starts = [place for place in range(1, len(lines)) if lines[place].number > lines[place - 1].number + 1]
    heights = [stop - start for start, stop in pairwise([0, *starts, len(lines)])]
    if starts and min(heights) > 1 and not difficulty_sized(Board(len(lines), columns, 0)):
        raise BotError(
            f"line {lines[starts[0]].number - 1} is blank, so this could be more than one grid. "
            "Remove that line, or give each grid its own file."
        )


def _check_dots(lines: list[Line], rows: list[str]) -> None:
    """Some write a dot for a covered cell. An empty cell opens all round it, which tells the two apart."""
    marks, board = "".join(rows), Board(len(rows), len(rows[0]), 0)
    if COVERED not in marks:
        raise BotError(f"its dots could be empty cells or covered ones. Write {LEGEND}.")
    for cell, mark in enumerate(marks):
        if mark == "0" and any(marks[other] in (COVERED, MINE) for other in board.neighbours[cell]):
            raise BotError(
                f"its dots could be empty cells or covered ones: a dot in line {lines[board.place(cell)[0]].number} "
                f"touches a cell that an empty one would have opened. Write {LEGEND}."
            )
