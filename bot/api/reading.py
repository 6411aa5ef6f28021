"""Gets a position in, from a picture or a text."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.api.misreadings import conflicting_numbers, rules_out
from bot.assumptions import Assumption, MisreadNumbers, MisreadTotal, UnseenEdges
from bot.board import COVERED, FLAG, UNREAD, Board, Cell, Position, Side, State, difficulty_of, difficulty_sized
from bot.devices import Box, Frame
from bot.errors import BotError
from bot.formats.content import load, load_file
from bot.formats.grids import LONGEST_SIDE
from bot.formats.positions import parse_position
from bot.formats.settings import MAX_TOLERANCE, Settings
from bot.solver.part import DENSITY, Part
from bot.wording import counted, percent

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[np.uint8] | Sequence[str] | Snapshot"

MOST_MINES = LONGEST_SIDE**2


@dataclass(frozen=True)
class Snapshot:
    """A position, as a picture or a text gave it."""

    grid: list[str]  # one string a row
    state: State
    mines: int | None = None  # the total, if it was shown or given
    assumed_mines: int | None = None  # in its place
    open_sides: frozenset[Side] = frozenset()  # where the board may go on
    box: Box | None = None  # of the cells, in the picture's pixels
    frame: Frame | None = field(default=None, repr=False, compare=False)
    fatal: Cell | None = field(default=None, repr=False)  # the mine that was dug, where the picture proves which
    doubts: tuple[str, ...] = field(default=(), repr=False)  # sentences that came with a text, and are passed on
    typed: bool = field(default=False, repr=False)  # by someone who can be asked for the total
    assumptions: tuple[Assumption, ...] = field(default=(), repr=False)  # about the picture
    straightened: bool = field(default=False, repr=False)  # it was a photo, and `frame` shows it upright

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
        total = self.assumed_mines if self.mines is None else self.mines
        if self.part or total is None:
            return Position(Part(rows, columns, open_sides=self.open_sides), "".join(self.grid))
        return Position(Board(rows, columns, total), "".join(self.grid))

    @property
    def may_be_cropped(self) -> bool:
        """Whether the board is only taken to end where the picture does."""
        return any(isinstance(assumption, UnseenEdges) for assumption in self.assumptions)

    @property
    def caveats(self) -> list[str]:
        """The sentences of `assumed` that are about the picture, whatever total is then used."""
        return [*map(str, self.assumptions), *self.doubts]

    @property
    def assumed(self) -> list[str]:
        """A sentence for each thing that an answer rests on, but that was not shown."""
        if isinstance(self.position.board, Part):
            sides = ", ".join(side for side in Side if side in self.open_sides)
            cause = f"This is a part of a board that may go on ({sides}), so no" if sides else "No"
            return [
                *self.caveats,
                f"{cause} mine total is used. What is called safe or a mine is proved without one; "
                f"the other chances suppose that {percent(DENSITY)} of all cells are mines.",
            ]
        if self.mines is None:
            total = counted(self.position.board.mines, "mine")
            return [*self.caveats, f"The total is not known, and is taken to be {total}. If it is not, give --mines."]
        return self.caveats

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


def read(source: Source, *, mines: int | None = None, part: bool = False, tolerance: int | None = None) -> Snapshot:
    """Read a position from a path, a file's bytes, a Pillow image, an RGB array, or rows of text.

    `mines` overrides the counter. `part` says that the board may go on beyond what is shown.
    """
    tolerance = Settings.tolerance if tolerance is None else whole_number("tolerance", tolerance, 0, MAX_TOLERANCE)
    mines = None if mines is None else whole_number("mines", mines, 0, MOST_MINES)
    content = source if isinstance(source, Snapshot) else _open(source)
    if isinstance(content, np.ndarray):
        return read_frame(content, mines=mines, part=part, tolerance=tolerance)
    snapshot = _read_text(content) if isinstance(content, str) else content
    if part and not snapshot.part:
        snapshot = _without(snapshot, UnseenEdges, MisreadTotal)
        snapshot = replace(snapshot, open_sides=frozenset(Side), mines=None, assumed_mines=None)
    return _with_total(snapshot, mines)


def read_frame(
    frame: Frame, *, mines: int | None = None, part: bool = False, tolerance: int = Settings.tolerance
) -> Snapshot:
    from bot import vision

    seen = vision.read_frame(frame, tolerance, part=part)
    position, total, assumed = seen.position, seen.mines, seen.total_assumed
    assumptions: list[Assumption] = [UnseenEdges(seen.unseen_sides)] if seen.unseen_sides else []
    if misread := conflicting_numbers(position, seen.open_sides | seen.unseen_sides, seen.leads or {}):
        position = position.with_marks(dict.fromkeys(misread, UNREAD))
        assumptions.append(MisreadNumbers(tuple(map(position.board.place, misread))))
    usual = seen.usual_mines
    if total and total != usual and seen.state is not State.WON and rules_out(position, total):
        assumptions.append(MisreadTotal(total))
        total, assumed = usual if usual and not rules_out(position, usual) else None, True
    snapshot = Snapshot(
        position.rows(),
        seen.state,
        mines=None if assumed else total,
        assumed_mines=total if assumed else None,
        open_sides=seen.open_sides,
        box=seen.box,
        frame=frame if seen.straightened is None else seen.straightened,
        fatal=seen.fatal,
        assumptions=tuple(assumptions),
        straightened=seen.straightened is not None,
    )
    return _with_total(snapshot, mines)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise BotError(f"{name} cannot be {value!r}. Give a whole number from {least:,} to {most:,}.")
    return int(value)


def _with_total(snapshot: Snapshot, mines: int | None) -> Snapshot:
    return snapshot if mines is None else replace(_without(snapshot, MisreadTotal), mines=mines, assumed_mines=None)


def _without(snapshot: Snapshot, *kinds: type[Assumption]) -> Snapshot:
    return replace(snapshot, assumptions=tuple(each for each in snapshot.assumptions if not isinstance(each, kinds)))


def _open(source: object) -> str | Frame:
    if isinstance(source, str) and "\n" in source:
        return source
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        return "\n".join(row.rstrip("\r\n") for row in source)
    if isinstance(source, str | os.PathLike):
        source = load_file(Path(source))
    elif isinstance(source, bytes | bytearray | memoryview):
        source = load(BytesIO(source))
    return source if isinstance(source, str) else _open_picture(source)


def _open_picture(source: object) -> Frame:
    from PIL.Image import Image

    from bot.formats.pictures import from_array, open_picture

    if isinstance(source, np.ndarray):
        return from_array(source)
    if isinstance(source, BytesIO | Path | Image):
        return open_picture(source)
    raise BotError(
        f"a position cannot be read from this {type(source).__name__}. "
        "Give a path, bytes, a Pillow image, an RGB array or a list of rows, each a string."
    )


def _read_text(text: str) -> Snapshot:
    written = parse_position(text)
    grid = written.grid
    state = written.state or (State.FRESH if set("".join(grid)) <= {COVERED, FLAG} else State.PLAYING)
    assumed_mines = written.assumed_mines
    if not written.state and written.mines is None and not written.open_sides:
        like = difficulty_sized(Board(len(grid), len(grid[0]), 0))
        assumed_mines = like.board.mines if like else None
    edges = {sentence: UnseenEdges.stated_in(sentence) for sentence in written.doubts}
    return Snapshot(
        grid,
        state,
        written.mines,
        assumed_mines,
        written.open_sides,
        doubts=tuple(sentence for sentence in edges if not edges[sentence]),
        typed=not written.state,
        assumptions=tuple(filter(None, edges.values())),
    )
