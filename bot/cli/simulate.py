"""`simulate`: play many games with the solver alone, and report how it did."""

import argparse
import json
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.board import DIFFICULTIES, HARD, Board
from bot.cli.arguments import add_difficulty, number
from bot.errors import BotError
from bot.formats.grids import LONGEST_SIDE
from bot.games.deals import Deal, read_deals, seeded_deals
from bot.games.rules import GOOGLE_CLEARING
from bot.games.simulator import Summary, play_all
from bot.solver import Level
from bot.solver.wording import percent, row_and_column

GAMES = 1_000
SEED = 1
_DEALING = ("difficulty", "rows", "columns", "mines", "first", "clearing", "seed")
_PHASES = (Level.RULES, Level.GAUSS, Level.COUNTING)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    side, place = number(int, 1, LONGEST_SIDE), number(int, 0, LONGEST_SIDE - 1)
    add_difficulty(parser, "the board to deal (default: hard)")
    parser.add_argument("--rows", "--height", type=side, metavar="N", help="with --columns and --mines: any size")
    parser.add_argument("--columns", "--width", type=side, metavar="N")
    parser.add_argument("--mines", type=number(int, 0, LONGEST_SIDE**2), metavar="N")
    parser.add_argument(
        "--first", type=place, nargs=2, metavar=("ROW", "COLUMN"), help="the first dig, from 0 (default: the centre)"
    )
    parser.add_argument(
        "--clearing",
        type=place,
        metavar="STEPS",
        help=f"no mine lies within this many steps of the first dig (default: {GOOGLE_CLEARING}, as in Google's game)",
    )
    parser.add_argument(
        "--seed", type=number(int, 0, 2**64), help=f"the same seed gives the same games (default: {SEED})"
    )
    parser.add_argument("--boards", type=Path, metavar="FILE", help="play these boards, one JSON object a line")
    parser.add_argument(
        "--games", type=number(int, 1, 10**7), metavar="N", help=f"how many (default: {GAMES:,}, or all of --boards)"
    )
    parser.add_argument(
        "--solver",
        type=str.lower,
        choices=[level.name.lower() for level in Level],
        default="full",
        help="stop at this level (default: full)",
    )
    parser.add_argument("--jobs", type=number(int, 1, 256), metavar="N", help="processes to use (default: one a core)")
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    deals, games, source = _from_file(arguments) if arguments.boards else _seeded(arguments)
    jobs = min(arguments.jobs or os.cpu_count() or 1, games)
    summary = Summary()
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=games)
        for result in play_all(deals, Level[arguments.solver.upper()], jobs):
            summary.add(result)
            progress.update(task, advance=1, description=f"{percent(summary.won / summary.games, 1):>6} won")
    if arguments.json:
        print(json.dumps(_record(summary) | {"solver": arguments.solver}))
    else:
        print(f"{source}; solver: {arguments.solver}", *_report(summary), sep="\n")
    return 0


def _from_file(arguments: argparse.Namespace) -> tuple[Iterable[Deal], int, str]:
    if given := [name for name in _DEALING if getattr(arguments, name) is not None]:
        raise BotError(f"--{given[0]} is for dealing new boards, and --boards brings its own. Leave one of them out.")
    deals, count = read_deals(arguments.boards)
    games = min(arguments.games or count, count)
    return islice(deals, games), games, str(arguments.boards)


def _seeded(arguments: argparse.Namespace) -> tuple[Iterable[Deal], int, str]:
    board = _board(arguments)
    row, column = arguments.first or (board.rows // 2, board.columns // 2)
    if row >= board.rows or column >= board.columns:
        raise BotError(f"--first is off the board. Give a row below {board.rows} and a column below {board.columns}.")
    seed = SEED if arguments.seed is None else arguments.seed
    clearing = GOOGLE_CLEARING if arguments.clearing is None else arguments.clearing
    games = arguments.games or GAMES
    first = board.cell(row, column)
    name = row_and_column(board)(first)
    source = f"{board.columns} x {board.rows} with {board.mines} mines, first dig at {name}, seed {seed}"
    return seeded_deals(board, first, seed, games, clearing), games, source


def _board(arguments: argparse.Namespace) -> Board:
    if arguments.rows is None and arguments.columns is None:
        usual = DIFFICULTIES[arguments.difficulty or HARD.name].board
        return usual if arguments.mines is None else Board(usual.rows, usual.columns, arguments.mines)
    if arguments.difficulty or None in (arguments.rows, arguments.columns, arguments.mines):
        raise BotError("a board of your own size needs --rows, --columns and --mines, and no --difficulty.")
    return Board(arguments.rows, arguments.columns, arguments.mines)


def _record(summary: Summary) -> dict[str, object]:
    record: dict[str, object] = {
        "games": summary.games,
        "won": summary.won,
        "win_rate": summary.won / summary.games,
        "interval": summary.interval,
        "guesses_per_game": summary.guesses / summary.games,
        "cpu_seconds_per_game": summary.seconds / summary.games,
        "moves": {phase.name.lower(): summary.moves[phase] for phase in _PHASES} | {"guess": summary.guesses},
    }
    if compared := summary.compared:
        record["reference"] = {
            "games": compared.total(),
            "won": compared[True, True] + compared[False, True],
            "only_we_won": compared[True, False],
            "only_it_won": compared[False, True],
        }
    return record


def _report(summary: Summary) -> list[str]:
    low, high = summary.interval
    rate = f"{percent(summary.won / summary.games, 1)} (95% interval {percent(low, 1)} to {percent(high, 1)})"
    moves = ", ".join(f"{phase.title} {summary.moves[phase]:,}" for phase in _PHASES)
    lines = [
        f"Won        {summary.won:,} of {summary.games:,}: {rate}",
        f"Guesses    {summary.guesses / summary.games:.2f} a game",
        f"Time       {1000 * summary.seconds / summary.games:.1f} ms of CPU a game",
        f"Moves      {moves}, guessed {summary.guesses:,}",
    ]
    if compared := summary.compared:
        ours, theirs = compared[True, False], compared[False, True]
        lines.append(
            f"Reference  won {compared[True, True] + theirs:,} of {compared.total():,}: "
            f"{theirs:,} that we lost, and it lost {ours:,} that we won"
        )
    return lines
