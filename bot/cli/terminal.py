"""`terminal`: play Minesweeper by typing."""

import argparse
import importlib
import io
import sys
from contextlib import suppress
from random import Random

from bot.board import DIFFICULTIES, Board, Cell
from bot.cli.arguments import add_count, add_difficulty
from bot.errors import BotError
from bot.games.fair import fair_deal, opening_deal
from bot.games.rules import GOOGLE_CLEARING, deal
from bot.games.terminal.dialogue import Dialogue, QuitError
from bot.games.terminal.session import play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_difficulty(
        parser, "play on a board of Google's size, where your first guess opens an area (default: ask for a size)"
    )
    add_count(parser, "--seed", 0, 2**64, "the same seed, size and first guess give the same mines")
    parser.add_argument("--no-guess", action="store_true", help="deal a field that you can finish without guessing")
    parser.epilog = "In the game, type a location such as B2, or flag B2, hint, auto, help or quit."


def run(args: argparse.Namespace) -> int:
    if not (isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper)):
        raise BotError("the game needs standard input and output. Run it in a terminal, or pipe the answers in.")
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    sys.stdout.reconfigure(errors="replace")
    dialogue = Dialogue()
    if dialogue.interactive:
        with suppress(ImportError):
            importlib.import_module("readline")  # gives input() its arrow keys and history
    named = DIFFICULTIES[args.difficulty].board if args.difficulty else None
    random = Random(args.seed)

    def dealer(board: Board, first: Cell) -> frozenset[Cell]:
        if args.no_guess:
            return fair_deal(board, first, random, GOOGLE_CLEARING if board is named else 0)
        return opening_deal(board, first, random) if board is named else deal(board, first, random, clearing=0)

    with suppress(QuitError):
        play(dialogue, dealer, named)
    return 0
