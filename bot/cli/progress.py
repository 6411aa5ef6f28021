"""`progress`: the games that the coach has kept, as a page or as JSON."""

import argparse
import json
import sys
from collections.abc import Iterator

from bot.board import difficulty_of
from bot.cli.escapes import printable
from bot.cli.pages import add_output_argument, open_page, save_page
from bot.coach.course import Help
from bot.formats.files import check_output
from bot.invocation import command, program
from bot.progress.history import Game, Result, data_folder, forget_games, load_history
from bot.progress.page import PROGRESS_PAGE, build_page
from bot.progress.standings import HELP_IN_WORDS, best_times, by_board, tally, title_of_board
from bot.wording import counted

_BEST_TIMES = 3  # the page lists more


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_output_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game, the oldest first")
    parser.add_argument(
        "--forget", nargs="+", metavar="GAME", help="delete these games, by the names that the page and --json give"
    )


def run(arguments: argparse.Namespace) -> int:
    folder, messages = data_folder(), sys.stderr if arguments.json else sys.stdout
    if arguments.output:
        check_output(arguments.output, PROGRESS_PAGE)
    if arguments.forget:
        forget_games(folder, arguments.forget)
        forgotten = counted(len(set(arguments.forget)), "game")
        print(f"Forgot {forgotten}. {command('progress')} builds the page again.", file=messages)
    games, faults = load_history(folder)
    for fault in faults:
        print(printable(fault), file=sys.stderr)
    finished = {name: game for name, game in games.items() if game.result is not Result.RESTARTED}
    if arguments.json:
        for name, game in finished.items():
            print(json.dumps(_record(name, game)))
    if arguments.output:
        path = save_page(build_page(games, program()), PROGRESS_PAGE, arguments.output)
        print(f"Saved {path}, with {counted(len(finished), 'game')}.", file=messages)
    elif not (arguments.json or arguments.forget):
        for line in _standings(games):
            print(line)
        open_page(build_page(games, program()), PROGRESS_PAGE, "progress")
    return 0


def _standings(games: dict[str, Game]) -> Iterator[str]:
    for board, played in by_board(games).items():
        yield f"{title_of_board(board)}, {tally(played.values())}."
        for help in Help:
            if times := best_times(played, board, help):
                yield f"  Your best {HELP_IN_WORDS[help]}:"
                yield from (f"  {seconds:7.1f} s  in game {name}" for seconds, name in times[:_BEST_TIMES])


def _record(name: str, game: Game) -> dict[str, object]:
    difficulty = difficulty_of(game.board)
    return {
        "difficulty": difficulty.name if difficulty else None,
        **{key: getattr(game, key) for key in ("result", "seconds", "verdict", "help", "cleared", "three_bv")},
        "ended": game.local_end.isoformat(timespec="seconds"),
        "name": name,
        "pauses": [{key: getattr(pause, key) for key in ("at", "seconds", "cell", "pattern")} for pause in game.pauses],
    }
