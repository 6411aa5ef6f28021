"""What the cells of one frame show."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.board import Cell, Position, State


@dataclass(frozen=True)
class Reading:
    position: Position  # a lost game's mines are MINE; its board has 0 mines where the total is unknown
    state: State
    fatal: Cell | None = field(default=None, compare=False)  # the mine that was dug, where the picture proves which
    dirt: frozenset[Cell] = field(default=frozenset(), compare=False)  # the cells that look open, read or not
    # In a lossy picture, how far each number was ahead of the next likeliest. None if the pixels prove them.
    leads: Mapping[Cell, float] | None = field(default=None, compare=False, repr=False)
