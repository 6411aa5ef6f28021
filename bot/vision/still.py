"""From one picture to all that it shows."""

from dataclasses import replace

from bot.board import Side
from bot.devices import Frame
from bot.vision.reader import Reader
from bot.vision.scene import Total, find_scene
from bot.vision.sighting import Sighting
from bot.vision.table import TOLERANCE


def read_frame(frame: Frame, tolerance: int = TOLERANCE, *, part: bool = False) -> Sighting:
    """With `part`, the board is taken to go on wherever the picture does not show its edge."""
    scene = find_scene(frame)
    grid = scene.grid
    cut, inside = grid.cut_out(frame)
    sighting = scene.ended() or Reader(inside, scene.palette, cut.shape, tolerance).read(cut)
    if part:
        return replace(sighting, box=grid.box, open_sides=frozenset(Side))
    total_assumed = scene.total is Total.ASSUMED
    return replace(
        sighting,
        box=grid.box,
        difficulty=grid.difficulty,
        mines=grid.board.mines,
        total_assumed=total_assumed,
        assumed=(f"The board is taken to have {grid.board.mines} mines.",) if total_assumed else (),
    )
