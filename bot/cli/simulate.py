"""`simulate`: play many games with our solver or the user's, and report how it did."""

import argparse
import json
import os
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.advice import Verdict
from bot.board import DIFFICULTIES, HARD, Board
from bot.cli.arguments import add_count, add_difficulty, add_pair, add_strategy, chosen_strategy
from bot.errors import BotError
from bot.formats.grids import LONGEST_SIDE
from bot.games.deals import Deal, read_deals, seeded_deals
from bot.games.losses import loss_saver
from bot.games.rules import GOOGLE_CLEARING
from bot.games.simulator import Summary, play, play_against, play_all, wilson_interval
from bot.limits import MOST_MINES
from bot.solver import Level
from bot.wording import percent, row_and_column

GAMES = 1_000
SEED = 1
_DEALING = ("difficulty", "rows", "columns", "mines", "first", "clearing", "seed")
_PHASES = (Level.RULES, Level.GAUSS, Level.COUNTING)
_VERDICTS = {
    Verdict.PROVABLE_MINE: "the numbers proved that the cell was a mine",
    Verdict.NEEDLESS_GUESS: "another cell was certainly safe",
    Verdict.POOR_GUESS: "it had to guess, but another cell was clearly better",
    Verdict.BAD_LUCK: "it had to guess, and chose well",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(parser, "the board to deal (default: hard)")
    add_count(parser, "--rows", 1, LONGEST_SIDE, "the number of rows, for a board of your own size")
    add_count(parser, "--columns", 1, LONGEST_SIDE, "the number of columns")
    add_count(parser, "--mines", 0, MOST_MINES, "the number of mines")
    purpose = "where to dig first, counted from 0 (default: the centre)"
    add_pair(parser, "--first", ("ROW", "COLUMN"), 0, LONGEST_SIDE - 1, purpose)
    purpose = f"deal no mine within N steps of the first dig (default: {GOOGLE_CLEARING}, as Google does)"
    add_count(parser, "--clearing", 0, LONGEST_SIDE - 1, purpose)
    add_count(parser, "--seed", 0, 2**64, f"the same seed gives the same games (default: {SEED})")
    parser.add_argument("--boards", type=Path, metavar="FILE", help="play the boards in this file, one on each line")
    add_count(parser, "--games", 1, 10**7, f"how many games to play (default: {GAMES:,}, or all of --boards)")
    parser.add_argument(
        "--solver",
        type=str.lower,
        choices=[level.name.lower() for level in Level],
        default="full",
        help="how much of our solver to use; each level includes the ones before it (default: full)",
    )
    add_strategy(parser, "; our solver plays the same deals, for comparison")
    purpose = "save the deals that --strategy loses as a boards file, with the position before each fatal dig"
    parser.add_argument("--save-losses", type=Path, metavar="FILE", help=purpose)
    add_count(parser, "--jobs", 1, 256, "how many processes to use (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")


def run(args: argparse.Namespace) -> int:
    if args.save_losses and not args.strategy:
        raise BotError("--save-losses saves the games that your own strategy lost. Add --strategy FILE.py:NAME.")
    deals, games, source = _from_file(args) if args.boards else _seeded(args)
    level, strategy = Level[args.solver.upper()], chosen_strategy(args)
    jobs = min(args.jobs or os.cpu_count() or 1, games)
    if strategy:
        results = play_all(enumerate(deals, 1), partial(play_against, strategy=strategy, level=level), jobs)
    else:
        results = play_all(deals, partial(play, level=level), jobs)
    summary = Summary()
    with loss_saver(args.save_losses) if args.save_losses else nullcontext() as save, _progress() as progress:
        task = progress.add_task("Playing", total=games)
        for result in results:
            summary.add(result)
            if save and result.loss:
                save(result.loss)
            progress.update(task, advance=1, description=f"{percent(summary.won / summary.games, 1):>6} won")
    if args.json:
        print(json.dumps(_record(summary, args.strategy) | {"solver": args.solver}))
    elif strategy:
        print(f"{source}; strategy: {args.strategy}", *_comparison(summary, args.solver), sep="\n")
        print(*_losses(summary, args.save_losses), sep="\n")
    else:
        print(f"{source}; solver: {args.solver}", *_report(summary), sep="\n")
    return 0


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _from_file(args: argparse.Namespace) -> tuple[Iterable[Deal], int, str]:
    if given := [name for name in _DEALING if getattr(args, name) is not None]:
        raise BotError(f"--{given[0]} is only for dealing new boards, so it cannot go with --boards. Leave one out.")
    deals, count = read_deals(args.boards)
    games = min(args.games or count, count)
    return islice(deals, games), games, str(args.boards)


def _seeded(args: argparse.Namespace) -> tuple[Iterable[Deal], int, str]:
    board = _board(args)
    row, column = args.first or (board.rows // 2, board.columns // 2)
    if row >= board.rows or column >= board.columns:
        raise BotError(f"--first is off the board. Give a row below {board.rows} and a column below {board.columns}.")
    seed = SEED if args.seed is None else args.seed
    clearing = GOOGLE_CLEARING if args.clearing is None else args.clearing
    games = args.games or GAMES
    first = board.cell(row, column)
    name = row_and_column(board)(first)
    source = f"{board.columns} x {board.rows} with {board.mines} mines, first dig at {name}, seed {seed}"
    return seeded_deals(board, first, seed, games, clearing), games, source


def _board(args: argparse.Namespace) -> Board:
    if args.rows is None and args.columns is None:
        usual = DIFFICULTIES[args.difficulty or HARD.name].board
        return usual if args.mines is None else Board(usual.rows, usual.columns, args.mines)
    if args.difficulty or None in (args.rows, args.columns, args.mines):
        raise BotError("a board of your own size needs --rows, --columns and --mines, and no --difficulty.")
    return Board(args.rows, args.columns, args.mines)


def _record(summary: Summary, strategy: str | None) -> dict[str, object]:
    record: dict[str, object] = {
        "games": summary.games,
        "won": summary.won,
        "win_rate": summary.won / summary.games,
        "interval": wilson_interval(summary.won, summary.games),
        "cpu_seconds_per_game": summary.seconds / summary.games,
    }
    only_player, only_reference = summary.compared[True, False], summary.compared[False, True]
    if strategy:
        ours = {"won": summary.reference_won, "only_strategy_won": only_player, "only_solver_won": only_reference}
        verdicts = {verdict: summary.verdicts[verdict] for verdict in Verdict}
        return record | {"strategy": strategy, "comparison": ours, "verdicts": verdicts}
    record["guesses_per_game"] = summary.guesses / summary.games
    record["moves"] = {phase.name.lower(): summary.moves[phase] for phase in _PHASES} | {"guess": summary.guesses}
    if summary.compared:
        record["reference"] = {
            "games": summary.compared.total(),
            "won": summary.reference_won,
            "only_we_won": only_player,
            "only_it_won": only_reference,
        }
    return record


def _report(summary: Summary) -> list[str]:
    moves = ", ".join(f"{phase.title} {summary.moves[phase]:,}" for phase in _PHASES)
    lines = [
        f"Won        {_wins(summary.won, summary.games)}",
        f"Guesses    {summary.guesses / summary.games:.2f} a game",
        f"Time       {1000 * summary.seconds / summary.games:.1f} ms of CPU a game",
        f"Moves      {moves}, guessed {summary.guesses:,}",
    ]
    if compared := summary.compared:
        lines.append(
            f"Reference  won {summary.reference_won:,} of {compared.total():,}: "
            f"{compared[False, True]:,} that we lost, and it lost {compared[True, False]:,} that we won"
        )
    return lines


def _comparison(summary: Summary, level: str) -> list[str]:
    yours, ours = summary.compared[True, False], summary.compared[False, True]
    return [
        f"Your strategy won {_wins(summary.won, summary.games)}",
        f"Our solver won    {_wins(summary.reference_won, summary.games)}, with --solver {level}",
        f"On the same deals, yours won {yours:,} that ours lost, and ours won {ours:,} that yours lost.",
        f"Your strategy took {1000 * summary.seconds / summary.games:.1f} ms of CPU time a game.",
    ]


def _losses(summary: Summary, saved_as: Path | None) -> list[str]:
    if not summary.verdicts:
        return ["It lost no game."]
    return [
        "Why it lost:",
        *(f"  {summary.verdicts[verdict]:>6,}  {verdict:<16}{meaning}" for verdict, meaning in _VERDICTS.items()),
        f"Those deals are saved in {saved_as}, each with the position before its fatal dig. --boards plays them again."
        if saved_as
        else "To save those deals, each with the position before its fatal dig, add --save-losses FILE.",
    ]


def _wins(won: int, games: int) -> str:
    low, high = wilson_interval(won, games)
    return f"{won:,} of {games:,}: {percent(won / games, 1)} (95% interval {percent(low, 1)} to {percent(high, 1)})"
