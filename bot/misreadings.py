"""Holds a picture's numbers and its mine total against each other, so that no one reading outweighs all the rest."""

from collections.abc import Mapping
from dataclasses import replace

from bot.assumptions import MineTotal
from bot.board import UNREAD, Cell, Position, Side
from bot.solver import Contradiction, prove
from bot.solver.part import Part

# The least certain number of a conflict need not be the wrong one, so another is kept only if it is much surer.
_MUCH_SURER = 2


def conflicting_numbers(position: Position, open_sides: frozenset[Side], leads: Mapping[Cell, float]) -> list[Cell]:
    """The least certain numbers, without which the others agree. `leads` says how certain each one is."""
    rest = replace(position, board=Part(position.board.rows, position.board.columns, open_sides=open_sides))
    dropped: list[Cell] = []
    while leads and (conflict := _conflict_in(rest)):
        suspects = {cell: leads[cell] for cell in conflict.numbers if cell in leads}
        if not suspects:
            break
        doubtful = [cell for cell, lead in suspects.items() if lead <= _MUCH_SURER * min(suspects.values())]
        rest = rest.with_marks(dict.fromkeys(doubtful, UNREAD))
        dropped += doubtful
    return sorted(dropped)


def doubted(total: MineTotal, position: Position) -> MineTotal:
    """The same total, unless it is an unusual count that the numbers rule out.

    The counter was then misread, and the total is the usual one if the numbers allow that, or else unknown.
    """
    if not (total.mines and total.is_unusual and _rules_out(position, total.mines)):
        return total
    usual = total.usual if total.usual and not _rules_out(position, total.usual) else None
    return replace(MineTotal.assumed(usual), misread=total.mines)


def _rules_out(position: Position, total: int) -> bool:
    """Whether the numbers agree with each other, but not with this total."""
    conflict = _conflict_in(replace(position, board=replace(position.board, mines=total)))
    return conflict is not None and not conflict.numbers


def _conflict_in(position: Position) -> Contradiction | None:
    try:
        prove(position, thorough=True)
    except Contradiction as conflict:
        return conflict
    return None
