"""A position as text: a grid, with whatever `read` or another program wrote round it."""

import json
import re
from dataclasses import dataclass

from bot.board import Side, State
from bot.errors import BotError
from bot.formats.grids import Line, parse_grid

ASSUMED = "Assumed: "

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FENCE = re.compile(r"\s*(```|~~~)")
_MINE_FILE = re.compile(r"(\d{1,4})x(\d{1,4})x(\d{1,6})", re.IGNORECASE)  # JSMinesweeper's width, height and mines
_TOTAL = re.compile(r"mines ?[:=]? ?(\d{1,6})|(\d{1,6}) mines?", re.IGNORECASE)
# The first line that `read` prints.
_SUMMARY = re.compile(
    r": (?:easy|medium|hard|\d+ x \d+), (?P<state>fresh|playing|won|lost)"
    r"(?:, (?P<mines>\d{1,6}) mines?(?P<assumed> assumed)?)?"
    r"(?:, a part \(open: (?P<sides>[a-z ]+)\))?(?:, \d+ x \d+ pixels at \S+ \S+)?$"
)
_SEVERAL = "it holds several positions. Give one at a time, or name their files."


@dataclass(frozen=True)
class Written:
    """What a text says of a position."""

    grid: list[str]
    mines: int | None = None
    assumed_mines: int | None = None
    state: State | None = None  # only `read` writes one
    open_sides: frozenset[Side] = frozenset()
    doubts: tuple[str, ...] = ()


def parse_position(text: str) -> Written:
    lines = [Line(number, line) for number, line in enumerate(_COLOUR.sub("", text).splitlines(), 1)]
    lines = [line for line in _fenced(lines) if line.text.strip()]
    first, last = (_words(lines[0]), _words(lines[-1])) if lines else ("", "")
    if summary := _SUMMARY.search(first):
        return _from_read(summary, lines[1:])
    if first.startswith("{"):
        return _from_json("\n".join(line.text for line in lines).strip())
    if size := _MINE_FILE.fullmatch(first):
        return _from_mine_file(size, lines[1:])
    for words, rest in ((first, lines[1:]), (last, lines[:-1])):
        if total := _TOTAL.fullmatch(words):
            return Written(parse_grid(rest), int(total[1] or total[2]))
    return Written(parse_grid(lines))


def _words(line: Line) -> str:
    return " ".join(line.text.split())


def _fenced(lines: list[Line]) -> list[Line]:
    """The inside of the code fence, if there is one: the words round it are a forum post's."""
    fences = [index for index, line in enumerate(lines) if _FENCE.match(line.text)]
    if len(fences) > 2:
        raise BotError("it holds several code fences. Keep only the one with the grid.")
    if len(fences) == 2:
        return lines[fences[0] + 1 : fences[1]]
    return [line for index, line in enumerate(lines) if index not in fences]


def _from_read(summary: re.Match[str], lines: list[Line]) -> Written:
    if any(_SUMMARY.search(_words(line)) for line in lines):
        raise BotError(_SEVERAL)
    state = State(summary["state"])
    notes = [line for line in lines if _words(line).startswith(ASSUMED)]
    if state.ended and len(notes) == len(lines):
        raise BotError(f"this game is already {state}, and its board is hidden. Take the screenshot earlier.")
    total = int(summary["mines"]) if summary["mines"] else None
    return Written(
        parse_grid([line for line in lines if not _words(line).startswith(ASSUMED)]),
        None if summary["assumed"] else total,
        total if summary["assumed"] else None,
        state,
        _sides((summary["sides"] or "").split()),
        tuple(_printable(_words(line).removeprefix(ASSUMED)) for line in notes),
    )


def _from_mine_file(size: re.Match[str], lines: list[Line]) -> Written:
    columns, rows, mines = map(int, size.groups())
    grid = parse_grid(lines)
    if (len(grid[0]), len(grid)) != (columns, rows):
        raise BotError(
            f"its first line says {columns} x {rows}, but the grid is {len(grid[0])} x {len(grid)}. Correct one."
        )
    return Written(grid, mines)


def _from_json(text: str) -> Written:
    try:
        record, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        raise BotError("it starts like JSON, but is damaged or cut short. Give one line of `read --json`.") from None
    if end < len(text):
        raise BotError(_SEVERAL)
    if isinstance(error := record.get("error"), str):
        raise BotError(f"it holds an error in place of a position: {_printable(error)}")
    if (state := record.get("state")) not in (None, *State):
        raise BotError(f'its "state" is unknown. Give one of {", ".join(State)}.')
    return Written(
        parse_grid([Line(number, row) for number, row in enumerate(_texts(record, "grid"), 1)]),
        _total(record, "mines"),
        _total(record, "assumed_mines"),
        State(state) if state else None,
        _sides(_texts(record, "open_sides")),
        tuple(_texts(record, "assumed")),
    )


def _total(record: dict[str, object], key: str) -> int | None:
    value = record.get(key)
    if value is None or (type(value) is int and value >= 0):
        return value
    raise BotError(f'its "{key}" is not a mine total. Give a whole number, or null.')


def _texts(record: dict[str, object], key: str) -> list[str]:
    value = record.get(key, [])
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise BotError(f'its "{key}" is not a list of strings. Give one line of `read --json`.')
    return list(map(_printable, value))


def _sides(names: list[str]) -> frozenset[Side]:
    if not set(names) <= set(Side):
        raise BotError(f"one of its open sides is unknown. Choose from {', '.join(Side)}.")
    return frozenset(map(Side, names))


def _printable(text: str) -> str:
    """These words are printed again, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
