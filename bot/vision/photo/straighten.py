"""Tells whether a picture needs straightening, and makes of it what a screenshot would have shown."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from bot.board import DIFFICULTIES, Board, Side
from bot.devices import Box, Frame, Rect
from bot.google.colours import DIRT, GRASS
from bot.vision.find.lattice import MOST_CELLS
from bot.vision.find.locate import Field
from bot.vision.find.outlines import FEWEST_CELLS
from bot.vision.find.sides import EDGES, Beyond, Survey
from bot.vision.grid import Grid
from bot.vision.palette import FAMILIAR, Palette, is_night_tint
from bot.vision.photo.checkers import ON_EDGE, PITCH, inner, measure, split_share
from bot.vision.photo.extent import board_cells, survey_photo
from bot.vision.photo.light import Light, levelled, measure_light
from bot.vision.photo.pose import fitted, grassy_regions, poses
from bot.vision.photo.views import Photo, Pose, centres, corners, widened
from bot.vision.pixels import Truths, cropped, grown, nearest, patches
from bot.vision.refusals import (
    NightTintError,
    NoBoardError,
    OtherGameError,
    PoorPhotoError,
    TinyBoardError,
)

SMALLEST_PHOTO_PITCH = 14  # pixels; resampling blurs a photo's digits once more than a screenshot's

_PITCHES = (30, 40)  # pixels to a cell of the straightened board: the fewest and the most
_BEYOND_CHECKERS = 8  # cells that are looked at round the last checkers, since glare or moire may hide some
_MARGIN = 4  # cells that are kept round the board; the header is up to 2.4 high, and the touch layout's ground 1
_MOST_POSES = 3  # each is slow to try, and they come with the likeliest first
_IN_VIEW = 0.36  # cells from its centre, up to which a cell must be in the picture
_LEAST_GROUND = 0.6  # of the board's cells in view
_LEAST_FRAMED = 0.5  # of the line beyond a side: with less of it in view, the picture may have cut the board there
_LEAST_ALIGNED = 0.7  # of its cells where checkers are found
_FURTHEST_GUESS = 3  # cells
_MOST_SPLIT = 0.35  # see `split_share`: a true pose gives 0, and flags and blur add a little
_MOST_THEMED = 0.3  # of the checkered cells: those that have neither grass nor dirt
_MOST_CAST = 2.2  # between the strongest channel and the weakest
_MOST_GREEN_CAST = 1.25  # no light or white balance is far from the line between blue and orange
_PALE = 0.65  # a cell's weakest channel over its strongest; every mine has less
_UPRIGHT = 0.02  # radians, in the sum of both axes
_LEAST_FLAT = 0.7  # of the pixels, those that equal the next. The game has over 0.8, and a camera's noise leaves few
_MOST_SHAKE = 0.22  # cells
_UNEVEN = 6  # levels
_MOST_UNEVEN = 0.02  # of the cells
_WHITE = (255, 255, 255, 255)
_PALETTE = Palette(FAMILIAR, FAMILIAR[0].show(GRASS), FAMILIAR[0].show(DIRT))


class Straightened(NamedTuple):
    frame: Frame  # upright and in the game's own colours; a cell that cannot be trusted is black
    field: Field
    survey: Survey
    pose: Pose
    board: Rect  # in the pose's cells


def drifts(frame: Frame, grid: Grid) -> bool:
    """Whether the checkers leave a grid anywhere. The shake moves all of them alike, which does no harm."""
    frame, grid = grid.cut_out(frame)
    cells = Rect(int(grid.dark_corner), 0, grid.board.columns, grid.board.rows)
    down = grid.height / cells.height
    matrix = [[grid.pitch, 0, grid.left - cells.left * grid.pitch], [0, down, grid.top]]
    photo, pose = Photo(frame), Pose.flat(matrix, corners(cells).mean(axis=0))
    checkers = measure(photo, pose, cells)
    if not (fit := fitted(photo, pose, checkers)):
        return bool((checkers.found & ~checkers.aligned).mean() > 0.5)
    witnesses = checkers.places[_largest(fit[1])]  # away from those, a few stray specks may bend the fit
    moves = (fit[0].pixels(witnesses) - pose.pixels(witnesses)) / grid.pitch
    shift = moves.mean(axis=0)
    return bool(np.abs(moves - shift).max() > ON_EDGE or np.abs(shift).max() > _MOST_SHAKE)


def is_unevenly_lit(frame: Frame, grid: Grid, palette: Palette) -> bool:
    """Whether stretches of cells are off their ground's colour. Compression moves only single cells, beside a rim."""
    land = np.concatenate([palette.grass, palette.dirt])
    off = (nearest(grid.grounds(frame), land) > _UNEVEN).reshape(grid.board.rows, grid.board.columns)
    return bool(inner(off).mean() > _MOST_UNEVEN)


