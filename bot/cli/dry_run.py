"""`--dry-run`: what the bot sees and where it would click."""

import json

from rich.console import Console

from bot.board import State
from bot.devices import Frame
from bot.formats.settings import Settings
from bot.player.tactics import first_dig
from bot.solver import guess, prove
from bot.tracker.placement import Placement
from bot.views.text import render_position


def show_plan(view: Placement, frame: Frame, settings: Settings, as_json: bool) -> None:
    sighting = view.read(frame)
    position, board = sighting.position, view.difficulty.board
    why, cells = "none", []
    if sighting.state is State.FRESH:
        why, cells = "first", [first_dig(view.difficulty)]
    elif sighting.state is State.PLAYING:
        why, cells = "proved", sorted(prove(position, thorough=True).safe)
        if not cells:
            why, cells = "guess", [guess(position).cell]
    across, down = settings.pixel_fix
    points = [(x + across, y + down) for x, y in map(view.centre, cells)]
    (left, top), (right, bottom) = view.point(0, 0), view.point(board.columns, board.rows)
    if as_json:
        clicks = [
            {"cell": board.place(cell), "point": point, "why": why} for cell, point in zip(cells, points, strict=True)
        ]
        seen = {"difficulty": view.difficulty.name, "board": [left, top, right - left, bottom - top]}
        print(json.dumps({**seen, "state": sighting.state, "grid": position.rows(), "clicks": clicks}))
        return
    print(f"{view.difficulty.name.title()}, {sighting.state}, {right - left} x {bottom - top} at {left}, {top}")
    marked = (
        render_position(position, safe=cells)
        if why == "proved"
        else render_position(position, move=min(cells, default=None))
    )
    Console().print(marked, soft_wrap=True)
    for cell, (x, y) in zip(cells, points, strict=True):
        print("Would click row {}, column {} at {}, {} ({}).".format(*board.place(cell), x, y, why))
    print("Would start a new game." if sighting.state.ended else "Nothing was touched.")
