"""Which cells of a pose are the board, and what lies beyond its sides."""

import numpy as np

from bot.board import Side
from bot.devices import Frame, Rect
from bot.google.colours import DIRT, GRASS, HEADER, TOUCH_GROUND
from bot.vision.find.sides import EDGES, Beyond, Survey
from bot.vision.palette import FAMILIAR
from bot.vision.photo.checkers import PITCH, edge_profiles
from bot.vision.photo.light import Light
from bot.vision.photo.views import Photo, Points, Pose, centres
from bot.vision.pixels import Colours, Truths, middle, nearest

_LAND, _SURROUND = FAMILIAR[0].show(GRASS + DIRT), FAMILIAR[0].show([HEADER, TOUCH_GROUND])
_OUTWARD = {Side.TOP: (0, -1), Side.BOTTOM: (0, 1), Side.LEFT: (-1, 0), Side.RIGHT: (1, 0)}
_LEAST_GROUND = 0.34  # of a line's cells in view; glare, a mine or a missing corner may take the others
_LEAST_BRIGHTNESS = 0.78  # of the line before; the header has the hue of grass, at 0.55 of its brightness
_LEAST_CHECKERED = 0.2  # of the step between two cells in the middle of the board
_FEWEST_EDGES = 4
_DEPTH = 0.22  # cells from a side, which is clear of its blur and of the last digits
_NEAR_LAND, _NEAR_SURROUND = 28, 45  # levels; the light is measured on the board, so it is less sure beyond it
_STRAY_LAND = 0.2  # of the samples beyond a side
_WHOLE = 0.6  # of the samples within a side


def board_cells(view: Frame, light: Light, grounds: Colours, shown: Truths, checkered: Truths) -> Rect:
    """Start in the middle, and take in each next row or column while it has the board's colours and its checkers."""
    ground = light.ground & shown
    steps = [
        profiles[..., PITCH // 2 - 1 : PITCH // 2 + 1].mean(axis=-1) for profiles in edge_profiles(view, light.cells)
    ]
    least_step = _LEAST_CHECKERED * float(np.median(np.maximum(*steps)[checkered & ground]))
    (top, left), (bottom, right) = np.quantile(np.argwhere(checkered & ground), (0.3, 0.7), axis=0).round().astype(int)
    spans = [[int(top), int(bottom) + 1], [int(left), int(right) + 1]]

    def belongs(axis: int, line: int, inner: int) -> bool:
        def along(values: np.ndarray, index: int) -> np.ndarray:
            return np.asarray(values.take(index, axis)[slice(*spans[1 - axis])])

        if not 0 <= line < ground.shape[axis]:
            return False
        own = along(ground, line)
        if own.sum() < max(_LEAST_GROUND * along(shown, line).sum(), 2):
            return False
        darkening = along(grounds[..., 1], line)[own] / np.maximum(along(grounds[..., 1], inner)[own], 1)
        alike = own[1:] & own[:-1] & (np.abs(np.diff(along(light.colours[..., 0], line))) < _NEAR_LAND)
        mixed = np.ptp(along(light.colours[..., 0], line)[own]) > _NEAR_LAND  # no page has both grass and dirt
        checkered = mixed or alike.sum() < _FEWEST_EDGES or along(steps[axis], line)[1:][alike].mean() > least_step
        return bool(checkered and np.median(darkening) > _LEAST_BRIGHTNESS)

    growing = True
    while growing:
        growing = False
        for axis, span in enumerate(spans):
            before, after = belongs(axis, span[0] - 1, span[0]), belongs(axis, span[1], span[1] - 1)
            span[:] = span[0] - before, span[1] + after
            growing |= before or after
    (top, bottom), (left, right) = spans
    return Rect(light.cells.left + int(left), light.cells.top + int(top), int(right - left), int(bottom - top))


def survey_photo(photo: Photo, pose: Pose, board: Rect, frame: Frame, cells: Rect) -> Survey:
    """`frame` is the levelled view of `cells`, which hold the board."""

    def colours(points: Points) -> Colours:
        x, y = ((points[photo.shows(pose, points)] - cells[:2]) * len(frame) / cells.height).astype(np.intp).T
        return np.asarray(frame[y, x, :3], np.float32)

    survey = {}
    for side, outward in _OUTWARD.items():
        line = centres(board)[EDGES[side]]
        points = np.concatenate([line + np.multiply(outward[::-1], aside) for aside in (-0.3, 0.3)])
        inside, outside = (colours(points + np.multiply(outward, 0.5 + depth)) for depth in (-_DEPTH, _DEPTH))
        survey[side] = _beyond(inside, outside, side)
    # A camera does not keep the header's green apart from the touch layout's, but only that one goes round the board.
    if Beyond.GROUND in survey.values() and survey[Side.TOP] is Beyond.HEADER:
        survey[Side.TOP] = Beyond.GROUND
    return survey


def _beyond(inside: Colours, outside: Colours, side: Side) -> Beyond:
    if len(outside) < _FEWEST_EDGES:
        return Beyond.NOTHING
    if (nearest(outside, _LAND) < _NEAR_LAND).mean() > _STRAY_LAND:
        return Beyond.MORE
    if (nearest(inside, _LAND) < _NEAR_LAND).sum() < _WHOLE * len(inside):
        return Beyond.CUT  # by a hand or by glare, which may hide more cells
    blue, green, red = colour = middle(outside)
    if nearest(colour[None], _SURROUND)[0] < _NEAR_SURROUND and green > max(blue, red) + _NEAR_LAND / 2:
        return Beyond.HEADER if side is Side.TOP else Beyond.GROUND
    return Beyond.OTHER
