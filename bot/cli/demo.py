"""`demo`: the bot beats our own practice game."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import randrange

from rich.console import Console
from rich.live import Live

from bot.board import DIFFICULTIES, Board, Difficulty, Position, State
from bot.cli import settings as desktop_options
from bot.cli.arenas import open_arena, why_in_memory
from bot.cli.arguments import add_count, add_difficulty, add_strategy, chosen_strategy
from bot.cli.console import say
from bot.cli.play import add_record_and_timings, check_outputs, film_for
from bot.cli.results import report_games
from bot.devices import Clock, Rect
from bot.errors import BotError
from bot.games.practice.panels import sized
from bot.games.practice.window import NoWindowError
from bot.player.actions import Style
from bot.player.loop import Step
from bot.player.stops import Cause, StoppedError
from bot.session.session import Session
from bot.session.signals import signals_as_stops
from bot.tracker import Placement
from bot.views.text import render_position

# Seconds.
_WAIT = 10
_LAP_OF_HONOUR = 1.0

_PIPE_WIDTH = 200  # characters, which hold the widest board
_FEWEST_MINES = 10
_MOST_CROWDED = 0.21  # mines a cell, as on Hard; beyond it a deal without guesses is rarely found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "the board to play (default: medium)")
    add_count(parser, "--rows", 8, 20, "the number of rows, for a board of your own size")
    add_count(parser, "--columns", 12, 32, "the number of columns")
    parser.add_argument("--mines", type=int, metavar="N", help="the number of mines")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="save the game as an animation")
    add_count(parser, "--seed", 0, 2**32, "the same seed deals the same game")
    parser.add_argument("--any-deal", action="store_true", help="also deal boards that need a guess")
    parser.add_argument("--in-memory", action="store_true", help="open no window, and show the game in the terminal")
    parser.add_argument("--flags", action="store_true", help="put a flag on every mine")
    add_record_and_timings(parser)
    add_strategy(parser)
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    difficulty = _chosen_board(args)
    if args.strategy and args.flags:
        raise BotError("--strategy chooses every click, so it cannot go with --flags. Leave one out.")
    check_outputs(args.gif, args.record)
    style = Style(flags=args.flags, strategy=chosen_strategy(args))
    with signals_as_stops():
        if not (reason := why_in_memory(args)):
            try:
                return _play(args, difficulty, style, in_memory=False)
            except NoWindowError as error:
                reason = f"The demo cannot use a window: {error}"
        if not args.in_memory:
            say(reason)
        return _play(args, difficulty, style, in_memory=True)


def _chosen_board(args: argparse.Namespace) -> Difficulty:
    size = (args.rows, args.columns, args.mines)
    if size == (None, None, None):
        return DIFFICULTIES[args.difficulty or "medium"]
    if None in size or args.difficulty:
        raise BotError(
            "that does not describe one board. Give either --difficulty, or all of --rows, --columns and --mines."
        )
    board = Board(*size)
    most = int(board.size * _MOST_CROWDED)
    if not _FEWEST_MINES <= board.mines <= most:
        raise BotError(f"a board of this size needs --mines from {_FEWEST_MINES} to {most}, not {board.mines}.")
    return sized(board)


def _play(args: argparse.Namespace, difficulty: Difficulty, style: Style, *, in_memory: bool) -> int:
    settings = desktop_options.load(args)
    if in_memory:
        say("The bot is playing on a simulated screen in memory, so its time is simulated too.")
        settings = replace(settings, pixel_fix=args.pixel_fix or (0, 0), swap_buttons=False)
    else:
        say("The bot is playing in a window, with your real screen and mouse. Press Esc to stop it.")
    seed = randrange(2**32) if args.seed is None else args.seed
    with open_arena(args, in_memory=in_memory, fair=not args.any_deal) as arena, arena(difficulty, seed) as match:
        clock = match.devices.clock
        filming = film_for(
            args.gif, match.devices, note="Practice game, simulated time" if in_memory else "Practice game"
        )
        with filming as film, _terminal_board(clock) if in_memory else nullcontext() as show:
            listeners = [partial(_show_news, show)] if show else []
            session = Session(
                match.devices, say, settings, style=style, record=args.record, listeners=listeners, film=film
            )
            outcomes = list(session.play(_find_window(session, match.place)))
        clock.sleep(_LAP_OF_HONOUR)
    report_games(outcomes, 1, timings=args.timings)
    return 0


def _find_window(session: Session, place: Rect | None) -> Placement:
    try:
        return session.find_board(None, _WAIT, place)
    except StoppedError as error:
        if not place or error.reason is not Cause.NO_BOARD:
            raise
        cure = session.devices.screen.why_blind() or "It may be covered, tinted, or too large for the screen."
        raise NoWindowError(f"the bot cannot find the practice window on the screen. {cure}") from error


@contextmanager
def _terminal_board(clock: Clock) -> Iterator[Callable[[Position], None]]:
    """On a terminal the game runs at the speed of its simulated time. A pipe gets only the last board."""
    console = Console(file=sys.stdout)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    lead = time.perf_counter() - clock.now()

    def show(position: Position) -> None:
        board = render_position(position)
        board.no_wrap = True
        if console.is_terminal:
            time.sleep(max(clock.now() + lead - time.perf_counter(), 0))
        live.update(board, refresh=console.is_terminal)

    with Live(console=console, auto_refresh=False) as live:
        yield show
    if not console.is_terminal:
        print()


def _show_news(show: Callable[[Position], None], step: Step) -> None:
    seen = step.seen
    if seen.result is State.WON:
        show(seen.known.completed())
    elif seen.news_at == seen.time:
        show(seen.known.seen())