def is_screenshot(frame: Frame) -> bool:
    """Whether the checkers are flat and upright, as they were drawn. Their colours are then no camera's doing."""
    photo = Photo(frame)
    grass = next((cropped(frame, region)[::4] for region in grassy_regions(photo)), None)
    if grass is None or (grass[:, 1:] == grass[:, :-1]).all(axis=-1).mean() < _LEAST_FLAT:
        return False
    return all(pose.turn < _UPRIGHT for pose, _ in islice(poses(photo), 1))


def straighten(photo: Photo) -> Straightened:
    """The first board that can be read. Otherwise it raises the reason, which is NoBoardError if none was found."""
    refusal = NoBoardError
    for pose, reached in islice(poses(photo), _MOST_POSES):
        try:
            return _straightened(photo, pose, reached)
        except NoBoardError as error:
            refusal = type(error) if refusal is NoBoardError else refusal
    raise refusal


def _straightened(photo: Photo, pose: Pose, reached: Rect) -> Straightened:
    cells = widened(reached, _BEYOND_CHECKERS)
    view = photo.view(pose, cells, PITCH)
    shown = np.all([photo.shows(pose, centres(cells) + _IN_VIEW * way) for way in corners(Rect(-1, -1, 2, 2))], axis=0)
    checkered = _largest(measure(photo, pose, cells).aligned & shown)
    grounds = _grid(cells, cells, PITCH).grounds(view).reshape(cells.height, cells.width, 3)
    if checkered.sum() < FEWEST_CELLS**2:
        raise NoBoardError
    if is_night_tint(grounds[checkered]):
        raise NightTintError
    light = measure_light(grounds, cells, checkered)
    balanced = grounds / light.cast
    pale = balanced.min(axis=-1) > _PALE * balanced.max(axis=-1)
    if not _has_own_colours(light, checkered, pale):
        # A camera can spoil colours as much as a theme does, so only an upright picture is blamed on one.
        raise OtherGameError if pose.turn < _UPRIGHT else PoorPhotoError
    board = board_cells(view, light, grounds, shown, checkered).overlap(widened(cells, -_MARGIN))
    if not FEWEST_CELLS <= min(board[2:]) <= max(board[2:]) <= MOST_CELLS:
        raise NoBoardError
    if pose.pitch < SMALLEST_PHOTO_PITCH:
        raise TinyBoardError
    in_view, ground = (cropped(each, light.within(board)) for each in (shown, light.ground))
    if (ground & in_view).sum() < _LEAST_GROUND * in_view.sum():
        raise PoorPhotoError
    washed = cropped(pale & ~light.clear, light.within(board))
    washed_near = cv2.boxFilter(washed.astype(np.uint8), -1, (3, 3), normalize=False)
    glared = washed & (washed_near > 2)  # a lone washed cell is only moire
    pose, astray = _checked(photo, pose, board, in_view & ground)
    upright = _upright(photo, pose, board, light, hidden=~in_view | astray | glared)
    if _is_miscounted(board, upright.survey, framed=cropped(shown, light.within(widened(board, 1)))):
        raise PoorPhotoError
    return upright


def _is_miscounted(board: Rect, survey: Survey, framed: Truths) -> bool:
    """A row or a column too many or too few would give each cell its neighbour's name, so any sign of that is enough.

    `framed` says which of the board's cells, and of the ring round them, are in the picture.
    """
    sizes = (each.board for each in DIFFICULTIES.values())
    off = min(max(abs(board.height - size.rows), abs(board.width - size.columns)) for size in sizes)
    seen = [survey[side] for side in Side if framed[EDGES[side]].mean() > _LEAST_FRAMED]
    one_off = off == 1 and len(seen) == len(Side) and Beyond.GROUND not in seen  # the touch layout has any size
    return one_off or (off > 0 and Beyond.MORE in seen)


