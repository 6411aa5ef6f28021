"""The deals that the simulator plays: seeded, or from a boards file, which has one JSON object on each line."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import msgspec

from bot.board import Board, Cell
from bot.errors import BotError
from bot.formats.grids import LONGEST_SIDE
from bot.games.rules import GOOGLE_CLEARING, deal

MOST_CHARACTERS = 100_000_000
MOST_LINES = 1_000_000
LONGEST_LINE = 200_000  # characters; the largest board, full of mines, needs 60,000

_EXAMPLE = '{"width": 10, "height": 8, "first": [4, 5], "mines": [0, 17, 79]}'

_Side = Annotated[int, msgspec.Meta(ge=1, le=LONGEST_SIDE)]
_Index = Annotated[int, msgspec.Meta(ge=0)]


class Deal(NamedTuple):
    board: Board
    first: Cell
    mines: frozenset[Cell]
    reference_won: bool | None = None  # how another solver fared on it


class BoardLine(msgspec.Struct):
    """One line of a boards file. Other keys are ignored."""

    width: _Side
    height: _Side
    first: tuple[_Index, _Index]  # row and column
    mines: list[_Index]
    reference_won: bool | None = None

    def __post_init__(self) -> None:
        row, column = self.first
        if row >= self.height or column >= self.width:
            raise ValueError("`first` is off the board; it is [row, column], counted from 0")
        if any(mine >= self.width * self.height for mine in self.mines):
            raise ValueError("`mines` has a cell off the board; each is row * width + column, counted from 0")
        if len(set(self.mines)) < len(self.mines):
            raise ValueError("`mines` lists a cell twice")
        if row * self.width + column in self.mines:
            raise ValueError("`first` is on a mine")

    @classmethod
    def of(cls, dealt: Deal) -> "BoardLine":
        board = dealt.board
        return cls(board.columns, board.rows, board.place(dealt.first), sorted(dealt.mines), dealt.reference_won)

    def deal(self) -> Deal:
        board = Board(self.height, self.width, len(self.mines))
        return Deal(board, board.cell(*self.first), frozenset(self.mines), self.reference_won)


_decode = msgspec.json.Decoder(BoardLine, strict=False).decode  # so that 4.0, as numpy may write it, is 4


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
    lines = {number: line for number, line in enumerate(_read_lines(path), 1) if line.strip()}
    if not lines:
        raise BotError(f"{path} holds no boards. Write one a line: {_EXAMPLE}")
    for number, line in lines.items():
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError(f"it is longer than {LONGEST_LINE:,} characters")
            _decode(line)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise BotError(f"{path}, line {number}: {error}. Write one board a line: {_EXAMPLE}") from None
    return (_decode(line).deal() for line in lines.values()), len(lines)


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
