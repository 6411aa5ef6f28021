"""`demo`: the bot beats our own practice game."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from random import randrange

from rich.console import Console
from rich.live import Live

from bot.board import DIFFICULTIES, Position
from bot.cli import settings as desktop_options
from bot.cli.arenas import open_arena, why_in_memory
from bot.cli.arguments import add_difficulty, number
from bot.cli.play import say
from bot.cli.results import report_games
from bot.devices import Clock, Frame, Rect, Screen
from bot.errors import BotError
from bot.formats.files import check_writable
from bot.games.practice.window import NoWindowError
from bot.player.search import wait_for_board
from bot.player.session import Session
from bot.views.gif import writing_gif
from bot.views.text import render_position

# Seconds.
_WAIT = 10
_FILM_STEP = 0.028
_LEAD_IN = 0.5
_LAP_OF_HONOUR = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "the board to play (default: medium)", "medium")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="save the game as an animation")
    parser.add_argument("--seed", type=number(int, 0, 2**32), metavar="N", help="deal the same game each time")
    parser.add_argument("--any-deal", action="store_true", help="also deal boards that need a guess")
    parser.add_argument("--in-memory", action="store_true", help="open no window, even on a desktop")
    parser.add_argument("--flags", action="store_true", help="also flag the mines")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep the board's frames and the clicks")
    parser.add_argument("--timings", action="store_true", help="show where the time went")
    desktop_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    for path in filter(None, (args.gif, args.record)):
        check_writable(path)
    if not (reason := why_in_memory(args)):
        try:
            return _play(args, in_memory=False)
        except NoWindowError as error:
            reason = f"No game in a window: {error}"
    if not args.in_memory:
        say(reason)
    return _play(args, in_memory=True)


def _play(args: argparse.Namespace, *, in_memory: bool) -> int:
    settings = desktop_options.load(args)
    if in_memory:
        say("Playing on a screen in memory, where time is simulated.")
        settings = replace(settings, pixel_fix=args.pixel_fix or (0, 0), swap_buttons=False)
    else:
        say("Playing in a window, with the real screen and mouse. Esc stops.")
    difficulty = DIFFICULTIES[args.difficulty]
    seed = randrange(2**32) if args.seed is None else args.seed
    with open_arena(args, in_memory=in_memory, fair=not args.any_deal) as arena, arena(difficulty, seed) as match:
        clock = match.devices.clock
        try:
            view = wait_for_board(match.devices, difficulty, _WAIT, _keep_quiet, settings.tolerance, match.place)
        except BotError as error:
            if in_memory or str(error).startswith("stopped"):
                raise
            cure = match.devices.screen.why_blind() or "It may be covered, tinted, or too large for the screen."
            raise NoWindowError(f"the bot cannot find the practice window on the screen. {cure}") from error
        camera = _Camera(match.devices.screen, clock, view.region if args.gif else None)
        camera.roll(_LEAD_IN)
        with _terminal_board(clock) if in_memory else nullcontext() as show:
            devices = replace(match.devices, screen=camera)
            session = Session(devices, say, settings, flags=args.flags, record=args.record, show=show)
            outcomes = list(session.play(view))
        camera.roll(_LAP_OF_HONOUR)
    if args.gif:
        with writing_gif(args.gif) as gif:
            for moment, frame in camera.film:
                gif.add(moment, frame)
        say(f"The game is saved in {args.gif}.")
    report_games(outcomes, 1, timings=args.timings)
    return 0


def _keep_quiet(_: str) -> None:
    """The search would tell the user to switch to the browser."""


class _Camera:
    """A screen that keeps some of the frames of one region."""

    def __init__(self, screen: Screen, clock: Clock, region: Rect | None) -> None:
        self._screen, self._clock, self._region = screen, clock, region
        self.monitors, self.grab_ahead, self.why_blind = screen.monitors, screen.grab_ahead, screen.why_blind
        self.film: list[tuple[float, Frame]] = []

    def grab(self, region: Rect) -> Frame:
        frame = self._screen.grab(region)
        now = self._clock.now()
        due = region == self._region and (not self.film or now - self.film[-1][0] >= _FILM_STEP)
        if due and not (self.film and (frame == self.film[-1][1]).all()):
            self.film.append((now, frame))
        return frame

    def roll(self, seconds: float) -> None:
        end = self._clock.now() + seconds
        while self._clock.now() < end:
            if self._region:
                self.grab(self._region)
            self._clock.sleep(_FILM_STEP)


@contextmanager
def _terminal_board(clock: Clock) -> Iterator[Callable[[Position], None]]:
    """On a terminal the game runs at the speed of its simulated time. A pipe gets only the last board."""
    console = Console(file=sys.stdout)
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
