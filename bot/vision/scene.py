"""Finds a game in a frame, whether it is in play or dimmed behind its end panel."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.assumptions import UNKNOWN_TOTAL, MineTotal, Origin
from bot.board import FLAG, Side, State
from bot.devices import Frame, Rect
from bot.google.layout import touch_mines
from bot.vision.cells.compression import is_lossy
from bot.vision.cells.scan import sample_places
from bot.vision.cells.surface import read_surface
from bot.vision.ending.dimmed import Ended, behind_panel, fading_over, while_fading
from bot.vision.ending.panel import Dialog, Panel, find_dialog
from bot.vision.ending.signs import ending
from bot.vision.find.locate import Field, fault_of, field_in, lies_in_theme, shows_dirt
from bot.vision.find.outlines import Search
from bot.vision.find.sides import Survey, cut_short, has_cells_of, judge_sides, survey_sides
from bot.vision.grid import Grid
from bot.vision.header.bar import find_header
from bot.vision.header.total import mine_total
from bot.vision.palette import Palette
from bot.vision.pixels import as_frame
from bot.vision.refusals import NightTintError, NoBoardError, OnlyGrassError, OtherGameError, PartialBoardError

_PANEL_BLUR = 0.03  # of its size
_SCRAP = 0.35  # of a part's area; a larger piece may be one of two boards that lie side by side


@dataclass(frozen=True)
class Scene:
    grid: Grid
    palette: Palette
    panel: Panel | None = None
    mine_total: MineTotal = UNKNOWN_TOTAL
    touch: bool = False  # the layout of phones and tablets, where a tap opens a menu
    open_sides: frozenset[Side] = frozenset()  # none in a scene from `find_scene`
    unseen_sides: frozenset[Side] = frozenset()  # where the board is only taken to end
    fading: State | None = None  # the result, while the panel is too faint to be pressed
    only_grass: bool = False  # no header, open cell or named size shows that this is Minesweeper

    def with_total(self, total: MineTotal) -> "Scene":
        return replace(self, grid=self.grid.with_mines(total.mines or 0, self.grid.scale), mine_total=total)

    def ended(self) -> State | None:
        """The result, if the end panel is up or on its way."""
        return self.panel.state if self.panel else self.fading

    def is_noisy(self, frame: Frame) -> bool:
        """Whether compression or a camera has changed the pixels that the game drew."""
        places = sample_places(self.grid)
        return is_lossy(self.grid.sample(frame, places, places), self.palette)


def find_scene(frame: Frame) -> Scene:
    """The largest whole board in a frame of blue, green and red bytes, with or without a fourth."""
    scene = find_cells(as_frame(frame))
    if scene.open_sides or (scene.unseen_sides and not scene.grid.difficulty):
        raise PartialBoardError
    return scene


def find_cells(frame: Frame) -> Scene:
    """The first whole board; or else an ended game, or the largest part of a board; or else the reason for none."""
    finds = _Finds(frame)
    if whole := finds.whole_board():
        return whole
    part, ended = finds.largest_part(), finds.ended_game()
    # Strips of a dimmed board can pass for a part, but never for one of twice that board's size.
    if ended and not (part and _area(part) > 2 * _area(ended)):
        return ended
    if part:
        return part
    raise finds.refusal()


class _Finds:
    """Goes through a frame's outlines, and keeps what it learns of those that are not a whole board."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._search = Search(frame)
        self._tried: list[Rect] = []
        self._parts: dict[Rect, Scene] = {}
        self._faults: dict[Rect, type[NoBoardError]] = {}

    def whole_board(self) -> Scene | None:
        for outline in self._search.outlines():
            explained = self._is_explained(outline)
            self._tried.append(outline)
            field = None if explained else field_in(self._frame, outline)
            if field and (scene := self._if_whole(field)):
                # What looks like a tint may be the end panel, which dims the board as it fades in.
                ended = fading_over(self._frame, outline) if field.palette.tinted else None
                return _dimmed_scene(ended) if ended else scene
        return None

    def largest_part(self) -> Scene | None:
        foreign = (OtherGameError, NightTintError, OnlyGrassError)
        themed = [outline for outline, fault in self._faults.items() if fault in foreign]
        parts = (scene for outline, scene in self._parts.items() if not _within(outline, themed))
        return max(parts, key=_area, default=None)

    def ended_game(self) -> Scene | None:
        ended = (self._dialog and behind_panel(self._search, self._dialog)) or while_fading(self._search, self._tried)
        return _dimmed_scene(ended) if ended else None

    def refusal(self) -> type[NoBoardError]:
        fault = next((fault for fault in self._faults.values() if fault is not NoBoardError), None)
        return fault or (PartialBoardError if self._search.shows_grass() else NoBoardError)

    @cached_property
    def _dialog(self) -> Dialog | None:
        return find_dialog(self._search)

    def _is_explained(self, outline: Rect) -> bool:
        """As the end panel's picture, or a scrap of a part. The first outline is spared the search for a panel."""
        panels = [self._dialog.widened(_PANEL_BLUR)] if self._tried and self._dialog else []
        size = outline.width * outline.height
        return _within(outline, panels + [part for part in self._parts if size < _SCRAP * part.width * part.height])

    def _if_whole(self, field: Field) -> Scene | None:
        if fault := fault_of(field):
            self._faults[field.outline] = fault
            return None
        scene = scene_of(self._frame, field, survey_sides(self._frame, field))
        if not (scene.open_sides or scene.only_grass):
            return scene
        if not scene.open_sides:
            self._faults[field.outline] = OnlyGrassError if scene.touch else PartialBoardError
        elif lies_in_theme(self._frame, field):
            self._faults[field.outline] = OtherGameError
        else:
            self._parts[field.outline] = scene
        return None


