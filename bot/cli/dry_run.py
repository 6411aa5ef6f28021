"""`--dry-run`: what the bot sees and where it would click."""

import json

from rich.console import Console

from bot.board import UNREAD, UNSEEN, Position, State
from bot.camera import Camera
from bot.devices import Devices
from bot.formats.settings import Settings
from bot.google.timing import TIMING
from bot.player.actions import Act, Action, Style, UnderWay
from bot.player.decide import decide
from bot.player.stops import Stop, StoppedError
from bot.solver.wording import counted, row_and_column
from bot.tracker import Placement, Tracker
from bot.views.text import render_position

_ALL_AT_ONCE = Style(delay=1, chords=False)  # as the classic method, which holds no dig back


def show_plan(devices: Devices, placement: Placement, settings: Settings, as_json: bool) -> None:
    state, position, digs = _plan(devices, placement)
    board = placement.board
    across, down = settings.pixel_fix
    points = [(x + across, y + down) for x, y in (placement.centre(dig.cell) for dig in digs)]
    (left, top), (right, bottom) = placement.point(0, 0), placement.point(board.columns, board.rows)
    if as_json:
        clicks = [
            {"cell": board.place(dig.cell), "point": point, "why": dig.act}
            for dig, point in zip(digs, points, strict=True)
        ]
        name = placement.difficulty.name if placement.difficulty else None
        seen = {"difficulty": name, "board": [left, top, right - left, bottom - top]}
        print(json.dumps({**seen, "state": state, "grid": position.rows(), "clicks": clicks}))
        return
    print(f"{placement.name.capitalize()}, {state}, {right - left} x {bottom - top} at {left}, {top}")
    safe = [dig.cell for dig in digs if dig.act is Act.PROVED]
    move = digs[0].cell if digs and not safe else None
    Console().print(render_position(position, safe=safe, move=move), soft_wrap=True)
    if digs:
        first = "{}, at {}, {} on the screen".format(row_and_column(board)(digs[0].cell), *points[0])
        proved = f"dig {counted(len(digs), 'safe cell')}, starting with"
        what = {Act.FIRST: "open the game at", Act.GUESS: "guess"}.get(digs[0].act, proved)
        print(f"Would {what} {first}.")
    print("Would start a new game." if state.ended else "Nothing was touched.")


def _plan(devices: Devices, placement: Placement) -> tuple[State, Position, list[Action]]:
    camera, tracker = Camera(devices.screen, devices.clock), Tracker(placement)
    frame, start = camera.next_frame(placement.region)
    if placement.is_over(frame):
        reading = placement.read(frame)
        return reading.state, reading.position, []
    under_way = UnderWay(room=placement.board.size, digs_work=True)
    while True:
        seen = tracker.see(*camera.next_frame(placement.region))
        decision = decide(seen, under_way, _ALL_AT_ONCE)
        if isinstance(decision.ending, Stop):
            raise StoppedError(*decision.ending)
        known = seen.known
        all_read = not known.unread & known.opened or seen.time - start > TIMING.turf_life
        if seen.result or (decision.actions and all_read):
            position = Position(known.board, seen.shown().marks.replace(UNSEEN, UNREAD))
            state = seen.result or (State.PLAYING if known.opened else State.FRESH)
            return state, position, [action for action in decision.actions if action.act.digs]
        camera.rest()
