"""A board on the screen: which part to grab, how to read it, and where its cells are for the mouse."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, dist, floor

import numpy as np

from bot.assumptions import MineTotal
from bot.board import Board, Cell, Difficulty
from bot.devices import Box, Frame, Point, Rect
from bot.errors import BotError
from bot.snapshot import Snapshot
from bot.vision import Reader, Scene
from bot.vision.palette import Palette

_MARGIN = 2  # around the board, so that it shows if the board grows
_SAME_TINT = 4  # levels of colour
_SAME_PLACE = 0.03  # of a cell
_OVERLAP = 0.25  # of the board; two boards that are both in view cannot share this much
_SAME_EDGE = 30  # levels of colour
_STEADY_EDGE = 0.7  # of its pixels


@dataclass(frozen=True)
class Placement:
    region: Rect
    scene: Scene  # in the pixels of a frame of that region
    tolerance: int
    found_in: Frame = field(compare=False, repr=False)  # such a frame, as the search saw it
    step: int = 1  # with which its frames are grabbed

    @classmethod
    def of(cls, scene: Scene, area: Rect, frame: Frame, tolerance: int, step: int = 1) -> "Placement":
        """For a scene that was found in a frame of this area."""
        density = frame.shape[1] / area.width
        left, top, width, height = (side / density for side in scene.grid.box)
        x, y = (max(floor(edge / step) - _MARGIN, 0) * step for edge in (left, top))
        across = min((ceil((left + width) / step) + _MARGIN) * step, area.width) - x
        down = min((ceil((top + height) / step) + _MARGIN) * step, area.height) - y
        shape = round(down * density), round(across * density)
        cut = frame[: round(y * density) + shape[0], : round(x * density) + shape[1]][-shape[0] :, -shape[1] :]
        return cls(
            Rect(area.left + x, area.top + y, across, down),
            replace(scene, grid=scene.grid.shifted(-x * density, -y * density)),
            tolerance,
            cut.copy(),
            step,
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """The height and width of a frame of its region."""
        return self.found_in.shape[:2]

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.scene, self.shape, self.tolerance)

    @property
    def difficulty(self) -> Difficulty | None:
        return self.scene.grid.difficulty

    @property
    def board(self) -> Board:
        return self.scene.grid.board

    @property
    def name(self) -> str:
        return self.board.name

    @property
    def box(self) -> Box:
        return self.scene.grid.box

    def point(self, x: float, y: float) -> Point:
        """For the mouse: the place that is so many cells from the board's top left corner."""
        across, down = self.scene.grid.pixel(x, y)
        density = self.shape[1] / self.region.width
        return Point(self.region.left + floor(across / density), self.region.top + floor(down / density))

    def centre(self, cell: Cell) -> Point:
        row, column = self.board.place(cell)
        return self.point(column + 0.5, row + 0.5)

    def cell_at(self, point: Point) -> Cell | None:
        """The cell under a point of the mouse's, if it is on the board."""
        grid, board, density = self.scene.grid, self.board, self.shape[1] / self.region.width
        column = floor(((point.x + 0.5 - self.region.left) * density - grid.left) / grid.width * board.columns)
        row = floor(((point.y + 0.5 - self.region.top) * density - grid.top) / grid.height * board.rows)
        return board.cell(row, column) if 0 <= row < board.rows and 0 <= column < board.columns else None

    def has_tint_of(self, other: "Placement") -> bool:
        return bool(np.abs(self.scene.palette.grass - other.scene.palette.grass).max() <= _SAME_TINT)

    def overlaps(self, other: "Placement") -> bool:
        common = self.region.overlap(other.region)
        return common.width * common.height > _OVERLAP * self.region.width * self.region.height

    def resembles(self, other: "Placement") -> bool:
        """Whether the other may be this board at another moment: in the same colours, and within half a cell."""
        corners = ((0, 0), (self.board.columns, self.board.rows))
        apart = max(dist(self.point(*corner), other.point(*corner)) for corner in corners)
        return apart < self.region.width / self.board.columns / 2 and self.has_tint_of(other)

    def coincides(self, other: "Placement") -> bool:
        apart = max(abs(ours - theirs) for ours, theirs in zip(self.box, other.box, strict=True))
        return self.region == other.region and apart <= _SAME_PLACE * self.scene.grid.pitch

    def moved_to(self, other: "Placement") -> "Placement":
        """The same board in the same colours, where the other lies."""
        left, top, width, height = other.box
        grid = replace(self.scene.grid, left=left, top=top, width=width, height=height)
        return replace(other, scene=replace(self.scene, grid=grid))

    def has_size_of(self, board: Board) -> bool:
        return (self.board.rows, self.board.columns) == (board.rows, board.columns)

    def with_mines(self, mines: int) -> "Placement":
        """On the user's word, which is never doubted."""
        if not 0 < mines < self.board.size:
            raise BotError(f"this board cannot hold {mines} mines. Give --mines from 1 to {self.board.size - 1}.")
        return self.with_total(MineTotal.given(mines))

    def with_total(self, total: MineTotal) -> "Placement":
        return replace(self, scene=self.scene.with_total(total))

    def in_colours(self, palette: Palette) -> "Placement":
        return replace(self, scene=replace(self.scene, palette=palette))

    def read(self, frame: Frame) -> Snapshot:
        return self.reader.read(frame)

    @cached_property
    def over(self) -> bool:
        """Whether its game had ended when it was found."""
        return bool(self.scene.panel or self.scene.fading) or self.reader.is_over(self.found_in)

    def shows_same_edges(self, frame: Frame, later: Frame) -> bool:
        """Whether the board is still in its place, however its cells have changed."""
        return all(
            (np.abs(frame[edge].astype(int) - later[edge])[..., :3].max(axis=-1) < _SAME_EDGE).mean() > _STEADY_EDGE
            for edge in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1], np.s_[4], np.s_[-5], np.s_[:, 4], np.s_[:, -5])
        )
