"""Argument types and options that several commands share."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from bot.board import DIFFICULTIES

if TYPE_CHECKING:
    from bot.api.strategy import StrategyFile

Number = TypeVar("Number", int, float)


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


def add_strategy(parser: argparse.ArgumentParser, more: str = "") -> None:
    parser.add_argument(
        "--strategy",
        metavar="FILE.py:NAME",
        help=f"let your own function choose the digs: NAME(snapshot) returns (row, column), or a list of those{more}",
    )


def chosen_strategy(args: argparse.Namespace) -> "StrategyFile | None":
    if args.strategy is None:
        return None
    from bot.api.strategy import StrategyFile

    return StrategyFile.load(args.strategy)


def add_difficulty(parser: argparse.ArgumentParser, purpose: str, default: str | None = None) -> None:
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default=default, help=purpose)
