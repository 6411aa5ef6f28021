"""What a reading rests on that its picture did not show. Each kind is data, and `str` puts it into words."""

from dataclasses import dataclass
from itertools import combinations

from bot.board import Side


@dataclass(frozen=True)
class UnseenEdges:
    sides: frozenset[Side]

    def __str__(self) -> str:
        *most, last = (side for side in Side if side in self.sides)
        edges = f"{', '.join(most)} and {last} edges" if most else f"{last} edge"
        return f"The picture does not show the board's {edges}, so it is taken to end there."

    @classmethod
    def stated_in(cls, sentence: str) -> "UnseenEdges | None":
        """The output of `read` can be read back, and then only the words are left."""
        every = (cls(frozenset(sides)) for count in range(len(Side)) for sides in combinations(Side, count + 1))
        return next((edges for edges in every if str(edges) == sentence), None)


@dataclass(frozen=True)
class MisreadTotal:
    counted: int

    def __str__(self) -> str:
        return (
            f"The counter and the flags seem to give a total of {self.counted}, but the numbers on the board "
            "rule that out, so it is taken to be a misreading."
        )


@dataclass(frozen=True)
class MisreadNumbers:
    places: tuple[tuple[int, int], ...]  # rows and columns, from 0

    def __str__(self) -> str:
        cells = ", ".join(f"row {row + 1} column {column + 1}" for row, column in self.places)
        return f"Some blurred numbers contradict each other, so the least certain are left unread: {cells}."


Assumption = UnseenEdges | MisreadTotal | MisreadNumbers
