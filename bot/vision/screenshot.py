"""From one picture to all that it shows: as it is if it is a screenshot, and straightened first if it is a photo."""

from dataclasses import replace
from typing import NamedTuple

from bot.assumptions import MineTotal
from bot.board import NUMBERS, UNREAD, State
from bot.devices import Box, Frame
from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.find.sides import goes_on
from bot.vision.photo.moire import without_moire
from bot.vision.photo.straighten import drifts, is_screenshot, is_unevenly_lit, straighten, upright_picture
from bot.vision.photo.views import Photo
from bot.vision.pixels import as_frame, shrunk
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.vision.refusals import GlareError, NightTintError, NoBoardError, OtherGameError, PoorPhotoError
from bot.vision.scene import Scene, find_cells, scene_of

_FINEST_PITCH = 40  # pixels; cells of several times this are shrunk before they are read


class Still(NamedTuple):
    scene: Scene
    reading: Reading
    frame: Frame  # the picture to show people: as it was given, or upright if it had to be straightened
    box: Box  # of the cells, in that picture
    straightened: bool = False


def read_frame(frame: Frame, tolerance: int = TOLERANCE, *, part: bool = False) -> Still:
    """With `part`, the board is taken to go on wherever the picture does not show its edge."""
    frame = as_frame(frame)
    try:
        scene = find_cells(frame)
    except NoBoardError as refusal:
        if isinstance(refusal, OtherGameError) and is_screenshot(frame):
            raise
        try:
            return _read_photo(frame, tolerance, part)
        except NoBoardError as second:
            raise _truer(type(refusal), type(second)) from None
    if scene.ended():
        return _read_scene(frame, scene, tolerance, part)
    crooked = drifts(frame, scene.grid)
    still = None if crooked else _read_scene(frame, scene, tolerance, part)
    if still and not _may_be_photo(frame, scene, still.reading):
        return still
    try:
        straightened = _read_photo(frame, tolerance, part)
    except NoBoardError as refusal:
        if still:
            return still
        raise PoorPhotoError if type(refusal) in (NoBoardError, OtherGameError) else refusal from None
    if still and not is_unevenly_lit(frame, scene.grid, scene.palette):
        return max(still, straightened, key=lambda each: (each.scene.grid.board.size, -len(each.scene.open_sides)))
    return straightened


def _may_be_photo(frame: Frame, scene: Scene, reading: Reading) -> bool:
    """A photo can be square to the screen. Then its light is uneven, or has kept some of the board from being found."""
    if reading.leads is None or reading.state is State.WON:  # a camera adds noise, and water has no checkers to follow
        return False
    return bool(scene.open_sides) or is_unevenly_lit(frame, scene.grid, scene.palette)


def _truer(as_screenshot: type[NoBoardError], as_photo: type[NoBoardError]) -> type[NoBoardError]:
    """Of two reasons for reading nothing. A photo's light can pass for a theme, until the photo has been levelled."""
    return as_screenshot if as_photo is NoBoardError or as_screenshot in (GlareError, NightTintError) else as_photo


def _read_photo(frame: Frame, tolerance: int, part: bool) -> Still:
    photo = Photo(without_moire(frame))
    upright = straighten(photo)
    scene = scene_of(upright.frame, upright.field, upright.survey, photo=True)
    still = _read_scene(upright.frame, scene, tolerance, part, photo=True)
    marks = still.reading.position.marks
    if not still.reading.state.ended and marks.count(UNREAD) > max(sum(map(marks.count, NUMBERS)), len(marks) / 4):
        raise PoorPhotoError  # where most cells cannot be read, the few that seem legible are not trusted either
    picture, box = upright_picture(photo, upright)
    return still._replace(frame=picture, box=box, straightened=True)


def _read_scene(frame: Frame, scene: Scene, tolerance: int, part: bool, photo: bool = False) -> Still:
    if part and not scene.ended():
        scene = _as_part(scene)
    reading = _read_cells(frame, scene, tolerance, photo)
    if any(goes_on(frame, scene.grid, scene.palette, reading.position, side) for side in scene.unseen_sides):
        scene = _as_part(scene)
        reading = _read_cells(frame, scene, tolerance, photo)
    return Still(scene, reading, frame, scene.grid.box)


def _as_part(scene: Scene) -> Scene:
    opened = scene.open_sides | scene.unseen_sides
    return replace(scene.with_total(MineTotal()), open_sides=opened, unseen_sides=frozenset())


def _read_cells(frame: Frame, scene: Scene, tolerance: int, photo: bool) -> Reading:
    if ended := scene.ended():
        return ended
    cut, grid = scene.grid.cut_out(frame)
    if (shrink := min(int(grid.pitch // _FINEST_PITCH), 16)) > 1:
        cut = shrunk(cut, shrink, shrink)
        grid = replace(
            grid, left=grid.left / shrink, top=grid.top / shrink, width=grid.width / shrink, height=grid.height / shrink
        )
    reader = Reader(grid, scene.palette, cut.shape, tolerance)
    return reader.read(cut, scene.open_sides | scene.unseen_sides, photo=photo)
