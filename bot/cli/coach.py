"""`coach`: follow the user's own game, draw hints over it, and review it."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing

from bot import turns
from bot.board import UNREAD, UNSEEN
from bot.cli import settings as desktop_options
from bot.cli.arguments import add_mines, add_tolerance, add_wait
from bot.cli.console import print_wrapped, say
from bot.coach.course import Ending
from bot.coach.display import Display
from bot.coach.lesson import Lesson
from bot.coach.loop import Coach
from bot.coach.options import PATIENCE, Options, Show
from bot.coach.pointer import following
from bot.coach.presenter import Event, Report, Words
from bot.desktop import WallClock, open_keyboard, open_pointer, open_screen_only
from bot.desktop.overlay import open_overlay, open_side_window
from bot.devices import Overlay, Screen
from bot.errors import BotError
from bot.invocation import program
from bot.progress.history import data_folder
from bot.progress.keeper import Keeper

_NO_POINTER = (
    "This desktop does not tell where the pointer is, so the coach cannot tell your games from a video. "
    "It reviews them, but keeps them only if you add --any-game."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--show",
        choices=list(map(str, Show)),
        default="hint",
        help="hint: one move and its reason (the default); stuck: help only when you are stuck; safe: every cell that "
        "is certain; chances: also the risk of the others; nothing: only a review when the game ends",
    )
    add_wait(parser, "--after", PATIENCE, "with --show stuck, how long you go without a move before help comes", 0.1)
    add_mines(parser)
    parser.add_argument("--window", action="store_true", help="draw on a copy of the board, in an ordinary window")
    parser.add_argument("--no-save", action="store_true", help="do not keep the games for the progress page")
    parser.add_argument(
        "--any-game",
        action="store_true",
        help="count every game on the screen as yours, even if the pointer is not seen to play it",
    )
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object whenever the advice changes, and when a game ends"
    )
    add_tolerance(parser)
    desktop_options.add_calibration(parser)
    desktop_options.add_allow_wayland(parser)


def run(args: argparse.Namespace) -> int:
    """Only Ctrl-C or an error ends it."""
    tolerance = desktop_options.load(args).tolerance
    with turns.coaching(), ExitStack() as stack:
        screen, clock = stack.enter_context(open_screen_only(args.allow_wayland)), WallClock()
        overlays = None if args.window else _open_overlays(stack, screen)
        display = Display(screen, clock, overlays, stack.enter_context(closing(open_side_window(screen))), say)
        asked = _open_help_key(stack, args.allow_wayland) if args.show != Show.NOTHING else None
        options = Options(Show(args.show), args.after, bool(asked), tolerance, args.mines)
        pointer = None if args.any_game else stack.enter_context(open_pointer(screen, args.allow_wayland))
        moves = stack.enter_context(following(pointer, clock)) if pointer else None
        trusted = bool(moves or args.any_game)
        keeper = Keeper(data_folder(), trusted and not args.no_save, f"{program()} progress", say)
        coach = Coach(screen, clock, display, say, options, moves, remark=keeper.remark, asked=asked)
        say(f"The coach is watching. It never clicks, and Ctrl-C stops it.\n{options.promise}")
        if not (trusted or args.no_save):
            say(_NO_POINTER)
        try:
            _report(coach.follow(), keeper, args.json)
        finally:
            for ending in coach.leave():
                keeper.keep(ending)
            if summary := keeper.summary():
                _print(summary, args.json)
    return 0


def _open_overlays(stack: ExitStack, screen: Screen) -> tuple[Overlay, Overlay] | None:
    try:
        marks, caption = (stack.enter_context(closing(open_overlay(screen))) for _ in range(2))
    except BotError as error:
        say(f"Nothing can be drawn over the board: {error}. The marks go in a window of their own.")
        return None
    return marks, caption


def _open_help_key(stack: ExitStack, allow_wayland: bool) -> Callable[[], bool] | None:
    keyboard = open_keyboard(allow_wayland)
    if not keyboard or stack.enter_context(closing(keyboard)).why_deaf():
        return None
    return keyboard.asked_for_help


def _report(events: Iterable[Event], keeper: Keeper, as_json: bool) -> None:
    printed = None
    for event in events:
        if isinstance(event, Report):
            keeper.keep(event.ending)  # before it is announced, since the user may then stop the coach
        if isinstance(event, Words | Report) and event.lines:
            _print(event.lines, as_json)
        if as_json and (record := _record(event)) and record != printed:
            printed = record
            print(json.dumps(record), flush=True)


def _print(lines: Iterable[str], as_json: bool) -> None:
    print_wrapped(["", *lines], sys.stderr if as_json else sys.stdout)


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
        case Report(Ending(board=board, result=result, review=review)) if result.ended:
            fatal = None if review.fatal is None else board.place(review.fatal)
            return {"result": result, "fatal": fatal, "verdict": review.verdict}
    return None
