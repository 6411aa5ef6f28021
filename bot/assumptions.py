"""What an answer rests on that its source did not show, as data. `str` puts each assumption into words."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.board import Side
from bot.wording import FIRST, counted, listing, percent


@dataclass(frozen=True)
class UnseenEdges:
    """The board is taken to end at these sides, though the picture does not show that it does."""

    sides: frozenset[Side]

    def __str__(self) -> str:
        edges = f"{listing(in_order(self.sides))} {'edges' if len(self.sides) > 1 else 'edge'}"
        return f"The picture does not show the board's {edges}, so it is taken to end there."


@dataclass(frozen=True)
class MisreadNumbers:
    places: tuple[tuple[int, int], ...]  # rows and columns, from 0

    def __str__(self) -> str:
        cells = ", ".join(f"row {row + FIRST} column {column + FIRST}" for row, column in self.places)
        return f"Some blurred numbers contradict each other, so the least certain are left unread: {cells}."


@dataclass(frozen=True)
class MisreadTotal:
    counted: int

    def __str__(self) -> str:
        return (
            f"The counter and the flags seem to give a total of {self.counted}, but the numbers on the board "
            "rule that out, so it is taken to be a misreading."
        )


@dataclass(frozen=True)
class AssumedTotal:
    mines: int

    def __str__(self) -> str:
        return f"The total is not known, and is taken to be {counted(self.mines, 'mine')}. If it is not, give --mines."


@dataclass(frozen=True)
class NoTotal:
    open_sides: frozenset[Side]
    density: float  # the share of mines that the chances suppose

    def __str__(self) -> str:
        sides = ", ".join(in_order(self.open_sides))
        cause = f"This is a part of a board that may go on ({sides}), so no" if sides else "No"
        return (
            f"{cause} mine total is used. What is called safe or a mine is proved without one; "
            f"the other chances suppose that {percent(self.density)} of all cells are mines."
        )


@dataclass(frozen=True)
class Remark:
    """A sentence that came with a saved position. It is passed on, and never interpreted."""

    words: str

    def __str__(self) -> str:
        return self.words


Assumption = UnseenEdges | MisreadNumbers | MisreadTotal | AssumedTotal | NoTotal | Remark


class Origin(Enum):
    """Where a mine total comes from."""

    GIVEN = auto()  # the user said it, so it is never doubted
    READ = auto()  # the header's counter, plus the flags
    ASSUMED = auto()  # what Google gives a board of this size, or a count in which a flag may have been missed
    UNKNOWN = auto()


@dataclass(frozen=True)
class MineTotal:
    """How many mines a board has, and how we know. `bot.misreadings.doubted` checks it against the numbers."""

    mines: int | None = None  # None if it is unknown
    origin: Origin = Origin.UNKNOWN
    usual: int | None = None  # what Google gives a board of this size, whatever the counter says
    misread: int | None = None  # an earlier count, which the numbers on the board ruled out

    @classmethod
    def given(cls, mines: int) -> "MineTotal":
        return cls(mines, Origin.GIVEN)

    @classmethod
    def assumed(cls, usual: int | None) -> "MineTotal":
        """The usual total, or an unknown one for a size that has none."""
        return cls(usual, Origin.ASSUMED, usual) if usual else cls()

    @property
    def is_unusual(self) -> bool:
        """Whether it rests on the counter alone: the user did not give it, and the board's size does not suggest it."""
        return self.origin is not Origin.GIVEN and self.mines not in (None, self.usual)

    @property
    def assumptions(self) -> list[Assumption]:
        misread: list[Assumption] = [MisreadTotal(self.misread)] if self.misread else []
        assumed = self.origin is Origin.ASSUMED and self.mines is not None
        return [*misread, AssumedTotal(self.mines or 0)] if assumed else misread


UNKNOWN_TOTAL = MineTotal()


def in_order(sides: frozenset[Side]) -> list[Side]:
    return [side for side in Side if side in sides]
