"""From one picture to all that it shows."""

from dataclasses import replace

from bot.board import Side
from bot.devices import Frame
from bot.vision.cells.colour_table import TOLERANCE
from bot.vision.find.sides import goes_on
from bot.vision.header.total import Total
from bot.vision.pixels import as_frame, shrunk
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.vision.refusals import NoBoardError, OtherGameError
from bot.vision.scene import Scene, find_cells

_FINEST_PITCH = 40  # pixels; cells of several times this are shrunk before they are read


def read_frame(frame: Frame, tolerance: int = TOLERANCE, *, part: bool = False) -> Reading:
    """With `part`, the board is taken to go on wherever the picture does not show its edge."""
    frame = as_frame(frame)
    try:
        scene = find_cells(frame)
    except NoBoardError as error:
        # Someone who hands in a picture thinks that it shows a game.
        raise OtherGameError if type(error) is NoBoardError else error from None
    if part and not scene.ended():
        scene = _as_part(scene)
    reading = _read(frame, scene, tolerance)
    if any(goes_on(frame, scene.grid, scene.palette, reading.position, side) for side in scene.unseen_sides):
        scene = _as_part(scene)
        reading = _read(frame, scene, tolerance)
    return replace(
        reading,
        fatal=None if scene.open_sides else reading.fatal,
        box=scene.grid.box,
        difficulty=scene.grid.difficulty,
        mines=scene.grid.board.mines or None,
        total_assumed=scene.total is Total.ASSUMED,
        open_sides=scene.open_sides,
        assumed=_assumptions(scene),
    )


def _as_part(scene: Scene) -> Scene:
    opened = scene.open_sides | scene.unseen_sides
    grid = scene.grid.with_mines(0, scene.grid.scale)
    return replace(scene, grid=grid, total=Total.UNKNOWN, open_sides=opened, unseen_sides=frozenset())


def _read(frame: Frame, scene: Scene, tolerance: int) -> Reading:
    if ended := scene.ended():
        return ended
    cut, grid = scene.grid.cut_out(frame)
    if (shrink := min(int(grid.pitch // _FINEST_PITCH), 16)) > 1:
        cut = shrunk(cut, shrink, shrink)
        grid = replace(
            grid, left=grid.left / shrink, top=grid.top / shrink, width=grid.width / shrink, height=grid.height / shrink
        )
    return Reader(grid, scene.palette, cut.shape, tolerance).read(cut, scene.open_sides | scene.unseen_sides)


def _assumptions(scene: Scene) -> tuple[str, ...]:
    board, sentences = scene.grid.board, []
    if scene.unseen_sides:
        *most, last = (side for side in Side if side in scene.unseen_sides)
        edges = f"{', '.join(most)} and {last} edges" if most else f"{last} edge"
        sentences.append(f"The picture does not show the board's {edges}, so it is taken to end there.")
    if scene.total is Total.ASSUMED:
        sentences.append(f"The picture does not settle the mine total, so it is taken to be {board.mines}.")
    return tuple(sentences)
