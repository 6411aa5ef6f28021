"""`coach`: follow the user's own game, draw hints over it, and review it."""

import argparse
import json
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from bot.board import UNREAD, UNSEEN
from bot.cli import settings as desktop_options
from bot.cli.arguments import number
from bot.cli.play import say
from bot.coach.adviser import Ending
from bot.coach.display import Display
from bot.coach.lesson import Lesson, Show
from bot.coach.loop import Coach, Event
from bot.desktop import WallClock, open_screen_only
from bot.desktop.overlay import open_overlay, open_side_window
from bot.errors import BotError
from bot.formats.settings import MAX_TOLERANCE

LEGENDS = {
    "hint": "Dig in the big ring; a broken one is a guess. Squares mark the numbers behind it; a cross is a mine.",
    "safe": "A ring is safe, and the big one is the easiest to prove; a broken one is a guess. A cross is a mine.",
    "chances": "A ring is safe, a broken one is the best guess and a cross is a mine. The rest show their risk.",
    "nothing": "It will only warn of a wrong flag, and review each game.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--show",
        choices=LEGENDS,
        default="hint",
        help="one hint (the default), all that is proved safe or a mine, the chances too, or nothing but wrong flags",
    )
    parser.add_argument("--window", action="store_true", help="draw on a copy of the board, in an ordinary window")
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object for each change of advice, and each end"
    )
    parser.add_argument("--calibration", type=Path, metavar="FILE", help="the calibration file, for its tolerance")
    parser.add_argument(
        "--tolerance",
        type=number(int, 0, MAX_TOLERANCE),
        metavar="N",
        help="match colours within +-N of red, green and blue",
    )
    parser.add_argument("--allow-wayland", action="store_true", help="use X11 in a Wayland session, as inside Xephyr")


def run(args: argparse.Namespace) -> int:
    """Only Ctrl-C or an error ends it."""
    tolerance = desktop_options.load(args).tolerance
    with ExitStack() as stack:
        screen, clock = stack.enter_context(open_screen_only(args.allow_wayland)), WallClock()
        overlay = None
        try:
            overlay = None if args.window else stack.enter_context(closing(open_overlay(screen)))
        except BotError as error:
            say(f"Nothing can be drawn over the board: {error}. The marks go in a window of their own.")
        display = Display(screen, clock, overlay, stack.enter_context(closing(open_side_window(screen))), say)
        coach = Coach(screen, clock, display, Show(args.show), tolerance, say)
        say(f"The coach is watching. It never clicks, and Ctrl-C stops it.\n{LEGENDS[args.show]}")
        _report(coach.follow(), args.json)
    return 0


def _report(events: Iterable[Event], as_json: bool) -> None:
    printed = None
    for event in events:
        if not isinstance(event, Lesson):
            print("", *event.lines, sep="\n", file=sys.stderr if as_json else sys.stdout, flush=True)
        if as_json and (record := _record(event)) and record != printed:
            printed = record
            print(json.dumps(record), flush=True)


def _record(event: Event) -> dict[str, object] | None:
    match event:
        case Lesson(analysis=analysis, hint=hint) if hint:
            place = event.position.board.place
            return {
                "grid": [row.replace(UNSEEN, UNREAD) for row in event.position.rows()],
                "safe": [place(cell) for cell in sorted(analysis.proofs.safe)],
                "mines": [place(cell) for cell in sorted(analysis.proofs.mines)],
                "move": place(hint.cell),
            }
        case Ending(board=board, result=result, review=review):
            fatal = None if review.fatal is None else board.place(review.fatal)
            return {"result": result, "fatal": fatal, "verdict": review.verdict}
    return None
