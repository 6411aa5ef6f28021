"""All that one frame shows by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.board import Cell, Difficulty, Position, Side, State
from bot.devices import Box, Frame


@dataclass(frozen=True)
class Reading:
    """A `Reader` fills in the position, the state and `fatal`. `read_frame` fills in everything."""

    position: Position  # a lost game's mines are MINE; its board has 0 mines where the total is unknown
    state: State
    fatal: Cell | None = field(default=None, compare=False)  # the mine that was dug, where the picture proves which
    box: Box = field(default=(0, 0, 0, 0), compare=False)  # of the position's cells, in the frame's pixels
    difficulty: Difficulty | None = field(default=None, compare=False)
    mines: int | None = field(default=None, compare=False)  # the total, read or assumed; None if unknown
    total_assumed: bool = field(default=False, compare=False)
    open_sides: frozenset[Side] = field(default=frozenset(), compare=False)  # where the board may go on
    assumed: tuple[str, ...] = field(default=(), compare=False)  # a sentence for each thing not shown
    unseen_sides: frozenset[Side] = field(default=frozenset(), compare=False)  # where it is only taken to end
    usual_mines: int | None = field(default=None, compare=False)  # Google's total for a board of this size
    # In a lossy picture, how far each number was ahead of the next likeliest. None if the pixels prove them.
    leads: Mapping[Cell, float] | None = field(default=None, compare=False, repr=False)
    straightened: Frame | None = field(default=None, compare=False, repr=False)  # of a photo; `box` is then in this
