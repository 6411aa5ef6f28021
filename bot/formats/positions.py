"""A position as text: a grid, with whatever `read` or another program wrote round it."""

import json
import re
from dataclasses import replace
from typing import Annotated

import msgspec

from bot.assumptions import AssumedTotal, MineTotal, NoTotal, Origin, Remark, in_order
from bot.board import COVERED, FLAG, NUMBERS, Board, Side, State, difficulty_sized
from bot.errors import BotError
from bot.formats.grids import Line, parse_grid
from bot.snapshot import Snapshot
from bot.wording import counted

ASSUMED = "Assumed: "

# A terminal's colours, and the marks of no width that web pages and emoji bring with them.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b-\u200f\u2060\u20e3\ufe0f\ufeff]")
_FENCE = re.compile(r"\s*(```|~~~)")
_MINE_FILE = re.compile(r"(\d{1,4})x(\d{1,4})x(\d{1,6})", re.IGNORECASE)  # JSMinesweeper's width, height and mines
_TOTAL = re.compile(r"(?:mines|total|total mines) ?[:=]? ?(\d{1,6})|(\d{1,6}) mines?", re.IGNORECASE)
_BARE_TOTAL = re.compile(r"[1-9][0-9]{0,3}")  # unless it can be a row
_SUMMARY = re.compile(  # what `summary` writes, after the file's name
    r": (?:easy|medium|hard|\d+ x \d+), (?P<state>fresh|playing|won|lost)"
    r"(?:, (?P<mines>\d{1,6}) mines?(?P<assumed> assumed)?)?"
    r"(?:, a part \(open: (?P<open>[a-z ]+)\))?(?:, edges unseen \((?P<unseen>[a-z ]+)\))?"
    r"(?:, \d+ x \d+ pixels at \S+ \S+)?$"
)
_SEVERAL = "it holds several positions. Give one at a time, or name their files."


_Mines = Annotated[int, msgspec.Meta(ge=0)] | None


class Record(msgspec.Struct, kw_only=True):
    """One line of `read --json`. People and other programs write only `grid`, and perhaps `mines`."""

    difficulty: object = None  # this and `board` are for other programs, and are not read back
    board: object = None
    state: State | None = None
    grid: list[str] = []
    mines: _Mines = None
    assumed_mines: _Mines = None
    open_sides: list[Side] = []
    unseen_sides: list[Side] = []
    assumed: list[str] = []
    straightened: bool = False


def record_of(snapshot: Snapshot) -> Record:
    return Record(
        difficulty=snapshot.difficulty,
        board=snapshot.box and [round(side) for side in snapshot.box],
        state=snapshot.state,
        grid=snapshot.grid,
        mines=snapshot.mines,
        assumed_mines=snapshot.total.mines if snapshot.mines is None else None,
        open_sides=in_order(snapshot.open_sides),
        unseen_sides=in_order(snapshot.unseen_sides),
        # The other keys say what is known of the total, and whoever reads this back may give another.
        assumed=[str(each) for each in snapshot.assumptions if not isinstance(each, AssumedTotal | NoTotal)],
        straightened=snapshot.straightened,
    )


def summary(snapshot: Snapshot) -> str:
    """The facts that `read` prints above a grid."""
    facts = [snapshot.difficulty or f"{len(snapshot.grid[0])} x {len(snapshot.grid)}", snapshot.state]
    if snapshot.total.mines is not None:
        facts.append(counted(snapshot.total.mines, "mine") + (" assumed" if snapshot.mines is None else ""))
    if snapshot.open_sides:
        facts.append(f"a part (open: {' '.join(in_order(snapshot.open_sides))})")
    if snapshot.unseen_sides:
        facts.append(f"edges unseen ({' '.join(in_order(snapshot.unseen_sides))})")
    if snapshot.box:
        left, top, width, height = map(round, snapshot.box)
        facts.append(f"{width} x {height} pixels at {left}, {top}")
    return ", ".join(facts)


