"""Finds a game in a frame, whether it is in play or dimmed behind its end panel."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from bot.board import FLAG, UNREAD, Position, Side, State
from bot.devices import Frame, Rect
from bot.google.layout import touch_mines
from bot.vision.cells.surface import read_cover
from bot.vision.ending.dimmed import Ended, behind_panel, fading_over, while_fading
from bot.vision.ending.panel import Panel, find_dialog
from bot.vision.ending.signs import ending
from bot.vision.find.locate import Field, fault_of, field_in, lies_in_theme
from bot.vision.find.outlines import Search
from bot.vision.find.sides import cut_short, has_cells_of, judge_sides
from bot.vision.grid import Grid, as_frame
from bot.vision.header.bar import find_header
from bot.vision.header.total import Total, mine_total
from bot.vision.palette import Palette
from bot.vision.reading import Reading
from bot.vision.refusals import NoBoardError, OtherGameError, PartialBoardError

_PANEL_BLUR = 0.03  # of its size


@dataclass(frozen=True)
class Scene:
    grid: Grid
    palette: Palette
    panel: Panel | None = None
    total: Total = Total.ASSUMED
    touch: bool = False  # the layout of phones and tablets, where a tap opens a menu
    open_sides: frozenset[Side] = frozenset()  # none in a scene from `find_scene`
    unseen_sides: frozenset[Side] = frozenset()  # where the board is only taken to end
    fading: State | None = None  # the result, while the panel is too faint to be pressed

    def ended(self) -> Reading | None:
        """All that can be said of a board behind its panel."""
        board, state = self.grid.board, self.panel.state if self.panel else self.fading
        return Reading(Position(board, UNREAD * board.size), state) if state else None


def find_scene(frame: Frame) -> Scene:
    """The largest whole board in a frame of blue, green and red bytes, with or without a fourth."""
    scene = find_cells(as_frame(frame))
    if scene.open_sides or (scene.unseen_sides and not scene.grid.difficulty):
        raise PartialBoardError
    return scene


def find_cells(frame: Frame) -> Scene:
    """The largest whole board or, failing that, the largest part of one."""
    search = Search(frame)
    dialog = cache(partial(find_dialog, search))  # not looked for at all if the first outline is a whole board
    tried: list[Rect] = []
    parts: dict[Rect, Scene] = {}
    faults: dict[Rect, type[NoBoardError]] = {}
    for outline in search.outlines():
        in_panel = bool(tried) and (found := dialog()) and _within(outline, [found.widened(_PANEL_BLUR)])
        tried.append(outline)
        field = None if in_panel or _within(outline, parts) else field_in(frame, outline)
        if not field:
            continue
        if fault := fault_of(field):
            faults[outline] = fault
            continue
        scene = _scene(frame, field)
        if not scene.open_sides:
            ended = fading_over(frame, outline) if field.palette.tinted else None
            return _dimmed_scene(ended) if ended else scene
        if lies_in_theme(frame, field):
            faults[outline] = OtherGameError
        else:
            parts[outline] = scene
    themed = [outline for outline, fault in faults.items() if fault is OtherGameError]
    largest = max((parts[each] for each in parts if not _within(each, themed)), key=_area, default=None)
    ended = ((found := dialog()) and behind_panel(search, found)) or while_fading(search, tried)
    if ended and (not largest or _area(_dimmed_scene(ended)) >= _area(largest) / 2):
        return _dimmed_scene(ended)
    if not largest:
        raise next((fault for fault in faults.values() if fault is not NoBoardError), NoBoardError)
    return largest


def _within(outline: Rect, others: Iterable[Rect]) -> bool:
    return any(outline.overlap(other) == outline for other in others)


def _area(scene: Scene) -> float:
    return scene.grid.width * scene.grid.height


def _scene(frame: Frame, field: Field) -> Scene:
    grid, palette = field.grid, field.palette
    header = find_header(frame, grid)
    sides = judge_sides(frame, field, header)
    scale = header.scale if header else None
    if sides.open:
        return Scene(grid.with_mines(0, scale), palette, None, Total.UNKNOWN, sides.touch, sides.open)
    usual = touch_mines(grid.board) if sides.touch else sides.like.board.mines if sides.like else None
    cover = read_cover(frame, grid, palette, None if header else np.zeros(grid.board.size, bool))
    mines, total = mine_total(header.counter if header else None, cover, usual)
    state = ending(frame, grid, palette) if header and mines != usual else None
    if state is State.WON or (state and total is not Total.READ):
        mines, total = mine_total(None, cover, usual)  # the flags fly off, and the counter does not follow them
    if header and not sides.touch and (short := cut_short(grid, header, mines, FLAG in cover.marks)):
        return Scene(grid.with_mines(0, scale), palette, None, Total.UNKNOWN, False, short)
    if sides.like and (not header or has_cells_of(sides.like, grid, header)):
        scale = grid.pitch / sides.like.cell_size
    return Scene(grid.with_mines(mines, scale), palette, None, total, sides.touch, unseen_sides=sides.unseen)


def _dimmed_scene(ended: Ended) -> Scene:
    total = Total.ASSUMED if ended.grid.board.mines else Total.UNKNOWN
    return Scene(ended.grid, ended.palette, ended.panel, total, fading=None if ended.panel else ended.state)
