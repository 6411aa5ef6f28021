"""The stored games: one small JSON file each, so a damaged one costs only itself and two coaches never share a file."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from math import inf
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple, TypeVar

import platformdirs

from bot.advice import Verdict
from bot.board import COVERED, FLAG, NUMBERS, UNSEEN, Board, Cell, Position, State, difficulty_of
from bot.coach.pace import Help
from bot.formats.files import Kind, saving
from bot.formats.grids import LONGEST_SIDE
from bot.formats.settings import APPLICATION
from bot.wording import counted

_T = TypeVar("_T")

VERSION = 1
_GAME = Kind("game", is_ours=lambda _: False)  # none is ever replaced
_MARKS = frozenset(COVERED + FLAG + NUMBERS + UNSEEN)
_LARGEST_FILE = 1_000_000  # bytes
_LONGEST_CAUSE = 100  # characters
_YEARS = range(1971, 3000)  # those that every platform can turn into local time


class Slip(StrEnum):
    LOST = "lost"
    GUESSED = "guessed"  # and survived, though a cell was safe
    WAITED = "waited"


class Moment(NamedTuple):
    """A position that is worth another look."""

    slip: Slip
    position: Position
    dug: Cell | None = None
    pattern: str | None = None  # the one that was missed, if there was one to see


@dataclass(frozen=True)
class Game:
    ended: datetime
    board: Board
    result: State
    seconds: float | None  # None if the coach did not see the first dig
    help: Help
    cleared: float  # the share of the safe cells that were opened
    three_bv: int | None = None  # the fewest left clicks that clear the board, which only a win shows
    verdict: Verdict | None = None
    moments: tuple[Moment, ...] = ()

    @property
    def won(self) -> bool:
        return self.result is State.WON

    @property
    def difficulty(self) -> str | None:
        difficulty = difficulty_of(self.board)
        return difficulty.name if difficulty else None

    @property
    def speed(self) -> float | None:
        """In 3BV a second."""
        return self.three_bv / self.seconds if self.three_bv and self.seconds else None


class History(NamedTuple):
    games: list[Game]  # the oldest first
    faults: list[str]  # a sentence for each file that was left out


def name_of(board: Board) -> str:
    difficulty = difficulty_of(board)
    if difficulty:
        return difficulty.name.capitalize()
    return f"{board.columns} x {board.rows} ({counted(board.mines, 'mine')})"


def data_folder() -> Path:
    return platformdirs.user_data_path(APPLICATION, appauthor=False)


def save_game(folder: Path, game: Game) -> None:
    """Raises OSError or BotError."""
    (folder / "games").mkdir(parents=True, exist_ok=True)
    name = f"{game.ended.astimezone(UTC):%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json"
    with saving(folder / "games" / name, _GAME) as draft:
        draft.path.write_text(json.dumps(_record(game)) + "\n", encoding="utf-8")


def load_history(folder: Path) -> History:
    games, faults = [], []
    for path in sorted((folder / "games").glob("[!.]*.json")):
        try:
            with path.open("rb") as file:
                record = json.loads(file.read(_LARGEST_FILE))
            if _value(record, "version", _between(1, inf)) > VERSION:
                faults.append(f"{path} was saved by a newer release, so it is left out. Upgrade to see that game.")
            else:
                games.append(_game(record))
        except OSError as error:
            faults.append(f"{path} cannot be read ({error.strerror}), so it is left out.")
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            faults.append(f"{path} is damaged ({_damage(error)}), so it is left out. Mend it or delete it.")
    return History(sorted(games, key=lambda game: game.ended), faults)


def _damage(error: Exception) -> str:
    match error:
        case json.JSONDecodeError(lineno=line, colno=column):
            return f"its JSON breaks at line {line}, column {column}"
        case KeyError():
            return f"{error} is missing"
        case ValueError():
            return shorten(str(error), _LONGEST_CAUSE)
    return "it is not laid out as a game"


def _record(game: Game) -> dict[str, object]:
    board = game.board
    return {
        "version": VERSION,
        "ended": game.ended.isoformat(timespec="milliseconds"),
        "rows": board.rows,
        "columns": board.columns,
        "mines": board.mines,
        **{key: getattr(game, key) for key in ("result", "seconds", "help", "cleared", "three_bv", "verdict")},
        "moments": [
            {
                "slip": slip,
                "grid": position.rows(),
                "dug": None if dug is None else board.place(dug),
                "pattern": pattern,
            }
            for slip, position, dug, pattern in game.moments
        ],
    }


def _game(record: dict[str, Any]) -> Game:
    rows, columns = (_value(record, key, _whole(1, LONGEST_SIDE)) for key in ("rows", "columns"))
    board = Board(rows, columns, _value(record, "mines", _whole(0, rows * columns)))
    return Game(
        _value(record, "ended", _local_time),
        board,
        _value(record, "result", lambda word: {"won": State.WON, "lost": State.LOST}[word]),
        _optional(record, "seconds", _between(0.01, 1e9)),
        _value(record, "help", Help),
        _value(record, "cleared", _between(0, 1)),
        _optional(record, "three_bv", _whole(0, board.size)),
        _optional(record, "verdict", Verdict),
        tuple(_moment(entry, board) for entry in _value(record, "moments", list)),
    )


def _moment(entry: dict[str, Any], board: Board) -> Moment:
    def position_of(rows: list[str]) -> Position:
        _require(list(map(len, rows)) == [board.columns] * board.rows and _MARKS.issuperset("".join(rows)))
        return Position(board, "".join(rows))

    def covered_cell(place: list[int]) -> Cell:
        row, column = place
        cell = board.cell(_whole(0, board.rows - 1)(row), _whole(0, board.columns - 1)(column))
        _require(position.marks[cell] == COVERED)
        return cell

    position = _value(entry, "grid", position_of)
    dug, pattern = _optional(entry, "dug", covered_cell), _optional(entry, "pattern", _name)
    return Moment(_value(entry, "slip", Slip), position, dug, pattern)


def _value(record: dict[str, Any], key: str, parse: Callable[[Any], _T]) -> _T:
    """Whatever `parse` objects to, the error names the key and its value."""
    value = record[key]
    try:
        return parse(value)
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{key!r} cannot be {json.dumps(value)}") from None


def _optional(record: dict[str, Any], key: str, parse: Callable[[Any], _T]) -> _T | None:
    return None if record[key] is None else _value(record, key, parse)


def _between(least: float, most: float) -> Callable[[float], float]:
    def parse(value: float) -> float:
        _require(least <= value <= most)
        return value

    return parse


def _whole(least: int, most: int) -> Callable[[float], int]:
    def parse(value: float) -> int:
        _require(least <= value <= most and value == int(value))
        return int(value)

    return parse


def _local_time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    _require(time.year in _YEARS)
    return time.astimezone()


def _name(text: str) -> str:
    _require(isinstance(text, str) and text.isprintable() and bool(text))
    return text


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
