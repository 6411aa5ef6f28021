"""What `read`, `solve`, `hint` and `review` share: the ways in for a position, and the ways out for an answer."""

import argparse
import json
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from bot.api.reading import Source, read
from bot.board import Position
from bot.cli.arguments import add_count, add_tolerance
from bot.cli.console import report
from bot.errors import BotError
from bot.formats.content import load
from bot.formats.grids import LEGEND, LONGEST_SIDE
from bot.limits import MOST_MINES
from bot.snapshot import Snapshot
from bot.views.diagrams import Diagram

# Whatever draws or reads the clipboard is imported late, since that takes longer than a typed grid takes to solve.

STDIN = "-"

Fields = dict[str, object]  # of a line of JSON
# Takes the options, an input's title and its position. It prints for people by itself, or returns the fields.
Answer = Callable[[argparse.Namespace, str, Snapshot], Fields | None]


def add_arguments(parser: argparse.ArgumentParser, picture: str, several: bool = True) -> None:
    """`picture` is the help for `--annotate`."""
    parser.add_argument(
        "files", nargs="*" if several else "?", metavar="FILE", help=f"a screenshot, a text grid, or {STDIN} for stdin"
    )
    parser.add_argument("--clipboard", action="store_true", help="take the screenshot or grid from the clipboard")
    purpose = "all the board's mines, flagged or not (default: from the counter, or Google's total for that size)"
    add_count(parser, "--mines", 0, MOST_MINES, purpose)
    parser.add_argument("--part", action="store_true", help="it is a part of a board: open edges, and no mine total")
    add_tolerance(parser)
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help=picture)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each input")
    parser.epilog = f"A grid has one row a line, up to {LONGEST_SIDE} x {LONGEST_SIDE}, with {LEGEND}."
    parser.set_defaults(refuse=parser.error)


def answer_each(args: argparse.Namespace, answer: Answer) -> int:
    """Answer the inputs in turn, so that a bad one does not stop the others. Returns the exit status."""
    files = [args.files] if isinstance(args.files, str) else args.files or []
    if files and args.clipboard:
        args.refuse("give a FILE or --clipboard, not both")
    if not (files or args.clipboard):
        args.refuse(f"give a FILE, {STDIN} for stdin, or --clipboard")
    check_annotate(args.annotate, *files)
    status = 0
    for name in files or ["clipboard"]:
        title = "stdin" if name == STDIN else name
        try:
            snapshot = read(_content(name, args.clipboard), mines=args.mines, part=args.part, tolerance=args.tolerance)
            fields = answer(args, title, snapshot)
        except BotError as error:
            status, fields = 1, {"error": f"{title}: {error}"}
            report(BotError(fields["error"]))
        if args.json:
            print(json.dumps({"file": name, **(fields or {})}), flush=True)
    return status


def check_annotate(picture: Path | None, *files: str) -> None:
    """Refuse a picture that could not be made from these files, or that would replace one of them."""
    if picture:
        if len(files) > 1:
            raise BotError("--annotate draws one picture. Name only one file, or leave it out.")
        if files and picture.resolve() == Path(files[0]).resolve():
            raise BotError(f"--annotate would overwrite {picture}. Name another file.")
        from bot.views.picture import check_picture

        check_picture(picture)


def save_diagram(path: Path, position: Position, diagram: Diagram, background: Snapshot | None = None) -> None:
    """Draw on the background's screenshot, or on a sketch of the position if there is none."""
    from bot.views.lesson_picture import lesson_picture
    from bot.views.picture import save_picture

    frame, box = (background.frame, background.box) if background else (None, None)
    save_picture(path, lesson_picture(position, diagram, frame, box))


def _content(name: str, clipboard: bool) -> Source:
    if clipboard:
        from bot.desktop.clipboard import read_clipboard

        return read_clipboard()
    if name != STDIN:
        return Path(name)
    try:
        content = load(sys.stdin.buffer) if sys.stdin else ""
    except OSError as error:
        raise BotError(f"cannot read it: {error.strerror}. Check what is piped in.") from error
    return content.getvalue() if isinstance(content, BytesIO) else content.encode()
