"""Argument types and options that several commands share."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from bot.board import DIFFICULTIES
from bot.formats.settings import MAX_TOLERANCE, Settings
from bot.limits import LONGEST_WAIT, MOST_MINES

if TYPE_CHECKING:
    from bot.api.strategy import StrategyFile

Number = TypeVar("Number", int, float)
Options = argparse._ActionsContainer  # a parser, or a group in one


def number(kind: type[Number], least: float, most: float) -> Callable[[str], Number]:
    """An argument type for a number within bounds."""

    def parse(text: str) -> Number:
        wanted = "a whole number" if kind is int else "a number"
        refusal = argparse.ArgumentTypeError(f"give {wanted} from {least:,} to {most:,}, not {text!r}")
        try:
            value = kind(text)
        except ValueError:
            raise refusal from None
        if not least <= value <= most:
            raise refusal
        return value

    return parse


def add_count(parser: Options, option: str, least: int, most: int, purpose: str, default: int | None = None) -> None:
    purpose += "" if default is None else f" (default: {default})"
    parser.add_argument(option, type=number(int, least, most), default=default, metavar="N", help=purpose)


def add_pair(parser: Options, option: str, names: tuple[str, str], least: int, most: int, purpose: str) -> None:
    parser.add_argument(option, type=number(int, least, most), nargs=2, metavar=names, help=purpose)


def add_wait(parser: Options, option: str, default: float, purpose: str, least: float = 0) -> None:
    seconds = number(float, least, LONGEST_WAIT)
    parser.add_argument(
        option, type=seconds, default=default, metavar="SECONDS", help=f"{purpose} (default: {default:g})"
    )


def add_mines(parser: Options) -> None:
    purpose = "the number of mines on the board, if the game's counter is hidden or misread"
    add_count(parser, "--mines", 1, MOST_MINES, purpose)


def add_tolerance(parser: Options) -> None:
    purpose = f"accept a colour whose red, green and blue are each off by up to N (default: {Settings.tolerance})"
    add_count(parser, "--tolerance", 0, MAX_TOLERANCE, purpose)


def add_strategy(parser: argparse.ArgumentParser, more: str = "") -> None:
    parser.add_argument(
        "--strategy",
        metavar="FILE.py:NAME",
        help=f"let your own function choose the digs: NAME(snapshot) returns (row, column), or a list of those{more}",
    )


def chosen_strategy(args: argparse.Namespace) -> "StrategyFile | None":
    if args.strategy is None:
        return None
    from bot.api.strategy import StrategyFile  # it would slow a launch that has no strategy

    return StrategyFile.load(args.strategy)


def add_difficulty(parser: argparse.ArgumentParser, purpose: str, default: str | None = None) -> None:
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default=default, help=purpose)
