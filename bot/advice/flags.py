"""Checks a person's flags against the numbers."""

from typing import NamedTuple

from bot.board import FLAG, MINE, Cell, Position
from bot.solver import Analysis, Contradiction, prove


class FlagFault(NamedTuple):
    """What is wrong with a person's flags. If both fields are empty, the flags do not fit the mine total."""

    wrong: tuple[Cell, ...] = ()  # the flags that stand on safe cells
    numbers: tuple[Cell, ...] = ()  # if there are none: the numbers that the flags cannot all fit


class Misled(NamedTuple):
    """A number that looked finished, because one of its flags was wrong."""

    number: Cell
    flags: tuple[Cell, ...]
    certain: bool  # all of these were wrong; if not, at least one was


def check_flags(analysis: Analysis) -> FlagFault | None:
    """What is certainly wrong with the flags. One that is merely unproved passes."""
    position, proofs = analysis.position, analysis.proofs
    flags = [cell for cell, mark in enumerate(position.marks) if mark == FLAG]
    if wrong := tuple(cell for cell in flags if cell in proofs.safe):
        return FlagFault(wrong)
    try:
        if not proofs.mines.issuperset(flags):
            prove(position.with_marks(dict.fromkeys(flags, MINE)), thorough=True)
    except Contradiction as clash:
        return FlagFault(numbers=clash.numbers)
    return None


def numbers_that_look_finished(position: Position, mine: Cell) -> list[Cell]:
    """The numbers beside an unflagged mine that have as many flags as they show. A chord on one digs the mine."""
    around, marks = position.board.neighbours, position.marks

    def flags_round(cell: Cell) -> int:
        return sum(marks[other : other + 1] == FLAG for other in around[cell])

    inside = (cell for cell in around[mine] if cell < len(marks) and marks[mine] != FLAG)
    return [cell for cell in inside if marks[cell] == str(flags_round(cell) or "")]


def misleading_flags(position: Position, mine: Cell) -> Misled | None:
    if not (numbers := numbers_that_look_finished(position, mine)):
        return None
    proofs = prove(position.with_marks({mine: MINE}), thorough=True)
    flags = [cell for cell in position.board.neighbours[numbers[0]] if position.marks[cell : cell + 1] == FLAG]
    wrong = tuple(cell for cell in flags if cell in proofs.safe)
    return Misled(numbers[0], wrong or tuple(cell for cell in flags if cell not in proofs.mines), bool(wrong))
