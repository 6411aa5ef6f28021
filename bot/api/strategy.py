"""Lets a user's own function choose the digs: loads it, shows it the board, and checks what it returns."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any, TypeAlias

from bot.assumptions import MineTotal
from bot.board import COVERED, FLAG, Cell, Position, State
from bot.errors import BotError
from bot.player.stops import StoppedError
from bot.snapshot import Snapshot
from bot.wording import counted

Strategy: TypeAlias = Callable[[Snapshot], tuple[int, int] | Iterable[tuple[int, int]]]

_MOST_CELLS = 100_000  # taken from one answer, since a generator may never end
_WANTED = "Return one covered cell as (row, column), counted from 0, or a list of such cells."


def ask(strategy: Strategy, position: Position) -> list[Cell]:
    """The cells that the strategy wants dug, in its order. An error ends with the grid that it was shown."""
    try:
        return _chosen_cells(strategy, position)
    except StoppedError:
        raise
    except BotError as error:
        shown = f"It was shown this grid, with {counted(position.board.mines, 'mine')}:"
        raise BotError("\n".join([str(error), shown, *position.rows()])) from error.__cause__


def _chosen_cells(strategy: Strategy, position: Position) -> list[Cell]:
    untouched = set(position.marks) <= {COVERED, FLAG}
    snapshot = Snapshot(
        position.rows(), State.FRESH if untouched else State.PLAYING, MineTotal.given(position.board.mines)
    )
    with _failures_reported("the strategy raised an exception"):
        answer: Any = strategy(snapshot)
        if isinstance(answer, Iterator):
            answer = list(islice(answer, _MOST_CELLS))
        # Not a dict: one of chances, by cell, would have every cell dug.
        several = isinstance(answer, Iterable) and not isinstance(answer, Mapping) and not _is_place(answer)
        places = list(answer) if several else [answer]
    if not places or not all(map(_is_place, places)):
        raise BotError(f"the strategy returned {answer!r:.200}. {_WANTED}")
    return list(dict.fromkeys(_covered_cell(position, int(row), int(column)) for row, column in places))


def _is_place(value: Any) -> bool:
    """A tuple, a list or a numpy array of two whole numbers. A set has no order to tell the row from the column."""
    ordered = isinstance(value, tuple | list) or getattr(value, "ndim", None) == 1
    return ordered and len(value) == 2 and all(isinstance(n, Integral) and not isinstance(n, bool) for n in value)


def _covered_cell(position: Position, row: int, column: int) -> Cell:
    board = position.board
    if not (0 <= row < board.rows and 0 <= column < board.columns):
        fault = f"off this board of {board.rows} rows and {board.columns} columns"
    elif position.marks[board.cell(row, column)] not in (COVERED, FLAG):
        fault = "already open"
    else:
        return board.cell(row, column)
    raise BotError(f"the strategy chose ({row}, {column}), which is {fault}. {_WANTED}")


@dataclass(frozen=True)
class StrategyFile:
    """A strategy that a command's option names. Unlike the function itself, it can be sent to another process."""

    path: Path
    name: str

    @classmethod
    def load(cls, text: str) -> "StrategyFile":
        """Run the file in `FILE.py:NAME` now, so that a mistake in it shows before any game starts."""
        path, _, name = text.rpartition(":")
        if not (path and name.isidentifier()):
            raise BotError(f"--strategy needs a file and a function, such as my_solver.py:choose, not {text!r}.")
        strategy = cls(Path(path).expanduser(), name)
        with redirect_stdout(sys.stderr):
            _function(strategy)
        return strategy

    def __call__(self, position: Position) -> list[Cell]:
        with redirect_stdout(sys.stderr):  # what it prints must not get into our JSON
            return ask(_function(self), position)


@cache
def _function(file: StrategyFile) -> Strategy:
    if not file.path.is_file():
        raise BotError(f"there is no file {file.path}. Check the name that you gave to --strategy.")
    sys.path.append(str(file.path.resolve().parent))  # so that it can import the files beside it
    with _failures_reported(f"the strategy's file {file.path} could not be run"):
        names = runpy.run_path(str(file.path))
    if not callable(names.get(file.name)):
        own = [name for name, value in names.items() if getattr(value, "__module__", None) == names["__name__"]]
        cure = f"It defines {', '.join(own)}." if own else f"Add `def {file.name}(snapshot):` to it."
        raise BotError(f"{file.path} has no function called {file.name}. {cure}")
    function: Strategy = names[file.name]
    return function


@contextmanager
def _failures_reported(what: str) -> Iterator[None]:
    """The traceback goes into the message, because only that survives the way back from another process."""
    try:
        yield
    except StoppedError:  # a signal, which happened to arrive while the user's code ran
        raise
    except (Exception, SystemExit) as error:
        report = traceback.TracebackException.from_exception(error)
        ours = (__file__, runpy.run_path.__code__.co_filename)
        report.stack[:] = [frame for frame in report.stack if frame.filename not in ours]
        raise BotError(f"{what}:\n{''.join(report.format()).rstrip()}") from error
