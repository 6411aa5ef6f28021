"""Chooses the cell to dig."""

from typing import NamedTuple

from bot.board import UNREAD, Cell, Position
from bot.errors import BotError
from bot.solver.analysis import analyse
from bot.solver.proofs import Level


class Move(NamedTuple):
    cell: Cell
    risk: float


def guess(position: Position, level: Level = Level.FULL) -> Move:
    """The best cell to dig: a safe one if there is any."""
    chances = analyse(position, level).chances
    choices = [cell for cell, chance in chances.items() if chance < 1]
    if not choices:
        raise BotError("there is nothing left to dig: every safe cell is open.")
    cell = min(choices, key=lambda cell: (position.marks[cell] == UNREAD, chances[cell], cell))
    return Move(cell, chances[cell])
