"""The default command: play the game that is on the screen."""

import argparse
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from bot import turns
from bot.board import DIFFICULTIES
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_count, add_difficulty, add_mines, add_strategy, add_wait, chosen_strategy, number
from bot.cli.console import say
from bot.cli.results import report_games, stops_reported
from bot.devices import Devices
from bot.errors import BotError
from bot.formats.files import GIF, check_output
from bot.session.signals import signals_as_stops

if TYPE_CHECKING:
    from bot.player.loop import Listener
    from bot.recording.film import Film

MOST_GAMES = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "refuse a board of any other difficulty (default: play whichever is on screen)")
    parser.add_argument(
        "--switch", action="store_true", help="with --difficulty: if another one is on screen, switch to this one"
    )
    parser.add_argument("--tour", action="store_true", help="play Easy, Medium and Hard, one after another")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="save the games as an animation")
    add_count(parser, "--games", 1, MOST_GAMES, "play N games in a row", default=1)
    add_wait(parser, "--wait", 30, "how long to wait for a board to come into view")
    add_mines(parser)
    parser.add_argument("--flags", action="store_true", help="flag every mine, which is slower")
    parser.add_argument("--no-chords", action="store_true", help="only dig, without flags or middle clicks")
    purpose = "play slowly enough to follow, at N digs a second"
    parser.add_argument("--pace", type=number(float, 0.1, 100), default=0, metavar="N", help=purpose)
    parser.add_argument("--explain", action="store_true", help="with --pace, say why each dig is safe")
    parser.add_argument("--no-guess", action="store_true", help="stop, and leave the game to you, if a guess is needed")
    add_strategy(parser)
    parser.add_argument(
        "--dry-run", action="store_true", help="show what the bot sees and where it would click, but click nothing"
    )
    add_record_and_timings(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    desktop_options.add_arguments(parser)


def add_record_and_timings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", type=Path, metavar="FILE", help="save the game as a recording, for `replay`")
    parser.add_argument("--timings", action="store_true", help="show where the time went")


def run(args: argparse.Namespace) -> int:
    with stops_reported(args.json), signals_as_stops():
        _play(args)
    return 0


def _play(args: argparse.Namespace) -> None:
    _check(args)
    settings, strategy = desktop_options.load(args), chosen_strategy(args)
    asked = DIFFICULTIES.get(args.difficulty)
    picked = list(DIFFICULTIES.values()) if args.tour else [asked] if asked and args.switch else []
    with (
        turns.looking() if args.dry_run else turns.playing(),
        desktop_options.open_devices(args) as devices,
        film_for(args.gif, devices, args.tour, args.explain) as film,
        _explainers(devices, film) if args.explain else nullcontext(list["Listener"]()) as listeners,
    ):
        # Wayland's first frame is on its way meanwhile.
        from bot.player.actions import Style
        from bot.session.session import Session

        guessing, chords = not args.no_guess, not args.no_chords
        style = Style(pace=args.pace, flags=args.flags, guessing=guessing, chords=chords, strategy=strategy)
        session = Session(
            devices, say, settings, style=style, mines=args.mines, record=args.record, listeners=listeners, film=film
        )
        if args.dry_run:
            from bot.cli.dry_run import show_plan

            show_plan(session, asked, args.wait, args.json)
        else:
            placement = session.find_board(None if picked else asked, args.wait)
            if cause := devices.keyboard.why_deaf():
                say(f"Esc may not stop the bot; Ctrl-C and the screen's corners will. {cause}")
            outcomes = session.play(placement, args.games, picked)
            report_games(outcomes, args.games, tour=args.tour, as_json=args.json, timings=args.timings)


@contextmanager
def _explainers(devices: Devices, film: "Film | None") -> Iterator[list["Listener"]]:
    """For the terminal, the GIF and, where the desktop allows an overlay, for a caption beside the board."""
    from bot.coach.narrator import Narrator
    from bot.desktop.overlay import open_overlay

    to_film = film.explain if film else None
    try:
        overlay = open_overlay(devices.screen)
    except BotError as error:
        say(f"The reasons cannot be shown beside the board, because {error}.")
        yield [Narrator(devices.screen, None, say, to_film)]
        return
    with closing(overlay):
        yield [Narrator(devices.screen, overlay, say, to_film)]


def _check(args: argparse.Namespace) -> None:
    if args.explain and not args.pace:
        raise BotError("--explain needs a pace that leaves time to read. Add one, such as --pace 2.")
    if args.tour and args.difficulty:
        raise BotError("--tour plays every difficulty. Leave --difficulty out, or use --switch in place of --tour.")
    if args.switch and not (args.difficulty or args.tour):
        raise BotError("--switch needs to know what to pick. Add one, such as --difficulty hard.")
    if args.mines and (args.tour or args.switch):
        raise BotError("--mines describes the board on screen, so it cannot go with --switch or --tour. Leave it out.")
    if args.dry_run and (args.switch or args.tour or args.gif):
        raise BotError("--dry-run clicks nothing, so it cannot go with --switch, --tour or --gif. Leave one out.")
    if args.strategy and (args.flags or args.no_guess or args.explain):
        raise BotError("--strategy chooses every click, so it cannot go with --flags, --no-guess or --explain.")
    check_outputs(args.gif, args.record)


def check_outputs(gif: Path | None, record: Path | None) -> None:
    if record:
        from bot.formats.recording import RECORDING

        check_output(record, RECORDING)
    if gif:
        check_output(gif, GIF)
        if record and record.resolve() == gif.resolve():
            raise BotError(f"--gif and --record both name {gif}. Give each a file of its own.")


def film_for(
    gif: Path | None, devices: Devices, tour: bool = False, reasons: bool = False, note: str = ""
) -> AbstractContextManager["Film | None"]:
    if not gif:
        return nullcontext()
    from bot.recording.film import filming

    return filming(gif, devices, say, tour, reasons, note)
