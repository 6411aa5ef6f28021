"""The default command: play the game that is on the screen."""

import argparse
import sys
from pathlib import Path

from bot.board import DIFFICULTIES
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_difficulty, number
from bot.cli.results import report_games, stops_reported
from bot.errors import BotError
from bot.formats.files import check_writable
from bot.player.signals import signals_as_stops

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
    parser.add_argument("--flags", action="store_true", help="flag every mine, which is slower")
    parser.add_argument("--no-chords", action="store_true", help="only dig: no middle clicks, and no flags for them")
    parser.add_argument(
        "--pace",
        type=number(float, 0.1, 100),
        default=0,
        metavar="N",
        help="make N digs a second, one at a time, for a person to follow",
    )
    parser.add_argument("--explain", action="store_true", help="with --pace, say why each dig is safe")
    parser.add_argument("--no-guess", action="store_true", help="hand the game over where it would have to guess")
    parser.add_argument("--dry-run", action="store_true", help="show what it sees and where it would click")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep the board's frames and the clicks")
    parser.add_argument("--timings", action="store_true", help="show where the time went")
    parser.add_argument("--json", action="store_true", help="print one JSON object a game")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with stops_reported(args.json), signals_as_stops():
        _play(args)
    return 0


def _play(args: argparse.Namespace) -> None:
    if args.explain and not args.pace:
        raise BotError("--explain needs a pace that leaves time to read. Add one, such as --pace 2.")
    settings = desktop_options.load(args)
    if args.record:
        check_writable(args.record)
    with desktop_options.open_devices(args) as devices:
        from bot.player.session import Session

        listeners = []
        if args.explain:
            from bot.player.commentary import commentary

            listeners.append(commentary(say))
        guessing, chords = not args.no_guess, not args.no_chords
        session = Session(devices, say, settings, args.flags, guessing, args.record, None, chords, args.pace, listeners)
        placement = session.find_board(DIFFICULTIES.get(args.difficulty), args.wait)
        if args.dry_run:
            from bot.cli.dry_run import show_plan

            show_plan(devices, placement, settings, args.json)
        else:
            if cause := devices.keyboard.why_deaf():
                say(f"Esc may not stop the bot; Ctrl-C and the screen's corners will. {cause}")
            report_games(session.play(placement, args.games), args.games, as_json=args.json, timings=args.timings)


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)
