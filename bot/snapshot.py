"""A position as a picture or a text gave it, with all that is known about its source."""

from dataclasses import dataclass, field

from bot.assumptions import UNKNOWN_TOTAL, Assumption, MineTotal, NoTotal, Origin, UnseenEdges
from bot.board import Board, Cell, Position, Side, State, difficulty_of
from bot.devices import Box, Frame
from bot.errors import BotError
from bot.solver.part import DENSITY, Part


@dataclass(frozen=True)
class Snapshot:
    """What `bot.read` returns. Text and pictures alike are read into one of these."""

    grid: list[str]  # one string a row
    state: State
    total: MineTotal = UNKNOWN_TOTAL
    open_sides: frozenset[Side] = frozenset()  # where the board may go on
    unseen_sides: frozenset[Side] = field(default=frozenset(), repr=False)  # where it is only taken to end
    doubts: tuple[Assumption, ...] = field(default=(), repr=False)  # any assumptions that no other field implies
    typed: bool = field(default=False, repr=False)  # a person wrote it, and can be asked for the total
    # Only a picture has the rest.
    box: Box | None = None  # of the cells, in the pixels of `frame`
    frame: Frame | None = field(default=None, repr=False, compare=False)
    straightened: bool = field(default=False, repr=False)  # it was a photo, and `frame` shows it upright
    fatal: Cell | None = field(default=None, repr=False)  # the mine that was dug, where the picture proves which
    dirt: frozenset[Cell] = field(default=frozenset(), repr=False)  # unread cells that look open, and cannot be dug

    @property
    def mines(self) -> int | None:
        """The total, if it was shown or given."""
        return None if self.total.origin is Origin.ASSUMED else self.total.mines

    @property
    def part(self) -> bool:
        return bool(self.open_sides)

    @property
    def difficulty(self) -> str | None:
        """None for a part, or a board that has no name."""
        difficulty = difficulty_of(self.position.board)
        return difficulty.name if difficulty else None

    @property
    def position(self) -> Position:
        rows, columns = len(self.grid), len(self.grid[0])
        if self.part or self.total.mines is None:
            return Position(Part(rows, columns, open_sides=self.open_sides), "".join(self.grid))
        return Position(Board(rows, columns, self.total.mines), "".join(self.grid))

    @property
    def assumptions(self) -> list[Assumption]:
        """Each thing that an answer rests on, but that was not shown."""
        assumptions: list[Assumption] = [UnseenEdges(self.unseen_sides)] if self.unseen_sides else []
        assumptions += [*self.doubts, *self.total.assumptions]
        if isinstance(self.position.board, Part):
            assumptions.append(NoTotal(self.open_sides, DENSITY))
        return assumptions

    @property
    def assumed(self) -> list[str]:
        """The assumptions, in words."""
        return list(map(str, self.assumptions))

    def in_play(self) -> Position:
        """The position, if a move can be found for it."""
        if self.state.ended:
            raise BotError(f"this game is already {self.state}. Take the screenshot while it is still being played.")
        position = self.position
        if self.typed and isinstance(position.board, Part) and not self.part:
            raise BotError(
                f"the mine total of this {position.board.columns} x {position.board.rows} grid is unknown. "
                "Give it with --mines, or use --part if the grid is cut from a larger board."
            )
        return position
