"""On which sides a board is seen to end, and on which it goes on or may."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from bot.board import DIFFICULTIES, EASY, NUMBERS, Difficulty, Side, difficulty_sized
from bot.devices import Frame
from bot.google.colours import HEADER, RIM, TOUCH_GROUND
from bot.google.layout import TOUCH_MARGIN
from bot.vision.find.locate import Field
from bot.vision.find.outlines import is_land, is_shallows
from bot.vision.grid import Grid
from bot.vision.header.bar import Header
from bot.vision.palette import Palette, is_watery
from bot.vision.pixels import Colours, Truths, gap, middle

_FLANKS = frozenset({Side.LEFT, Side.RIGHT})
# Indices for the line of cells on each side, in an array by row and column.
EDGES: dict[Side, tuple[int | slice, int | slice]] = {
    Side.TOP: np.s_[0, :],
    Side.BOTTOM: np.s_[-1, :],
    Side.LEFT: np.s_[:, 0],
    Side.RIGHT: np.s_[:, -1],
}

_SLIVER = (3, 0.1)  # pixels or cells, whichever is more, by which an outline may miss the cells' edge
_BEYOND = (2.5, 0.1)  # likewise: where to look at what lies beyond it
_NEAR = 18  # levels
_FLAT = 5  # levels; a page is flat, and more of a board is not
_SAME_SIZE = 0.09  # of a cell's width: half of what Medium's and Hard's differ by
_IN_PLACE = 4  # page pixels; the loss of one column moves the header's icons by at least 8
_ASTRAY = 14  # page pixels; so far out of place, columns are surely missing
_MOST_FLAGGED = 0.25  # of the cells that are out of view
_RIM_DEPTH = 0.03  # of a cell


class Beyond(Enum):
    """What lies just beyond a side of the cells."""

    MORE = auto()  # of the board
    CUT = auto()  # the last cells are not whole
    NOTHING = auto()  # the picture ends
    HEADER = auto()
    GROUND = auto()  # the touch layout's
    OTHER = auto()  # a page, most likely


class Sides(NamedTuple):
    open: frozenset[Side] = frozenset()  # the board goes on, or there is no reason to think that it ends
    unseen: frozenset[Side] = frozenset()  # it is only taken to end
    touch: bool = False
    like: Difficulty | None = None  # which has these rows and columns


Survey = dict[Side, Beyond]


def survey_sides(frame: Frame, field: Field) -> Survey:
    return {side: _beyond(frame, field, side) for side in Side}


def judge_sides(field: Field, survey: Survey, header: Header | None) -> Sides:
    """A side is closed only if something shows that the board ends there. The first case that fits decides."""
    survey = survey | {Side.TOP: _above(field.grid, survey, header)}
    if _is_touch_layout(survey, header):
        return Sides(open=frozenset(Side) - _where(survey, Beyond.GROUND), touch=True)
    going_on, unseen = _going_on(field, survey), _unseen(survey)
    like = difficulty_sized(field.grid.board)
    if like and not going_on and not header:
        return Sides(unseen=unseen, like=like)
    if not header:
        # A header's icons are in its middle. With none in view, what lies beside the cells may be a window.
        if (opened := going_on | unseen) and field.grid.board.columns < EASY.board.columns and not opened & _FLANKS:
            opened |= _FLANKS  # no board is so narrow
        return Sides(open=opened) if opened else Sides(unseen=frozenset(Side) - {Side.TOP})
    if like and not going_on and has_cells_of(like, field.grid, header):
        return Sides(like=like)
    opened = going_on | _pushed_out(header) | (unseen - _vouched_for(header))
    if opened == {Side.BOTTOM} and survey[Side.BOTTOM] is Beyond.NOTHING:
        return Sides(unseen=opened)  # as when the whole game is cut out of a screenshot
    return Sides(open=opened, like=None if opened else like)


def _where(survey: Survey, *kinds: Beyond) -> frozenset[Side]:
    return frozenset(side for side in Side if survey[side] in kinds)


def _above(grid: Grid, survey: Survey, header: Header | None) -> Beyond:
    """What lies above the cells. The distance to the header's icons tells that better than a colour does."""
    if not header:
        return survey[Side.TOP]
    if header.gap < TOUCH_MARGIN / 2 or survey[Side.TOP] is Beyond.HEADER:
        return Beyond.HEADER
    # The touch layout's ground is its margin and less than half a cell, even when flying turf hides it.
    fits = header.gap < 1.5 * TOUCH_MARGIN + grid.pitch / header.scale / 2
    grounded = survey[Side.TOP] is Beyond.GROUND or (fits and _where(survey, Beyond.GROUND))
    return Beyond.GROUND if grounded else Beyond.MORE


