"""`--dry-run`: what the bot sees and where it would click."""

import json

from rich.console import Console

from bot.board import UNREAD, UNSEEN, Difficulty, Position, State
from bot.player.actions import Act, Action
from bot.player.loop import Step
from bot.session.session import Session
from bot.tracker import Placement
from bot.views.text import render_position
from bot.wording import counted, row_and_column


def show_plan(session: Session, difficulty: Difficulty | None, seconds: float, as_json: bool) -> None:
    placement, state, position, digs = _plan(session.preview(difficulty, seconds))
    board = placement.board
    points = [session.settings.fixed(placement.centre(dig.cell)) for dig in digs]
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


def _plan(step: Step | Placement) -> tuple[Placement, State, Position, list[Action]]:
    if isinstance(step, Placement):
        reading = step.read(step.found_in)
        return step, reading.state, reading.position, []
    seen = step.seen
    position = Position(seen.known.board, seen.in_full().marks.replace(UNSEEN, UNREAD))
    state = seen.result or (State.PLAYING if seen.known.opened else State.FRESH)
    return step.placement, state, position, [action for action in step.decision.actions if action.act.digs]
