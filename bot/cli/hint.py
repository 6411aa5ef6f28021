"""`hint`: one move and its reason, for the game on screen or in a file."""

import argparse
from collections.abc import Sequence
from functools import partial

from bot.advice import Hint, hint
from bot.board import Position
from bot.cli import inputs
from bot.cli.batch import answer_each
from bot.errors import BotError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the hint as one JSON object")


def run(arguments: argparse.Namespace) -> int:
    return answer_each(inputs.sources(arguments, required=True), partial(_answer, arguments.json), arguments.json)


def _answer(as_json: bool, source: inputs.Source) -> dict[str, object] | None:
    reading = source.read()
    position = reading.in_play()
    return _report(position, _hint(position, google=not reading.typed and not reading.part), reading.assumed, as_json)


def _hint(position: Position, google: bool) -> Hint:
    if advice := hint(position, google=google):
        return advice
    raise BotError("there is nothing left to dig: every safe cell is open.")


def _report(position: Position, advice: Hint, assumed: Sequence[str], as_json: bool) -> dict[str, object] | None:
    if not as_json:
        print(*advice.lines, *assumed, sep="\n")
        return None
    place = position.board.place
    return {
        "cell": place(advice.cell),
        "risk": advice.risk,
        "reasons": [*advice.reasons, *advice.warnings],
        "wrong_flags": [place(cell) for cell in advice.wrong_flags],
        "assumed": assumed,
    }
