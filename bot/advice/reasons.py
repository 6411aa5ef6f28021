"""One step of a proof, with every fact that is needed to tell it or to draw it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.advice.deduction import Kind, Step, all_steps
from bot.board import FLAG, Cell, Position, each, marked, set_of
from bot.solver import QUICK, Analysis
from bot.solver.counting import count_regions, mine_range
from bot.solver.frontier import Frontier, read_frontier
from bot.solver.part import Part

SINGLE_NUMBER, WHAT_IF, MINE_COUNT = "single number", "what if", "mine count"
_PATTERNS = {Kind.SINGLE: SINGLE_NUMBER, Kind.CLASH: WHAT_IF, Kind.TALLY: MINE_COUNT, Kind.TOTAL: MINE_COUNT}


class Number(NamedTuple):
    """A number on the board, as the earlier steps leave it."""

    cell: Cell
    shown: int
    left: int  # the mines that it still needs
    room: frozenset[Cell]  # the cells in which they may lie
    flagged: int  # how many of its other mines have a flag
    narrowed: bool  # an earlier step showed one of its covered cells to be safe


class Effect(Enum):
    NEEDS_MINES = auto()
    RULES_OUT_MINES = auto()
    TOO_MANY_MINES = auto()
    NO_ROOM = auto()


class Consequence(NamedTuple):
    """What would happen at one number if the opposite of a step were true."""

    number: Cell
    effect: Effect
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Reason:
    """One step. It rests on its own premises alone, so it stays true whichever other steps are left out."""

    kind: Kind
    numbers: tuple[Number, ...]
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    consequences: tuple[Consequence, ...] = ()  # of a clash, if they can be followed one by one until a number breaks
    mines_left: int | None = None  # on the whole board, if the step counts them
    mine_range: tuple[int, int] | None = None  # of a total: the fewest and the most that the numbers allow

    @property
    def pattern(self) -> str:
        """The step's name. A pair is named after what is left of its numbers: a 3 beside two flags counts as a 1."""
        if self.kind is not Kind.PAIR:
            return _PATTERNS[self.kind]
        needs = [number.left for number in self.numbers]
        return "-".join(map(str, needs if self.is_line else sorted(needs)))

    @property
    def is_line(self) -> bool:
        """Whether it is a 1-2-1 or a 1-2-2-1."""
        return self.kind is Kind.PAIR and len(self.numbers) > 2

    @property
    def shared(self) -> frozenset[Cell]:
        """The undecided cells that touch two neighbouring numbers of a pattern."""
        pairs = pairwise(self.numbers if self.kind is Kind.PAIR else ())
        return frozenset(cell for one, other in pairs for cell in one.room & other.room)

    @property
    def counts_mines(self) -> bool:
        return self.kind in (Kind.TALLY, Kind.TOTAL)


def explain(analysis: Analysis) -> list[Reason]:
    """The reasons for everything that is certain, in an order that a reader can follow."""
    return list(map(Reasoner(analysis.position).reason, all_steps(analysis.position, analysis.proofs)))


class Reasoner:
    """Works out the facts of each step in one position."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._flags = marked(position, FLAG)
        self.start = read_frontier(position)
        self.clues = {clue[2]: clue for clue in self.start.clues}

    def reason(self, step: Step) -> Reason:
        numbers = tuple(self._number(cell, step) for cell in step.numbers)
        reason = Reason(step.kind, numbers, tuple(each(step.safe)), tuple(each(step.mines)))
        if step.kind is Kind.CLASH:
            clues = [(set_of(number.room), number.left, number.cell) for number in numbers]
            opposite = Frontier(clues, 0, 0).given(safe=step.mines, mines=step.safe)
            return replace(reason, consequences=_consequences(opposite))
        if not reason.counts_mines or isinstance(self._position.board, Part):  # a part has no total
            return reason
        rest = self.start.given(step.known_safe, step.known_mines)
        bounds = mine_range(rest, *count_regions(rest, QUICK)) if step.kind is Kind.TOTAL else None
        return replace(reason, mines_left=rest.mines, mine_range=bounds)

    def _number(self, cell: Cell, step: Step) -> Number:
        cells, need, _ = self.clues[cell]
        found = cells & step.known_mines
        return Number(
            cell,
            shown=int(self._position.marks[cell]),
            left=need - found.bit_count(),
            room=frozenset(each(cells & ~step.premises)),
            flagged=(found & self._flags).bit_count(),
            narrowed=bool(cells & step.known_safe),
        )


def _consequences(supposed: Frontier) -> tuple[Consequence, ...]:
    """Follows a supposition from number to number until one breaks. Empty if it cannot be followed that far."""
    chain: list[Consequence] = []
    while forced := [clue for clue in supposed.clues if not 0 < clue[1] < clue[0].bit_count()]:
        cells, need, source = min(forced, key=lambda clue: 0 <= clue[1] <= clue[0].bit_count())
        if not 0 <= need <= cells.bit_count():
            return *chain, Consequence(source, Effect.TOO_MANY_MINES if need < 0 else Effect.NO_ROOM, ())
        chain.append(Consequence(source, Effect.NEEDS_MINES if need else Effect.RULES_OUT_MINES, tuple(each(cells))))
        supposed = supposed.given(mines=cells) if need else supposed.given(safe=cells)
    return ()
