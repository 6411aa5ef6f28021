"""`read`: what the bot sees in screenshots. Its output, plain or JSON, can be read back."""

import argparse
from functools import partial
from pathlib import Path

from bot.api.reading import Snapshot
from bot.board import UNREAD, Side
from bot.cli import inputs
from bot.cli.batch import answer_each, check_drawing
from bot.formats.positions import ASSUMED
from bot.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, several=True)
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="draw what it saw over the picture")


def run(arguments: argparse.Namespace) -> int:
    sources = inputs.sources(arguments, required=True)
    check_drawing("--annotate", arguments.annotate, arguments.files)
    return answer_each(sources, partial(_answer, arguments), arguments.json)


def _answer(arguments: argparse.Namespace, source: inputs.Source) -> dict[str, object]:
    snapshot = source.read()
    if arguments.annotate:
        _draw(arguments.annotate, snapshot)
    if not arguments.json:
        _show(source.title, snapshot)
    return {
        "difficulty": snapshot.difficulty,
        "board": snapshot.box and [round(side) for side in snapshot.box],
        "state": snapshot.state,
        "grid": snapshot.grid,
        "mines": snapshot.mines,
        "assumed_mines": snapshot.assumed_mines,
        "open_sides": _sides(snapshot),
        "assumed": snapshot.caveats,
        "straightened": snapshot.straightened,
    }


def _sides(snapshot: Snapshot) -> list[Side]:
    return [side for side in Side if side in snapshot.open_sides]


def _show(title: str, snapshot: Snapshot) -> None:
    from rich.console import Console

    from bot.views.text import render_position

    position = snapshot.position
    facts = [snapshot.difficulty or f"{position.board.columns} x {position.board.rows}", snapshot.state]
    if snapshot.mines is not None:
        facts.append(counted(snapshot.mines, "mine"))
    elif snapshot.assumed_mines is not None:
        facts.append(f"{counted(snapshot.assumed_mines, 'mine')} assumed")
    if snapshot.part:
        facts.append(f"a part (open: {' '.join(_sides(snapshot))})")
    if snapshot.box:
        left, top, width, height = map(round, snapshot.box)
        facts.append(f"{width} x {height} pixels at {left}, {top}")
    print(f"{title}: {', '.join(facts)}")
    if set(position.marks) != {UNREAD} or not snapshot.state.ended:
        Console().print(render_position(position), soft_wrap=True)
    for caveat in snapshot.caveats:
        print(f"{ASSUMED}{caveat}")


def _draw(path: Path, snapshot: Snapshot) -> None:
    from bot.views.picture import annotate, save_picture
    from bot.views.sketch import backdrop

    frame, box = backdrop(snapshot.position, snapshot.frame, snapshot.box)
    save_picture(path, annotate(frame, box, snapshot.position))
