"""`hint`: one move and its reason, for the game on screen or in a file."""

import argparse
import json
import sys
from functools import partial
from math import dist
from pathlib import Path

from bot import turns
from bot.advice import Hint
from bot.api.solving import Advice, easiest_hint, solve
from bot.board import State
from bot.cli import inputs
from bot.cli import settings as desktop_options
from bot.cli.arguments import number
from bot.cli.batch import answer_each, check_drawing
from bot.cli.drawing import save_diagram
from bot.cli.wrapping import print_wrapped
from bot.devices import Devices, Point
from bot.errors import BotError
from bot.limits import LONGEST_WAIT
from bot.snapshot import Snapshot
from bot.views import words
from bot.views.diagrams import diagram_of_hint

SCREEN = "screen"

_POINTER_LAG = 0.5  # seconds for which the pointer may still be reported at its old place
_POINTER_SLACK = 3  # in the mouse's units


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="save a picture of the move and its reason")
    parser.add_argument("--json", action="store_true", help="print the hint as one JSON object")
    group = parser.add_argument_group("with no FILE, it reads the screen and parks the pointer on the cell")
    group.add_argument(
        "--wait",
        type=number(float, 0, LONGEST_WAIT),
        default=10,
        metavar="SECONDS",
        help="how long to wait for a board to come into view and to rest (default: 10)",
    )
    group.add_argument("--calibration", type=Path, metavar="FILE", help="as for playing")
    group.add_argument("--allow-wayland", action="store_true", help="as for playing")
    parser.set_defaults(pixel_fix=None, delay=None, swap_buttons=None, mouse=None)


def run(arguments: argparse.Namespace) -> int:
    sources = inputs.sources(arguments)
    check_drawing("--annotate", arguments.annotate, [source.file for source in sources if source.file])
    if sources:
        return answer_each(sources, partial(_from_source, arguments), arguments.json)
    if arguments.part:
        arguments.refuse("--part is for a FILE or --clipboard. On the screen, bring the whole board into view")
    try:
        record = _from_screen(arguments)
    except BotError as error:
        if arguments.json:
            print(json.dumps({"file": SCREEN, "error": str(error)}))
        raise
    if record:
        print(json.dumps({"file": SCREEN, **record}))
    return 0


def _from_source(arguments: argparse.Namespace, source: inputs.Source) -> dict[str, object] | None:
    return _report(solve(source.read()), arguments)


def _from_screen(arguments: argparse.Namespace) -> dict[str, object] | None:
    settings = desktop_options.load(arguments)
    with desktop_options.open_devices(arguments, needs_mouse=False) as devices:
        from bot.session.at_rest import read_at_rest  # it needs OpenCV, and a typed grid does not

        say = partial(print, file=sys.stderr, flush=True)
        with turns.looking():
            placement, reading = read_at_rest(devices, arguments.wait, say, settings.tolerance, arguments.mines)
        if reading.state.ended:
            review = ", or give `review` a screenshot of this one" if reading.state is State.LOST else ""
            raise BotError(f"the game on screen is already {reading.state}. Start a new one{review}.")
        advice = solve(Snapshot(reading.position.rows(), reading.state, placement.scene.mine_total))
        if _park(devices, settings.fixed(placement.centre(_hint(advice).cell))):
            return _report(advice, arguments, "The pointer is on that cell.")
        return _report(advice, arguments, devices.mouse.why_ignored() or "The pointer did not stay on that cell.")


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


def _report(advice: Advice, arguments: argparse.Namespace, *notes: str) -> dict[str, object] | None:
    hint, place = _hint(advice), advice.analysis.position.board.place
    if arguments.annotate:
        save_diagram(arguments.annotate, hint.position, diagram_of_hint(hint), advice.snapshot)
    finding = words.how_to_find(advice.snapshot, hint.cell, drawn=bool(arguments.annotate))
    if not arguments.json:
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
