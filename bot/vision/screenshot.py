"""From one picture to all that it shows: as it is if it is a screenshot, and straightened first if it is a photo."""

from dataclasses import replace

import numpy as np

from bot.assumptions import MineTotal, MisreadNumbers
from bot.board import NUMBERS, UNREAD, Side, State
from bot.devices import Frame
from bot.misreadings import conflicting_numbers, doubted
from bot.snapshot import Snapshot
from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.find.sides import goes_on, on_side
from bot.vision.photo.moire import without_moire
from bot.vision.photo.straighten import drifts, is_screenshot, is_unevenly_lit, straighten, upright_picture
from bot.vision.photo.views import Photo
from bot.vision.pixels import as_frame, shrunk
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.vision.refusals import (
    GlareError,
    NightTintError,
    NoBoardError,
    OnlyGrassError,
    OtherGameError,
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
        return _read_upright(frame, tolerance, part)
    except SidewaysError as sideways:
        turns = sideways.turns
    return replace(_read_upright(as_frame(np.rot90(frame, turns)), tolerance, part), straightened=True)


def _read_upright(frame: Frame, tolerance: int, part: bool) -> Snapshot:
    try:
        scene = find_cells(frame)
    except NoBoardError as refusal:
        if isinstance(refusal, OtherGameError) and is_screenshot(frame):
            raise
        try:
            return _read_photo(frame, tolerance, part)
        except NoBoardError as second:
            raise _truer(type(refusal), type(second)) from None
    if ended := scene.ended():
        return _snapshot(frame, scene, ended)
    as_drawn = None
    if not drifts(frame, scene.grid):
        scene, reading = _read_scene(frame, scene, tolerance, part)
        as_drawn = _snapshot(frame, scene, reading)
        if not _may_be_photo(frame, scene, reading):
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


def _may_be_photo(frame: Frame, scene: Scene, reading: Reading) -> bool:
    """A photo can be square to the screen. Then its light is uneven, or has kept some of the board from being found."""
    if reading.leads is None or reading.state is State.WON:  # a camera adds noise, and water has no checkers to follow
        return False
    return bool(scene.open_sides) or is_unevenly_lit(frame, scene.grid, scene.palette)


def _truer(as_screenshot: type[NoBoardError], as_photo: type[NoBoardError]) -> type[NoBoardError]:
    """Of two reasons for reading nothing. A photo's light can pass for a theme, until the photo has been levelled."""
    return as_screenshot if as_photo is NoBoardError or as_screenshot in (GlareError, NightTintError) else as_photo


def _read_photo(frame: Frame, tolerance: int, part: bool) -> Snapshot:
    photo = Photo(without_moire(frame))
    upright = straighten(photo)
    scene = scene_of(upright.frame, upright.field, upright.survey, photo=True)
    scene, reading = _read_scene(upright.frame, scene, tolerance, part, photo=True)
    if not (reading.state.ended or _is_legible(scene, reading)):
        raise PoorPhotoError
    picture, box = upright_picture(photo, upright)
    return replace(_snapshot(picture, scene, reading), box=box, straightened=True)


def _is_legible(scene: Scene, reading: Reading) -> bool:
    """If most cells are unread, the rest are not trusted either. An unread edge may be no part of the board."""
    marks = reading.position.marks
    unread = np.array(list(marks)) == UNREAD
    edges = (unread[on_side(scene.grid, side)] for side in Side if side not in scene.open_sides)
    mostly_read = unread.sum() <= max(sum(map(marks.count, NUMBERS)), len(marks) / 4)
    return bool(mostly_read) and all(edge.mean() <= _MOST_UNREAD_EDGE for edge in edges)


def _read_scene(frame: Frame, scene: Scene, tolerance: int, part: bool, photo: bool = False) -> tuple[Scene, Reading]:
    """The scene comes back as a part if the user says that it is one, or if its cells show that."""
    if scene.only_grass:
        raise OnlyGrassError
    if not part:
        reading = _read_cells(frame, scene, tolerance, photo)
        if not any(goes_on(frame, scene.grid, scene.palette, reading.position, side) for side in scene.unseen_sides):
            return scene, reading
    opened = scene.open_sides | scene.unseen_sides
    scene = replace(scene.with_total(MineTotal()), open_sides=opened, unseen_sides=frozenset())
    return scene, _read_cells(frame, scene, tolerance, photo)


def _read_cells(frame: Frame, scene: Scene, tolerance: int, photo: bool) -> Reading:
    cut, grid = scene.grid.cut_out(frame)
    if (shrink := min(int(grid.pitch // _FINEST_PITCH), 16)) > 1:
        cut, grid = shrunk(cut, shrink, shrink), grid.scaled(1 / shrink)
    reader = Reader(grid, scene.palette, cut.shape, tolerance)
    reading = reader.read(cut, scene.open_sides | scene.unseen_sides, photo=photo)
    if turns := reader.turns_to_upright(cut, reading):
        raise SidewaysError(turns)
    return reading


def _snapshot(frame: Frame, scene: Scene, reading: Reading) -> Snapshot:
    """What was read, less any number or total that the rest of the board contradicts."""
    misread = conflicting_numbers(reading.position, scene.open_sides | scene.unseen_sides, reading.leads or {})
    position = reading.position.with_marks(dict.fromkeys(misread, UNREAD))
    return Snapshot(
        position.rows(),
        reading.state,
        scene.mine_total if reading.state is State.WON else doubted(scene.mine_total, position),
        scene.open_sides,
        scene.unseen_sides,
        doubts=(MisreadNumbers(tuple(map(position.board.place, misread))),) if misread else (),
        box=scene.grid.box,
        frame=frame,
        fatal=None if scene.open_sides else reading.fatal,
        dirt=frozenset(cell for cell in reading.dirt if position.marks[cell] == UNREAD),
    )
