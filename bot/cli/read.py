"""`read`: what the bot sees in screenshots. Its output, plain or JSON, can be read back."""

import argparse
from functools import partial
from pathlib import Path

from bot.api.reading import Reading
from bot.board import UNREAD, Side
from bot.cli import inputs
from bot.cli.batch import answer_each, check_drawing
from bot.formats.positions import ASSUMED
from bot.solver.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, several=True)
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="draw what it saw over the picture")


def run(arguments: argparse.Namespace) -> int:
    sources = inputs.sources(arguments, required=True)
    check_drawing("--annotate", arguments.annotate, arguments.files)
    return answer_each(sources, partial(_answer, arguments), arguments.json)


def _answer(arguments: argparse.Namespace, source: inputs.Source) -> dict[str, object]:
    reading = source.read()
    if arguments.annotate:
        _draw(arguments.annotate, reading)
    if not arguments.json:
        _show(source.title, reading)
    return {
        "difficulty": reading.difficulty,
        "board": reading.box and [round(side) for side in reading.box],
        "state": reading.state,
        "grid": reading.grid,
        "mines": reading.mines,
        "assumed_mines": reading.assumed_mines,
        "open_sides": _sides(reading),
        "assumed": reading.doubts,
    }


def _sides(reading: Reading) -> list[Side]:
    return [side for side in Side if side in reading.open_sides]


def _show(title: str, reading: Reading) -> None:
    from rich.console import Console

    from bot.views.text import render_position

    position = reading.position
    facts = [reading.difficulty or f"{position.board.columns} x {position.board.rows}", reading.state]
    if reading.mines is not None:
        facts.append(counted(reading.mines, "mine"))
    elif reading.assumed_mines is not None:
        facts.append(f"{counted(reading.assumed_mines, 'mine')} assumed")
    if reading.part:
        facts.append(f"a part (open: {' '.join(_sides(reading))})")
    if reading.box:
        left, top, width, height = map(round, reading.box)
        facts.append(f"{width} x {height} pixels at {left}, {top}")
    print(f"{title}: {', '.join(facts)}")
    if set(position.marks) != {UNREAD} or not reading.state.ended:
        Console().print(render_position(position), soft_wrap=True)
    for doubt in reading.doubts:
        print(f"{ASSUMED}{doubt}")


def _draw(path: Path, reading: Reading) -> None:
    from bot.views.picture import annotate, save_picture
    from bot.views.sketch import backdrop

    frame, box = backdrop(reading.position, reading.frame, reading.box)
    save_picture(path, annotate(frame, box, reading.position))
