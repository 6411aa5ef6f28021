"""`read`: what the bot sees in screenshots. Its output, plain or JSON, can be read back."""

import argparse
from functools import partial
from pathlib import Path

from msgspec.structs import asdict

from bot.board import UNREAD
from bot.cli import inputs
from bot.cli.batch import answer_each, check_drawing
from bot.formats.positions import ASSUMED, record_of, summary
from bot.snapshot import Snapshot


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
    return asdict(record_of(snapshot))


def _show(title: str, snapshot: Snapshot) -> None:
    from rich.console import Console

    from bot.views.text import render_position

    position = snapshot.position
    print(f"{title}: {summary(snapshot)}")
    if set(position.marks) != {UNREAD} or not snapshot.state.ended:
        Console().print(render_position(position), soft_wrap=True)
    for caveat in record_of(snapshot).assumed:
        print(f"{ASSUMED}{caveat}")


def _draw(path: Path, snapshot: Snapshot) -> None:
    from bot.views.picture import annotate, save_picture
    from bot.views.sketch import backdrop

    frame, box = backdrop(snapshot.position, snapshot.frame, snapshot.box)
    save_picture(path, annotate(frame, box, snapshot.position))
