"""The ways in for a position, which `read`, `solve`, `hint` and `review` share."""

import argparse
import sys
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from bot.api.reading import MOST_MINES, read
from bot.cli.arguments import number
from bot.errors import BotError
from bot.formats.content import load
from bot.formats.grids import LEGEND, LONGEST_SIDE
from bot.formats.settings import MAX_TOLERANCE, Settings
from bot.snapshot import Snapshot

STDIN = "-"


@dataclass(frozen=True)
class Source:
    file: str | None  # None for the clipboard
    arguments: argparse.Namespace

    @property
    def name(self) -> str:
        """For JSON's `file`."""
        return "clipboard" if self.file is None else self.file

    @property
    def title(self) -> str:
        return "stdin" if self.file == STDIN else self.name

    def read(self) -> Snapshot:
        if self.file is None:
            from bot.desktop.clipboard import read_clipboard

            content = read_clipboard()
        else:
            content = _stdin() if self.file == STDIN else Path(self.file)
        return read(content, mines=self.arguments.mines, part=self.arguments.part, tolerance=self.arguments.tolerance)


def add_arguments(parser: argparse.ArgumentParser, several: bool = False) -> None:
    parser.add_argument(
        "files", nargs="*" if several else "?", metavar="FILE", help=f"a screenshot, a text grid, or {STDIN} for stdin"
    )
    parser.add_argument("--clipboard", action="store_true", help="take the screenshot or grid from the clipboard")
    parser.add_argument(
        "--mines",
        type=number(int, 0, MOST_MINES),
        metavar="N",
        help="all the board's mines, flagged or not (default: from the counter, or Google's total for that size)",
    )
    parser.add_argument("--part", action="store_true", help="it is a part of a board: open edges, and no mine total")
    parser.add_argument(
        "--tolerance",
        type=number(int, 0, MAX_TOLERANCE),
        metavar="N",
        help=f"match colours within +-N of red, green and blue (default: {Settings.tolerance})",
    )
    parser.epilog = f"A grid has one row a line, up to {LONGEST_SIDE} x {LONGEST_SIDE}, with {LEGEND}."
    parser.set_defaults(refuse=parser.error)


def sources(arguments: argparse.Namespace, required: bool = False) -> list[Source]:
    files = [arguments.files] if isinstance(arguments.files, str) else arguments.files or []
    if files and arguments.clipboard:
        arguments.refuse("give a FILE or --clipboard, not both")
    if required and not (files or arguments.clipboard):
        arguments.refuse(f"give a FILE, {STDIN} for stdin, or --clipboard")
    return [Source(file, arguments) for file in ([None] if arguments.clipboard else files)]


def _stdin() -> bytes:
    try:
        content = load(sys.stdin.buffer) if sys.stdin else ""
    except OSError as error:
        raise BotError(f"cannot read it: {error.strerror}. Check what is piped in.") from error
    return content.getvalue() if isinstance(content, BytesIO) else content.encode()
