"""`hint`: one move and its reason, for the game on screen or in a file."""

import argparse
import json
from math import dist

from bot import turns
from bot.advice import Hint
from bot.api.solving import Advice, easiest_hint, solve
from bot.board import State
from bot.cli import inputs
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_wait
from bot.cli.console import print_wrapped, say
from bot.devices import Devices, Point
from bot.errors import BotError
from bot.snapshot import Snapshot
from bot.views import words
from bot.views.diagrams import diagram_of_hint

SCREEN = "screen"

_POINTER_LAG = 0.5  # seconds for which the pointer may still be reported at its old place
_POINTER_SLACK = 3  # in the mouse's units


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "save a picture of the move and its reason", several=False)
    group = parser.add_argument_group("with no FILE, it reads the screen and parks the pointer on the cell")
    add_wait(group, "--wait", 10, "how long to wait for a board to come into view and to rest")
    desktop_options.add_calibration(group)
    desktop_options.add_allow_wayland(group)
    parser.set_defaults(mouse=None)


def run(args: argparse.Namespace) -> int:
    if args.files is not None or args.clipboard:
        return inputs.answer_each(args, lambda args, _, snapshot: _report(solve(snapshot), args))
    inputs.check_annotate(args.annotate)
    if args.part:
        args.refuse("--part is for a FILE or --clipboard. On the screen, bring the whole board into view")
    try:
        record = _from_screen(args)
    except BotError as error:
        if args.json:
            print(json.dumps({"file": SCREEN, "error": str(error)}))
        raise
    if record:
        print(json.dumps({"file": SCREEN, **record}))
    return 0


def _from_screen(args: argparse.Namespace) -> inputs.Fields | None:
    settings = desktop_options.load(args)
    with desktop_options.open_devices(args, needs_mouse=False) as devices:
        from bot.session.at_rest import read_at_rest  # it needs OpenCV, and a typed grid does not

        with turns.looking():
            placement, reading = read_at_rest(devices, args.wait, say, settings.tolerance, args.mines)
        if reading.state.ended:
            review = ", or give `review` a screenshot of this one" if reading.state is State.LOST else ""
            raise BotError(f"the game on screen is already {reading.state}. Start a new one{review}.")
        advice = solve(Snapshot(reading.position.rows(), reading.state, placement.scene.mine_total))
        if _park(devices, settings.fixed(placement.centre(_hint(advice).cell))):
            return _report(advice, args, "The pointer is on that cell.")
        return _report(advice, args, devices.mouse.why_ignored() or "The pointer did not stay on that cell.")


def _park(devices: Devices, point: Point) -> bool:
    devices.mouse.move(point)
    deadline = devices.clock.now() + _POINTER_LAG
    while dist(devices.mouse.position(), point) > _POINTER_SLACK:
        if devices.clock.now() > deadline:
            return False
        devices.clock.sleep(_POINTER_LAG / 25)
    return True


def _hint(advice: Advice) -> Hint:
    if not (hint := easiest_hint(advice)):
        raise BotError("there is nothing left to dig: no covered cell can be safe.")
    return hint


def _report(advice: Advice, args: argparse.Namespace, *notes: str) -> inputs.Fields | None:
    hint, place = _hint(advice), advice.analysis.position.board.place
    if args.annotate:
        inputs.save_diagram(args.annotate, hint.position, diagram_of_hint(hint), advice.snapshot)
    finding = words.how_to_find(advice.snapshot, hint.cell, drawn=bool(args.annotate))
    if not args.json:
        print_wrapped([*words.hint_lines(hint), *finding, *notes, *advice.assumed])
        return None
    return {
        "cell": place(hint.cell),
        "risk": hint.risk,
        "reasons": [*words.hint_reasons(hint), *words.flag_lines(hint.position, hint.flags), *finding],
        "pattern": hint.pattern,
        "wrong_flags": [place(cell) for cell in (hint.flags.wrong if hint.flags else ())],
        "assumed": advice.assumed,
    }
