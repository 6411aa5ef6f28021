"""The stored games: one small JSON file each, so a damaged one costs only itself and two coaches never share a file.

Version 2 only adds keys to version 1, so one declaration reads both.
"""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain
from pathlib import Path
from textwrap import shorten
from typing import Annotated, NamedTuple
from urllib.parse import quote

import msgspec
import platformdirs
from msgspec import Meta, Struct

from bot.advice import Verdict
from bot.board import COVERED, Board, Position
from bot.coach.course import Count, Help, Seconds, Slip, Step
from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.formats.grids import LONGEST_SIDE
from bot.invocation import PACKAGE_NAME, command

VERSION = 2
_GAME = Kind("game", is_ours=lambda _: False)  # none is ever replaced
_LARGEST_FILE = 1_000_000  # bytes
_LONGEST_CAUSE = 120  # characters
_YEARS = range(1971, 3000)  # those that every platform can turn into local time

Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Place = tuple[Count, Count]  # a row and a column


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    RESTARTED = "restarted"


class KeptMoment(Struct, frozen=True, omit_defaults=True):
    """A `course.Moment`, as it is stored."""

    slip: Slip
    grid: tuple[str, ...]
    dug: Place | None = None
    pattern: Annotated[str, Meta(min_length=1, max_length=60)] | None = None
    cell: Place | None = None
    numbers: tuple[Place, ...] = ()
    at: Seconds | None = None
    seconds: Seconds | None = None


class _Versioned(Struct, frozen=True):
    version: Annotated[int, Meta(ge=1)]


class Game(_Versioned, frozen=True):
    ended: datetime
    rows: Side
    columns: Side
    mines: Count
    result: Result
    seconds: Annotated[float, Meta(ge=0.01, le=1e9)] | None  # None if the coach did not see the first dig
    help: Help
    cleared: Annotated[float, Meta(ge=0, le=1)]  # the share of the safe cells that were opened
    three_bv: Count | None  # the fewest left clicks that clear the board, which only a win shows
    verdict: Verdict | None
    moments: tuple[KeptMoment, ...]
    final: tuple[str, ...] = ()  # as much as is known of the board at the end
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        """Check what the types cannot say, such as that the parts fit the board."""
        if self.ended.year not in _YEARS:
            raise ValueError(f"`ended` cannot be in the year {self.ended.year}")
        if self.mines > self.board.size:
            raise ValueError("there are more `mines` than cells")
        if self.final or self.steps:
            self._check_grid("final", self.final, "#Fo?*012345678")
        if max(chain.from_iterable([step.opened + step.flags for step in self.steps]), default=0) >= self.board.size:
            raise ValueError("a cell in `steps` is not on the board")
        for moment in self.moments:
            self._check_grid("grid", moment.grid, "#Fo012345678")
            for key, places in (("dug", [moment.dug]), ("cell", [moment.cell]), ("numbers", moment.numbers)):
                if any(row >= self.rows or column >= self.columns for row, column in filter(None, places)):
                    raise ValueError(f"a moment's `{key}` is not on the board")
            if moment.slip is Slip.LOST and moment.dug and moment.grid[moment.dug[0]][moment.dug[1]] != COVERED:
                raise ValueError("the loss's `dug` is not a covered cell")

    def _check_grid(self, key: str, grid: tuple[str, ...], marks: str) -> None:
        if list(map(len, grid)) != [self.columns] * self.rows or "".join(grid).strip(marks):
            raise ValueError(f"`{key}` is not {self.rows} rows of {self.columns} marks, each one of {marks}")

    @property
    def board(self) -> Board:
        return Board(self.rows, self.columns, self.mines)

    @property
    def won(self) -> bool:
        return self.result is Result.WON

    @property
    def local_end(self) -> datetime:
        return self.ended.astimezone()

    @property
    def speed(self) -> float | None:
        """A win's speed, in 3BV a second."""
        return self.three_bv / self.seconds if self.three_bv and self.seconds else None

    @property
    def pace(self) -> float | None:
        """The speed of a win, or else the speed so far. The first dig alone says nothing of it."""
        if self.won or not self.seconds or len(self.steps) < 2:
            return self.speed
        return self.steps[-1].three_bv / self.seconds

    @property
    def pauses(self) -> list[KeptMoment]:
        """The timed waits, the longest first. Version 1 did not time them, so its games have none."""
        timed = (moment for moment in self.moments if moment.slip is Slip.WAITED and moment.seconds)
        return sorted(timed, key=lambda pause: -(pause.seconds or 0))

    def position_at(self, moment: KeptMoment) -> Position:
        return Position(self.board, "".join(moment.grid))


class History(NamedTuple):
    games: dict[str, Game]  # by name, the oldest first
    faults: list[str]  # a sentence for each file that was left out


def data_folder() -> Path:
    return platformdirs.user_data_path(PACKAGE_NAME, appauthor=False)


def save_game(folder: Path, game: Game) -> None:
    """Add a file to the history. Raises OSError or BotError."""
    (folder / "games").mkdir(parents=True, exist_ok=True)
    name = f"{game.ended.astimezone(UTC):%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json"
    with saving(folder / "games" / name, _GAME) as draft:
        draft.path.write_bytes(msgspec.json.encode(game) + b"\n")


def forget_games(folder: Path, names: Iterable[str]) -> None:
    """Delete all these games, or none of them if a name is unknown."""
    files = _files(folder)
    try:
        for path in {files[name] for name in names}:
            path.unlink()
    except KeyError as name:
        raise BotError(f"no game is named {name}. The page and {command('progress --json')} give the names.") from None
    except OSError as error:
        raise BotError(f"cannot delete {error.filename}: {error.strerror}. Check its folder's permissions.") from error


def load_history(folder: Path) -> History:
    games, faults = {}, []
    for name, path in _files(folder).items():
        try:
            if path.stat().st_size > _LARGEST_FILE:
                faults.append(f"{path} is over 1 MB, which no game is, so it is left out. Move it elsewhere.")
            elif not (text := path.read_text(encoding="utf-8-sig")):
                continue  # release 1.1 left an empty file if it was killed just before it saved
            elif msgspec.json.decode(text, type=_Versioned, strict=False).version > VERSION:
                faults.append(f"{path} was saved by a newer release, so it is left out. Upgrade to see that game.")
            else:
                games[name] = msgspec.json.decode(text, type=Game, strict=False)
        except OSError as error:
            faults.append(f"{path} cannot be read ({error.strerror}), so it is left out.")
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = shorten(str(error), _LONGEST_CAUSE)
            faults.append(f"{path} is damaged ({cause}), so it is left out. Mend it or delete it.")
    return History(dict(sorted(games.items(), key=lambda named: named[1].local_end)), faults)


def _files(folder: Path) -> dict[str, Path]:
    """Each game's file, by the game's name. Hidden files are left out, since they are unfinished drafts.

    The name is percent-encoded, so that even a renamed file's can be put in a page and pasted into a shell.
    """
    return {quote(os.fsencode(path.stem)): path for path in sorted((folder / "games").glob("[!.]*.json"))}
