"""The vocabulary that every other package shares.

cell      a square of the board, as the index `row * columns + column`
cells     a set of them, one bit each: cheap to combine, and never changed in place
mark      one character that says what is known of a cell
position  every cell's mark, with the board's mine total
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

Cell = int
Cells = int

COVERED = "#"
FLAG = "F"  # the user's opinion: to the solver, a covered cell
MINE = "*"  # shown, or proved
UNREAD = "?"  # gives no number, and may be covered
UNSEEN = "o"  # certainly no mine, but its number has not been seen
NUMBERS = "012345678"


class State(StrEnum):
    FRESH = "fresh"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    @property
    def ended(self) -> bool:
        return self in (State.WON, State.LOST)


class Side(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Board:
    """A field's size and mine total."""

    rows: int
    columns: int
    mines: int

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def name(self) -> str:
        difficulty = difficulty_of(self)
        mines = "1 mine" if self.mines == 1 else f"{self.mines} mines"
        return difficulty.name if difficulty else f"{self.columns} x {self.rows} with {mines}"

    @property
    def neighbours(self) -> tuple[tuple[Cell, ...], ...]:
        """For each cell, the cells that touch it."""
        return _neighbours(self.rows, self.columns)

    def cell(self, row: int, column: int) -> Cell:
        return row * self.columns + column

    def place(self, cell: Cell) -> tuple[int, int]:
        """The cell's row and column, from 0."""
        return divmod(cell, self.columns)


@cache
def _neighbours(rows: int, columns: int) -> tuple[tuple[Cell, ...], ...]:
    return tuple(
        tuple(
            y * columns + x
            for y in range(max(row - 1, 0), min(row + 2, rows))
            for x in range(max(column - 1, 0), min(column + 2, columns))
            if (y, x) != (row, column)
        )
        for row in range(rows)
        for column in range(columns)
    )


@dataclass(frozen=True)
class Difficulty:
    """A name for one of the three boards that Google offers on a computer."""

    name: str
    board: Board
    cell_size: int  # CSS pixels


EASY = Difficulty("easy", Board(rows=8, columns=10, mines=10), cell_size=45)
MEDIUM = Difficulty("medium", Board(rows=14, columns=18, mines=40), cell_size=30)
HARD = Difficulty("hard", Board(rows=20, columns=24, mines=99), cell_size=25)
DIFFICULTIES = {difficulty.name: difficulty for difficulty in (EASY, MEDIUM, HARD)}


def difficulty_of(board: Board) -> Difficulty | None:
    """Easy, Medium or Hard, or None for any other board."""
    return next((difficulty for difficulty in DIFFICULTIES.values() if difficulty.board == board), None)


def difficulty_sized(board: Board) -> Difficulty | None:
    """The difficulty that has this board's rows and columns, whatever its mines."""
    sizes = {(each.board.rows, each.board.columns): each for each in DIFFICULTIES.values()}
    return sizes.get((board.rows, board.columns))


@dataclass(frozen=True)
class Position:
    """What a player knows: one mark a cell, in reading order."""

    board: Board
    marks: str

    @classmethod
    def from_rows(cls, rows: Iterable[str], mines: int) -> "Position":
        """Build from rows of marks that are already known to be well formed."""
        lines = list(rows)
        return cls(Board(len(lines), len(lines[0]), mines), "".join(lines))

    def rows(self) -> list[str]:
        width = self.board.columns
        return [self.marks[start : start + width] for start in range(0, len(self.marks), width)]

    def with_marks(self, changes: Mapping[Cell, str]) -> "Position":
        marks = list(self.marks)
        for cell, mark in changes.items():
            marks[cell] = mark
        return Position(self.board, "".join(marks))


def has(cells: Cells, cell: Cell) -> bool:
    return cells >> cell & 1 == 1


def set_of(members: Iterable[Cell]) -> Cells:
    cells = 0
    for cell in members:
        cells |= 1 << cell
    return cells


def marked(position: Position, marks: str) -> Cells:
    return int(position.marks.encode().translate(_bit_table(marks))[::-1], 2)


@cache
def _bit_table(marks: str) -> bytes:
    return bytes(ord("1" if chr(code) in marks else "0") for code in range(256))


@lru_cache(maxsize=4)
def surroundings(board: Board) -> tuple[Cells, ...]:
    """For each cell, the cells that touch it."""
    return tuple(sum(1 << other for other in others) for others in board.neighbours)


def each(cells: Cells) -> Iterator[Cell]:
    """The members of a set, in reading order."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def grown(cells: Cells, board: Board, rings: int = 1) -> Cells:
    """These cells and all that touch them."""
    whole, not_first, not_last = _masks(board.rows, board.columns)
    for _ in range(rings):
        cells |= (cells & not_last) << 1 | (cells & not_first) >> 1
        cells = (cells | cells << board.columns | cells >> board.columns) & whole
    return cells


@lru_cache(maxsize=8)
def _masks(rows: int, columns: int) -> tuple[Cells, Cells, Cells]:
    """Every cell, those outside the first column, and those outside the last."""
    whole = (1 << rows * columns) - 1
    first = sum(1 << row * columns for row in range(rows))
    return whole, whole & ~first, whole & ~(first << columns - 1)