def parse_position(text: str) -> Snapshot:
    lines = [Line(number, line) for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1)]
    lines = [line for line in _fenced(lines) if line.text.strip()]
    first, last = (_words(lines[0]), _words(lines[-1])) if lines else ("", "")
    if facts := _SUMMARY.search(first):
        return _from_read(facts, lines[1:])
    if first.startswith("{"):
        return _from_json("\n".join(line.text for line in lines).strip())
    if size := _MINE_FILE.fullmatch(first):
        return _from_mine_file(size, lines[1:])
    for words, rest in ((first, lines[1:]), (last, lines[:-1])):
        if total := _TOTAL.fullmatch(words):
            return _typed(parse_grid(rest), int(total[1] or total[2]))
    try:
        return _typed(parse_grid(lines))
    except BotError:
        # Only a first line may be a bare total: a last line of digits may be a row that was cut short.
        if not (_BARE_TOTAL.fullmatch(first) and lines[1:]):
            raise
        grid = parse_grid(lines[1:])
        if int(first) > sum(mark not in NUMBERS for row in grid for mark in row):
            raise  # too many for a total, so it is a row that lacks some cells
        return _typed(grid, int(first))


def _typed(grid: list[str], mines: int | None = None) -> Snapshot:
    state = State.FRESH if set("".join(grid)) <= {COVERED, FLAG} else State.PLAYING
    like = difficulty_sized(Board(len(grid), len(grid[0]), 0))
    total = MineTotal.assumed(like.board.mines if like else None) if mines is None else MineTotal.given(mines)
    return Snapshot(grid, state, total, typed=True)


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


def _from_read(facts: re.Match[str], lines: list[Line]) -> Snapshot:
    if any(_SUMMARY.search(_words(line)) for line in lines):
        raise BotError(_SEVERAL)
    notes = [_words(line).removeprefix(ASSUMED) for line in lines if _words(line).startswith(ASSUMED)]
    if State(facts["state"]).ended and len(notes) == len(lines):
        raise BotError(f"this game is already {facts['state']}, and its board is hidden. Take the screenshot earlier.")
    fields = {
        "state": facts["state"],
        "assumed_mines" if facts["assumed"] else "mines": facts["mines"] and int(facts["mines"]),
        "open_sides": (facts["open"] or "").split(),
        "unseen_sides": (facts["unseen"] or "").split(),
        "assumed": notes,
    }
    return _from_record(_checked(fields), [line for line in lines if not _words(line).startswith(ASSUMED)])


def _from_mine_file(size: re.Match[str], lines: list[Line]) -> Snapshot:
    columns, rows, mines = map(int, size.groups())
    grid = parse_grid(lines)
    if (len(grid[0]), len(grid)) != (columns, rows):
        raise BotError(
            f"its first line says {columns} x {rows}, but the grid is {len(grid[0])} x {len(grid)}. Correct one."
        )
    return _typed(grid, mines)


def _from_json(text: str) -> Snapshot:
    try:
        fields, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        raise BotError("it starts like JSON, but is damaged or cut short. Give one line of `read --json`.") from None
    if end < len(text):
        raise BotError(_SEVERAL)
    if isinstance(error := fields.get("error"), str):
        raise BotError(f"it holds an error in place of a position: {_printable(error)}")
    record = _checked(fields)
    return _from_record(record, [Line(number, row) for number, row in enumerate(record.grid, 1)])


def _checked(fields: object) -> Record:
    try:
        return msgspec.convert(fields, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BotError(f"it is not a position as `read` writes one: {_printable(str(error))}. Correct that.") from None


def _from_record(record: Record, rows: list[Line]) -> Snapshot:
    snapshot = _typed(parse_grid(rows), record.mines)
    if record.mines is None and record.assumed_mines is not None:
        snapshot = replace(snapshot, total=MineTotal(record.assumed_mines, Origin.ASSUMED))
    elif record.mines is None and (record.state or record.open_sides):
        snapshot = replace(snapshot, total=MineTotal())  # `read` has already judged that the size suggests none
    # `unseen_sides` gives the first sentence again, as data.
    remarks = record.assumed[1:] if record.unseen_sides else record.assumed
    return replace(
        snapshot,
        state=record.state or snapshot.state,
        open_sides=frozenset(record.open_sides),
        unseen_sides=frozenset(record.unseen_sides),
        doubts=tuple(Remark(_printable(words)) for words in remarks),
        typed=not record.state,
        straightened=record.straightened,
    )


def _printable(text: str) -> str:
    """These words are printed again, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
