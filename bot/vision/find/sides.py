"""On which sides a board is seen to end, and on which it goes on or may."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from bot.board import DIFFICULTIES, NUMBERS, Difficulty, Position, Side
from bot.devices import Frame
from bot.google.colours import HEADER, RIM, TOUCH_GROUND
from bot.google.layout import TOUCH_MARGIN
from bot.vision.find.locate import Field
from bot.vision.find.outlines import is_land, is_shallows
from bot.vision.grid import Colours, Grid, Truths, gap, middle
from bot.vision.header.bar import Header
from bot.vision.palette import Palette, is_watery

_SLIVER = (3, 0.1)  # pixels or cells, whichever is more, by which an outline may miss the cells' edge
_BEYOND = (2.5, 0.1)  # likewise: where to look at what lies beyond it
_NEAR = 18  # levels
_FLAT = 5  # levels; a page is flat, and more of a board is not
_SAME_SIZE = 0.09
_IN_PLACE = 4  # page pixels; the loss of one column moves the header's icons by at least 8
_ASTRAY = 14
_MOST_FLAGGED = 0.25  # of the cells that are out of view
_RIM_DEPTH = 0.03  # of a cell


class _Beyond(Enum):
    MORE = auto()  # of the board
    CUT = auto()  # the last cells are not whole
    NOTHING = auto()  # the picture ends
    HEADER = auto()
    GROUND = auto()  # the touch layout's
    OTHER = auto()


class Sides(NamedTuple):
    open: frozenset[Side]  # the board goes on, or there is no reason to think that it ends
    unseen: frozenset[Side]  # it is only taken to end
    touch: bool
    like: Difficulty | None  # which has these rows and columns


def judge_sides(frame: Frame, field: Field, header: Header | None) -> Sides:
    grid = field.grid
    beyond = {side: _beyond(frame, field, side) for side in Side}

    def sides(*kinds: _Beyond) -> frozenset[Side]:
        return frozenset(side for side in Side if beyond[side] in kinds)

    if header and header.gap < TOUCH_MARGIN / 2:
        beyond[Side.TOP] = _Beyond.HEADER
    elif header and beyond[Side.TOP] is not _Beyond.HEADER:
        # The ground above is the margin and less than half a cell, even when flying turf hides it.
        fits = header.gap < 1.5 * TOUCH_MARGIN + grid.pitch / header.scale / 2
        grounded = beyond[Side.TOP] is _Beyond.GROUND or (fits and sides(_Beyond.GROUND))
        beyond[Side.TOP] = _Beyond.GROUND if grounded else _Beyond.MORE
    top = beyond[Side.TOP]
    # A video can give the header the ground's colour.
    touch = top is not _Beyond.HEADER and bool(sides(_Beyond.GROUND) - (set() if header else {Side.TOP}))
    more = sides(_Beyond.MORE)
    if touch:
        return Sides(frozenset(Side) - sides(_Beyond.GROUND), frozenset(), True, None)
    headed = top in (_Beyond.HEADER, _Beyond.GROUND)
    # A crop that was pasted on a page has that page on every side.
    unseen = sides(_Beyond.NOTHING, _Beyond.CUT) if headed or top is not _Beyond.OTHER else frozenset(Side)
    if grid.dark_corner and not is_watery(field.grounds).any():  # the water's shades change places
        more |= {Side.LEFT} if headed else {Side.LEFT, Side.TOP}
    size = grid.board.rows, grid.board.columns
    like = next((each for each in DIFFICULTIES.values() if (each.board.rows, each.board.columns) == size), None)
    if like and not more and (not header or has_cells_of(like, grid, header)):
        return Sides(frozenset(), frozenset() if header else unseen, False, like)
    if not header:
        return Sides(more | unseen, frozenset(), False, None)
    if header.menu:
        unseen -= {Side.LEFT, Side.RIGHT} if abs(header.astray) < _IN_PLACE else {Side.LEFT}
    if abs(header.astray) > _ASTRAY:
        more |= {Side.RIGHT if header.astray > 0 else Side.LEFT}
    opened = more | unseen - {Side.TOP}
    if opened == {Side.BOTTOM} and beyond[Side.BOTTOM] is _Beyond.NOTHING:
        return Sides(frozenset(), opened, False, None)  # as when the whole game is cut out of a screenshot
    return Sides(opened, frozenset(), False, None if opened else like)


def cut_short(grid: Grid, header: Header, mines: int, flagged: bool) -> frozenset[Side]:
    """Where a named board goes on, if this is one under a window that happens to end between two cells."""
    board = grid.board
    for difficulty in DIFFICULTIES.values():
        named = difficulty.board
        narrower = board.columns < named.columns and abs(header.astray) > _IN_PLACE
        within = board.rows <= named.rows and (narrower or board.columns == named.columns)
        lacking = _MOST_FLAGGED * (named.size - board.size) * flagged
        if within and has_cells_of(difficulty, grid, header) and (not mines or 0 <= named.mines - mines <= lacking):
            short = {Side.BOTTOM: board.rows < named.rows, Side.LEFT: narrower, Side.RIGHT: narrower}
            return frozenset(side for side in short if short[side])
    return frozenset()


def has_cells_of(difficulty: Difficulty, grid: Grid, header: Header) -> bool:
    return abs(grid.pitch / header.scale / difficulty.cell_size - 1) < _SAME_SIZE


def _beyond(frame: Frame, field: Field, side: Side) -> _Beyond:
    grid, outline = field.grid, field.outline
    overhang, room = {
        Side.TOP: (grid.top - outline.top, outline.top),
        Side.LEFT: (grid.left - outline.left, outline.left),
        Side.BOTTOM: (outline.top + outline.height - grid.top - grid.height, frame.shape[0] - grid.top - grid.height),
        Side.RIGHT: (outline.left + outline.width - grid.left - grid.width, frame.shape[1] - grid.left - grid.width),
    }[side]
    sliver, reach = (max(pixels, cells * grid.pitch) for pixels, cells in (_SLIVER, _BEYOND))
    if room <= reach:
        return _Beyond.MORE if overhang > sliver else _Beyond.CUT if overhang < -sliver else _Beyond.NOTHING
    line = _along(frame, grid, side, -reach / grid.pitch).reshape(-1, 3)
    colour = middle(line)
    header, ground = gap(field.palette.show([HEADER, TOUCH_GROUND])[0], colour)
    if min(header, ground) < _NEAR + field.palette.doubt and overhang > -2 * sliver:
        return _Beyond.HEADER if header < ground else _Beyond.GROUND
    levels = line.astype(np.uint8)
    board_like = (is_land(levels) | is_shallows(levels)).mean() > 0.6 and (gap(line, colour) > _FLAT).mean() > 0.25
    if overhang > sliver or board_like:
        return _Beyond.MORE
    return _Beyond.CUT if overhang < -sliver else _Beyond.OTHER


def _along(frame: Frame, grid: Grid, side: Side, depth: float) -> Colours:
    """A few samples for each cell on a side, so many cells in from the board's edge."""
    places, inward = (0.3, 0.5, 0.7), [depth if side in (Side.TOP, Side.LEFT) else 1 - depth]
    across, down = (places, inward) if side in (Side.TOP, Side.BOTTOM) else (inward, places)
    return grid.sample(frame, across, down, _on_side(grid, side)).reshape(len(places), -1, 3)


def _on_side(grid: Grid, side: Side) -> Truths:
    board = grid.board
    rows, columns = np.divmod(np.arange(board.size), board.columns)
    ends = {Side.TOP: rows, Side.BOTTOM: rows[::-1], Side.LEFT: columns, Side.RIGHT: columns[::-1]}
    return np.asarray(ends[side] == 0)


def goes_on(frame: Frame, grid: Grid, palette: Palette, position: Position, side: Side) -> bool:
    """Whether the cells on a side tell of more: by the rim of grass beyond, or by a number that needs mines there."""
    marks, neighbours = position.marks, position.board.neighbours
    rims = (gap(_along(frame, grid, side, _RIM_DEPTH), palette.show([RIM])[0, 0]) < _NEAR).all(axis=0)
    return any(
        marks[cell] in NUMBERS[1:]
        and (rim or int(marks[cell]) > sum(marks[other] not in NUMBERS for other in neighbours[cell]))
        for cell, rim in zip(np.flatnonzero(_on_side(grid, side)).tolist(), np.asarray(rims), strict=True)
    )
