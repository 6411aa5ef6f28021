"""`read`: what the bot sees in screenshots. Its output, plain or JSON, can be read back."""

import argparse
from pathlib import Path

from msgspec.structs import asdict

from bot.board import UNREAD
from bot.cli import inputs
from bot.formats.positions import ASSUMED, record_of, summary
from bot.snapshot import Snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "draw what it saw over the picture")


def run(args: argparse.Namespace) -> int:
    return inputs.answer_each(args, _answer)


def _answer(args: argparse.Namespace, title: str, snapshot: Snapshot) -> inputs.Fields | None:
    if args.annotate:
        _draw(args.annotate, snapshot)
    if not args.json:
        _show(title, snapshot)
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