def _is_touch_layout(survey: Survey, header: Header | None) -> bool:
    """A video can give the header the ground's colour, so ground above counts only if a header lies beyond it."""
    grounded = _where(survey, Beyond.GROUND) - (set() if header else {Side.TOP})
    return survey[Side.TOP] is not Beyond.HEADER and bool(grounded)


def _going_on(field: Field, survey: Survey) -> frozenset[Side]:
    """Where more cells show, or must be: a whole board begins with a light cell."""
    sides = _where(survey, Beyond.MORE)
    if field.grid.dark_corner and not is_watery(field.grounds).any():  # the water's shades change places
        sides |= {Side.LEFT} if survey[Side.TOP] in (Beyond.HEADER, Beyond.GROUND) else {Side.LEFT, Side.TOP}
    return sides


def _unseen(survey: Survey) -> frozenset[Side]:
    """Where the picture cannot tell. A page in the header's place means a crop that was pasted on that page."""
    return frozenset(Side) if survey[Side.TOP] is Beyond.OTHER else _where(survey, Beyond.NOTHING, Beyond.CUT)


def _vouched_for(header: Header) -> set[Side]:
    """The menu's button marks the left end, and icons that are in their place for this width mark the right."""
    if not header.menu:
        return {Side.TOP}
    return {Side.TOP, Side.LEFT, Side.RIGHT} if abs(header.astray) < _IN_PLACE else {Side.TOP, Side.LEFT}


def _pushed_out(header: Header) -> set[Side]:
    """The icons are centred on the whole board, so they stray toward the side where columns are missing."""
    return {Side.RIGHT if header.astray > 0 else Side.LEFT} if abs(header.astray) > _ASTRAY else set()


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


def _beyond(frame: Frame, field: Field, side: Side) -> Beyond:
    grid, outline = field.grid, field.outline
    overhang, room = {
        Side.TOP: (grid.top - outline.top, outline.top),
        Side.LEFT: (grid.left - outline.left, outline.left),
        Side.BOTTOM: (outline.top + outline.height - grid.top - grid.height, frame.shape[0] - grid.top - grid.height),
        Side.RIGHT: (outline.left + outline.width - grid.left - grid.width, frame.shape[1] - grid.left - grid.width),
    }[side]
    sliver, reach = (max(pixels, cells * grid.pitch) for pixels, cells in (_SLIVER, _BEYOND))
    if room <= reach:
        return Beyond.MORE if overhang > sliver else Beyond.CUT if overhang < -sliver else Beyond.NOTHING
    line = _along(frame, grid, side, -reach / grid.pitch).reshape(-1, 3)
    colour = middle(line)
    header, ground = gap(field.palette.show([HEADER, TOUCH_GROUND])[0], colour)
    if min(header, ground) < _NEAR + field.palette.doubt and overhang > -2 * sliver:
        return Beyond.HEADER if header < ground else Beyond.GROUND
    levels = line.astype(np.uint8)
    board_like = (is_land(levels) | is_shallows(levels)).mean() > 0.6 and (gap(line, colour) > _FLAT).mean() > 0.25
    if overhang > sliver or board_like:
        return Beyond.MORE
    return Beyond.CUT if overhang < -sliver else Beyond.OTHER


def _along(frame: Frame, grid: Grid, side: Side, depth: float) -> Colours:
    """A few samples for each cell on a side, so many cells in from the board's edge."""
    places, inward = (0.3, 0.5, 0.7), [depth if side in (Side.TOP, Side.LEFT) else 1 - depth]
    across, down = (places, inward) if side in (Side.TOP, Side.BOTTOM) else (inward, places)
    return grid.sample(frame, across, down, _on_side(grid, side)).reshape(len(places), -1, 3)


def _on_side(grid: Grid, side: Side) -> Truths:
    cells = np.zeros((grid.board.rows, grid.board.columns), bool)
    cells[EDGES[side]] = True
    return cells.ravel()


def goes_on(frame: Frame, grid: Grid, palette: Palette, marks: str, side: Side) -> bool:
    """Whether the cells on a side tell of more: by the rim of grass beyond, or by a number that needs mines there."""
    neighbours = grid.board.neighbours
    rims = (gap(_along(frame, grid, side, _RIM_DEPTH), palette.show([RIM])[0, 0]) < _NEAR).all(axis=0)
    return any(
        marks[cell] in NUMBERS[1:]
        and (rim or int(marks[cell]) > sum(marks[other] not in NUMBERS for other in neighbours[cell]))
        for cell, rim in zip(np.flatnonzero(_on_side(grid, side)).tolist(), np.asarray(rims), strict=True)
    )
