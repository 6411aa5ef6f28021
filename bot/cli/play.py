"""The default command: play the game that is on the screen."""

import argparse
import sys
from pathlib import Path

from bot.board import DIFFICULTIES
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_difficulty, number
from bot.cli.results import report_games
from bot.formats.files import check_writable

MOST_GAMES = 100_000
LONGEST_WAIT = 3_600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "refuse a board of any other difficulty (default: play whichever is on screen)")
    parser.add_argument(
        "--games", type=number(int, 1, MOST_GAMES), default=1, metavar="N", help="play N games, restarting by itself"
    )
    parser.add_argument(
        "--wait",
        type=number(float, 0, LONGEST_WAIT),
        default=30,
        metavar="SECONDS",
        help="how long to wait for a board to come into view (default: 30)",
    )
    parser.add_argument("--flags", action="store_true", help="also flag the mines, which is slower")
    parser.add_argument("--no-guess", action="store_true", help="hand the game over where it would have to guess")
    parser.add_argument("--dry-run", action="store_true", help="show what it sees and where it would click")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep the board's frames and the clicks")
    parser.add_argument("--timings", action="store_true", help="show where the time went")
    parser.add_argument("--json", action="store_true", help="print one JSON object a game")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    settings = desktop_options.load(args)
    if args.record:
        check_writable(args.record)
    with desktop_options.open_devices(args) as devices:
        from bot.player.search import wait_for_board
        from bot.player.session import Session

        view = wait_for_board(devices, DIFFICULTIES.get(args.difficulty), args.wait, say, settings.tolerance)
        if args.dry_run:
            from bot.cli.dry_run import show_plan

            show_plan(view, devices.screen.grab(view.region), settings, args.json)
        else:
            if cause := devices.keyboard.why_deaf():
                say(f"Esc may not stop the bot; Ctrl-C and the screen's corners will. {cause}")
            session = Session(devices, say, settings, args.flags, not args.no_guess, args.record)
            report_games(session.play(view, args.games), args.games, as_json=args.json, timings=args.timings)
    return 0


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