def _checked(photo: Photo, pose: Pose, board: Rect, ground: Truths) -> tuple[Pose, Truths]:
    """The pose, fitted to the whole board and held against it; and the cells that lie off it."""
    checkers = measure(photo, pose, board)
    if fit := fitted(photo, pose, checkers._replace(found=checkers.found & ground)):
        pose = fit[0]
        checkers = measure(photo, pose, board)
    aligned = (checkers.aligned & ground).sum() >= _LEAST_ALIGNED * (checkers.found & ground).sum()
    if not aligned or split_share(photo, pose, board, ground) > _MOST_SPLIT:
        raise PoorPhotoError
    astray = checkers.found & (np.abs(checkers.offsets).max(axis=-1) > 2 * ON_EDGE)
    # A lone stray is only noise. Far from any checkers, nothing says how the board bends.
    return pose, grown(inner(astray), 1) | ~grown(checkers.aligned, _FURTHEST_GUESS)


def _largest(cells: Truths) -> Truths:
    """Moire on the page round the board has specks that pass for checkers."""
    kept = np.zeros_like(cells)
    for patch, _ in patches(cells)[:1]:
        cropped(kept, patch)[:] = cropped(cells, patch)
    return kept


def _has_own_colours(light: Light, checkered: Truths, pale: Truths) -> bool:
    """Whether some light could make this of the game's grass and dirt."""
    blue, green, red = light.cast
    balanced = min(blue, red) / _MOST_GREEN_CAST < green < max(blue, red) * _MOST_GREEN_CAST
    if not (balanced and light.cast.max() < _MOST_CAST * light.cast.min() and (light.ground & checkered).any()):
        return False
    return bool((inner(checkered) & ~pale & ~light.ground).sum() <= _MOST_THEMED * inner(checkered).sum())


def _grid(board: Rect, cells: Rect, pitch: int) -> Grid:
    """Of a board, in a view of these cells."""
    left, top = board.left - cells.left, board.top - cells.top
    box = left * pitch, top * pitch, board.width * pitch, board.height * pitch
    grid = Grid.of(Board(board.height, board.width, 0), box)
    return replace(grid, dark_corner=bool((board.left + board.top) % 2))


def _upright(photo: Photo, pose: Pose, board: Rect, light: Light, hidden: Truths) -> Straightened:
    cells = widened(board, _MARGIN)
    pitch = int(np.clip(pose.pitch, *_PITCHES))
    frame = levelled(photo.view(pose, cells, pitch), cells, light, board)
    survey = survey_photo(photo, pose, board, frame, cells)
    grid = _grid(board, cells, pitch)
    outline = Rect(*map(round, grid.box))
    cropped(frame, outline)[hidden.repeat(pitch, axis=0).repeat(pitch, axis=1)] = 0
    return Straightened(frame, Field(outline, grid, grid.grounds(frame), _PALETTE), survey, pose, board)


def upright_picture(photo: Photo, straightened: Straightened) -> tuple[Frame, Box]:
    """For people to look at: the photo in its own colours, with the board upright at about its own size and place."""
    pose, board = straightened.pose, straightened.board
    size = np.multiply(board[2:], pose.pitch)
    corner = np.maximum(pose.pixels(corners(board)).mean(axis=0) - size / 2, 0).round()
    # A pose says little about what lies far from the board, so the rest of the picture is left blank.
    blank = (corner - _MARGIN * pose.pitch).clip(0).astype(int)
    left, top = (corner - blank) / pose.pitch
    cells = board.left - left, board.top - top, board.width + left + 1, board.height + top + 1
    picture = cv2.copyMakeBorder(
        photo.view(pose, cells, pose.pitch), blank[1], 0, blank[0], 0, cv2.BORDER_CONSTANT, value=_WHITE
    )
    return np.asarray(picture, np.uint8), (*corner.tolist(), *size.tolist())
