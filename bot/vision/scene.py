"""Finds a game in a frame, whether it is in play or dimmed behind its end panel."""

from dataclasses import dataclass

import numpy as np

from bot.board import DIFFICULTIES, FLAG, UNREAD, Position, Side, State
from bot.devices import Frame, Rect
from bot.google.layout import touch_mines
from bot.vision.cover import read_cover
from bot.vision.dimmed import Ended, behind_panel, fading_over, while_fading
from bot.vision.ending import ending
from bot.vision.grid import SMALLEST_PITCH, Grid, as_frame
from bot.vision.header import Header, find_header
from bot.vision.locate import Field, field_in
from bot.vision.outlines import Search
from bot.vision.palette import FAMILIAR, Palette, explained
from bot.vision.panel import Panel
from bot.vision.refusals import GlareError, NoBoardError, OtherGameError, PartialBoardError, TinyBoardError
from bot.vision.sides import has_cells_of, judge_sides
from bot.vision.sighting import Sighting
from bot.vision.total import Total, mine_total

_CLIPPED = 250  # a level that no grass reaches unless it is overexposed
_LEAST_KNOWN = 0.5  # of the cells
_MOST_FLAGGED = 0.25  # of the cells that are out of view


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

    def ended(self) -> Sighting | None:
        """All that can be said of a board behind its panel."""
        board, state = self.grid.board, self.panel.state if self.panel else self.fading
        return Sighting(Position(board, UNREAD * board.size), state) if state else None


def find_scene(frame: Frame) -> Scene:
    """The largest whole board in a frame of blue, green and red bytes, with or without a fourth."""
    scene = find_cells(as_frame(frame))
    if scene.open_sides:
        raise PartialBoardError
    return scene


def find_cells(frame: Frame) -> Scene:
    """The largest whole board or, failing that, the largest part of one."""
    search = Search(frame)
    parts: dict[Rect, Scene] = {}
    refusal = NoBoardError
    for outline in search.outlines():
        if any(outline.overlap(part) == outline for part in parts) or not (field := field_in(frame, outline)):
            continue
        if fault := _fault(field):
            refusal = fault if refusal is NoBoardError else refusal
            continue
        scene = _scene(frame, field)
        if not scene.open_sides:
            ended = None if field.palette.renderings[0] in FAMILIAR else fading_over(frame, outline, 1)
            return _dimmed_scene(ended) if ended else scene
        parts[outline] = scene
    if ended := behind_panel(search) or while_fading(search):
        return _dimmed_scene(ended)
    if not parts:
        raise refusal
    return max(parts.values(), key=lambda scene: scene.grid.width * scene.grid.height)


def _fault(field: Field) -> type[NoBoardError] | None:
    if field.palette.grass.max() >= _CLIPPED:
        return GlareError
    known = explained(field.palette, field.grounds).reshape(field.grid.board.rows, -1)
    if known.mean() < _LEAST_KNOWN:
        return OtherGameError
    if min(line.mean() for line in (known[0], known[-1], known[:, 0], known[:, -1])) < _LEAST_KNOWN / 2:
        return NoBoardError  # the outline has taken in some of the page
    return TinyBoardError if field.grid.pitch < SMALLEST_PITCH else None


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
    if header and not sides.touch and _is_cut_short(grid, header, mines, FLAG in cover.marks):
        return Scene(grid.with_mines(0, scale), palette, None, Total.UNKNOWN, False, frozenset({Side.BOTTOM}))
    if sides.like and (not header or has_cells_of(sides.like, grid, header)):
        scale = grid.pitch / sides.like.cell_size
    return Scene(grid.with_mines(mines, scale), palette, None, total, sides.touch, unseen_sides=sides.unseen)


def _is_cut_short(grid: Grid, header: Header, mines: int, flagged: bool) -> bool:
    """Whether this is the top of a named board, under a window that happens to end between two rows."""
    for difficulty in DIFFICULTIES.values():
        named = difficulty.board
        hidden = named.size - grid.board.size
        if named.columns == grid.board.columns and hidden > 0 and has_cells_of(difficulty, grid, header):
            return not mines or 0 <= named.mines - mines <= _MOST_FLAGGED * hidden * flagged
    return False


def _dimmed_scene(ended: Ended) -> Scene:
    total = Total.ASSUMED if ended.grid.board.mines else Total.UNKNOWN
    return Scene(ended.grid, ended.palette, ended.panel, total, fading=None if ended.panel else ended.state)
