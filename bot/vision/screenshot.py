"""From one picture to all that it shows: as it is if it is a screenshot, and straightened first if it is a photo."""

from dataclasses import replace

import numpy as np

from bot.assumptions import UNKNOWN_TOTAL
from bot.board import NUMBERS, UNREAD, Side, State
from bot.devices import Frame
from bot.misreadings import doubted
from bot.snapshot import Snapshot
from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.find.sides import EDGES, goes_on
from bot.vision.photo.moire import without_moire
from bot.vision.photo.straighten import drifts, is_screenshot, is_unevenly_lit, straighten, upright_picture
from bot.vision.photo.views import Photo
from bot.vision.pixels import as_frame, shrunk
from bot.vision.reader import Reader
from bot.vision.refusals import (
    GlareError,
    NightTintError,
    NoBoardError,
    OnlyGrassError,
    OtherGameError,
    PartialBoardError,
    PoorPhotoError,
    SidewaysError,
)
from bot.vision.scene import Scene, find_cells, scene_of

_FINEST_PITCH = 40  # pixels; cells of several times this are shrunk before they are read
_MOST_UNREAD_EDGE = 0.8  # of its cells


def read_frame(frame: Frame, tolerance: int = TOLERANCE, *, part: bool = False) -> Snapshot:
    """With `part`, the board is taken to go on wherever the picture does not show its edge."""
    frame = as_frame(frame)
    try:
        read = _read_upright(frame, tolerance, part)
    except SidewaysError as sideways:
        read = replace(_read_upright(as_frame(np.rot90(frame, sideways.turns)), tolerance, part), straightened=True)
    return read if read.state is State.WON else replace(read, total=doubted(read.total, read.position))


def _read_upright(frame: Frame, tolerance: int, part: bool) -> Snapshot:
    try:
        scene = find_cells(frame)
        if scene.only_grass:  # which may be a well-lit patch of a photo
            raise OnlyGrassError
    except NoBoardError as refusal:
        if isinstance(refusal, OtherGameError | PartialBoardError) and is_screenshot(frame):
            raise
        try:
            return _read_photo(frame, tolerance, part)
        except NoBoardError as second:
            raise _truer(type(refusal), type(second)) from None
    as_drawn = None
    if scene.ended() or not drifts(frame, scene.grid):
        as_drawn = _read_scene(frame, scene, tolerance, part)
        if not _may_be_photo(frame, scene, as_drawn):
            return as_drawn
    try:
        as_photo = _read_photo(frame, tolerance, part)
    except NoBoardError as refusal:
        if as_drawn:
            return as_drawn
        raise PoorPhotoError if type(refusal) in (NoBoardError, OtherGameError) else refusal from None
    if as_drawn and not is_unevenly_lit(frame, scene.grid, scene.palette):
        return max(as_drawn, as_photo, key=lambda each: (each.position.board.size, -len(each.open_sides)))
    return as_photo


def _may_be_photo(frame: Frame, scene: Scene, read: Snapshot) -> bool:
    """A photo can be square to the screen. Then its light is uneven, or has kept some of the board from being found."""
    # A camera adds noise, and neither water nor a dimmed board has checkers to follow.
    if scene.ended() or read.state is State.WON or not scene.is_noisy(frame):
        return False
    return read.part or is_unevenly_lit(frame, scene.grid, scene.palette)


def _truer(as_screenshot: type[NoBoardError], as_photo: type[NoBoardError]) -> type[NoBoardError]:
    """Of two reasons for reading nothing. A photo's light can pass for a theme, until the photo has been levelled."""
    return as_screenshot if as_photo is NoBoardError or as_screenshot in (GlareError, NightTintError) else as_photo


def _read_photo(frame: Frame, tolerance: int, part: bool) -> Snapshot:
    photo = Photo(without_moire(frame))
    upright = straighten(photo)
    scene = scene_of(upright.frame, upright.field, upright.survey, photo=True)
    if scene.only_grass:
        raise OnlyGrassError
    read = _read_scene(upright.frame, scene, tolerance, part, photo=True)
    if not (read.state.ended or _is_legible(read)):
        raise PoorPhotoError
    picture, box = upright_picture(photo, upright)
    return replace(read, frame=picture, box=box, straightened=True)


def _is_legible(read: Snapshot) -> bool:
    """If most cells are unread, the rest are not trusted either. An unread edge may be no part of the board."""
    marks = np.array(list(map(list, read.grid)))
    unread = marks == UNREAD
    mostly_read = unread.sum() <= max(np.isin(marks, list(NUMBERS)).sum(), marks.size / 4)
    edges = (unread[EDGES[side]] for side in Side if side not in read.open_sides)
    return bool(mostly_read) and all(edge.mean() <= _MOST_UNREAD_EDGE for edge in edges)


def _read_scene(frame: Frame, scene: Scene, tolerance: int, part: bool, photo: bool = False) -> Snapshot:
    """The board is read as a part if the user says that it is one, or if its cells show that."""
    if not part or scene.ended():
        read = _read_cells(frame, scene, tolerance, photo)
        if not any(goes_on(frame, scene.grid, scene.palette, read.position.marks, side) for side in scene.unseen_sides):
            return read
    opened = scene.open_sides | scene.unseen_sides
    scene = replace(scene.with_total(UNKNOWN_TOTAL), open_sides=opened, unseen_sides=frozenset())
    return _read_cells(frame, scene, tolerance, photo)


def _read_cells(frame: Frame, scene: Scene, tolerance: int, photo: bool) -> Snapshot:
    cut, grid = scene.grid.cut_out(frame)
    if (shrink := min(int(grid.pitch // _FINEST_PITCH), 16)) > 1:
        cut, grid = shrunk(cut, shrink, shrink), grid.scaled(1 / shrink)
    reader = Reader(replace(scene, grid=grid), cut.shape, tolerance)
    read = reader.read(cut, photo=photo)
    if turns := reader.turns_to_upright(cut, read):
        raise SidewaysError(turns)
    return replace(read, frame=frame, box=scene.grid.box)
