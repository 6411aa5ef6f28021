"""`read`: what the bot sees in screenshots."""

import argparse
from functools import partial
from pathlib import Path

from rich.console import Console

from bot.board import UNREAD
from bot.cli.arguments import number
from bot.cli.batch import answer_each, check_drawing
from bot.formats.pictures import read_picture
from bot.formats.settings import MAX_TOLERANCE
from bot.views.picture import annotate, save_picture
from bot.views.text import render_position
from bot.vision import TOLERANCE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help="a screenshot: PNG, JPEG, WebP or GIF")
    parser.add_argument("--json", action="store_true", help="print one JSON object a picture")
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="draw what it saw over the picture")
    parser.add_argument(
        "--tolerance",
        type=number(int, 0, MAX_TOLERANCE),
        default=TOLERANCE,
        metavar="N",
        help=f"match colours within +-N of red, green and blue (default: {TOLERANCE})",
    )


def run(args: argparse.Namespace) -> int:
    check_drawing("--annotate", args.annotate, args.pictures)
    return answer_each(args.pictures, partial(_answer, args), args.json)


def _answer(args: argparse.Namespace, name: str) -> dict[str, object]:
    reading = read_picture(name, args.tolerance)
    position = reading.position
    if args.annotate:
        save_picture(args.annotate, annotate(reading.frame, reading.box, position))
    box = [round(side) for side in reading.box]
    if not args.json:
        print(f"{name}: {reading.difficulty.name}, {reading.state}, {box[2]} x {box[3]} pixels at {box[0]}, {box[1]}")
        if set(position.marks) != {UNREAD}:
            Console().print(render_position(position), soft_wrap=True)
    return {"difficulty": reading.difficulty.name, "board": box, "state": reading.state, "grid": position.rows()}