def _within(outline: Rect, others: Iterable[Rect]) -> bool:
    return any(outline.overlap(other) == outline for other in others)


def _area(scene: Scene) -> float:
    return scene.grid.width * scene.grid.height


def scene_of(frame: Frame, field: Field, survey: Survey, photo: bool = False) -> Scene:
    """These cells as a whole board with its mine total, or as a part, which has none."""
    grid, palette = field.grid, field.palette
    header = find_header(frame, grid)
    sides = judge_sides(field, survey, header)
    scale = header.scale if header else None
    only_grass = not (header or sides.like or shows_dirt(field))
    scene = Scene(grid.with_mines(0, scale), palette, touch=sides.touch, open_sides=sides.open, only_grass=only_grass)
    if sides.open and photo and not header:  # glare or a bend can pass for the edge of a part
        return replace(scene, open_sides=frozenset(Side))
    if sides.open or only_grass:
        return scene
    usual = touch_mines(grid.board) if sides.touch else sides.like.board.mines if sides.like else None
    surface = read_surface(frame, grid, palette, None if header else np.zeros(grid.board.size, bool))
    counter = header.counter if header else None
    total = mine_total(counter, surface, usual)
    if total.is_unusual and (photo or scene.is_noisy(frame)):  # the usual search is spared the test for noise
        total = mine_total(counter, surface, usual, lossy=True)
    state = ending(frame, grid, palette) if header and total.is_unusual else None
    if state is State.WON or (state and total.origin is not Origin.READ):
        total = MineTotal.assumed(usual)  # the flags fly off, and the counter does not follow them
    mines = total.mines or 0
    if header and not sides.touch and (short := cut_short(grid, header, mines, FLAG in surface.marks)):
        return replace(scene, open_sides=short)
    if sides.like and (not header or has_cells_of(sides.like, grid, header)):
        scale = grid.pitch / sides.like.cell_size
    return replace(scene, grid=grid.with_mines(mines, scale), mine_total=total, unseen_sides=sides.unseen)


def _dimmed_scene(ended: Ended) -> Scene:
    scene = Scene(ended.grid, ended.palette, ended.panel, fading=None if ended.panel else ended.state)
    return scene.with_total(MineTotal.assumed(ended.grid.board.mines))
