"""`progress`: the games that the coach has kept, as a page or as JSON."""

import argparse
import json
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from bot.formats.files import check_output, saving
from bot.invocation import program
from bot.progress.history import Game, data_folder, load_history
from bot.progress.page import PAGE, build_page
from bot.progress.puzzles import is_prepared
from bot.wording import counted

_MANY_PUZZLES = 30  # working out more than this takes long enough to mention


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="PAGE.html", help="save the page there, and open no browser")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game, the oldest first")
    parser.epilog = "The page opens in your default browser, or in the one that BROWSER names. It needs no network."


def run(arguments: argparse.Namespace) -> int:
    if arguments.output:
        check_output(arguments.output, PAGE)
    folder = data_folder()
    games, faults = load_history(folder)
    for fault in faults:
        print(fault, file=sys.stderr)
    if arguments.json:
        for game in games:
            print(json.dumps(_record(game)))
    if arguments.output:
        path = _write(arguments.output, games, folder)
        print(f"Saved {path}, with {counted(len(games), 'game')}.", file=sys.stderr if arguments.json else sys.stdout)
    elif not arguments.json:
        folder.mkdir(parents=True, exist_ok=True)
        address = _write(folder / "progress.html", games, folder).resolve().as_uri()
        # First, because some browsers do not return until they are closed.
        print(f"The page of your {counted(len(games), 'game')} is at {address}", flush=True)
        if not webbrowser.open(address):
            print("No browser could be started. Paste that address into one.")
    return 0


def _write(path: Path, games: Sequence[Game], folder: Path) -> Path:
    moments = {moment for game in games for moment in game.moments}
    if (missing := sum(not is_prepared(folder, moment) for moment in moments)) > _MANY_PUZZLES:
        print(f"Working out the answers to {missing:,} positions. This is needed only once.", file=sys.stderr)
    with saving(path, PAGE) as draft:
        draft.path.write_text(build_page(games, folder, f"{program()} coach"), encoding="utf-8")
    return draft.saved_as


def _record(game: Game) -> dict[str, object]:
    keys = "difficulty", "result", "seconds", "verdict", "help", "cleared", "three_bv"
    return {**{key: getattr(game, key) for key in keys}, "ended": game.ended.isoformat(timespec="seconds")}
