"""Prints for people: news and errors on stderr, and sentences that fit the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import TextIO

from bot.cli.escapes import printable
from bot.errors import BotError
from bot.player.stops import Cause, StoppedError

_ASKED_FOR = (Cause.ESC, Cause.CORNER, Cause.MOUSE_TAKEN, Cause.INTERRUPTED, Cause.TERMINATED, Cause.GUESS_NEEDED)


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def report(error: BotError) -> None:
    """A stop that the user asked for is not called an error."""
    words = printable(str(error))
    asked_for = isinstance(error, StoppedError) and error.reason in _ASKED_FOR
    say(f"{words[:1].upper()}{words[1:]}" if asked_for else f"error: {words}")


def print_wrapped(lines: Iterable[str], file: TextIO | None = None) -> None:
    """Each line keeps its indent. A pipe or a file gets the lines whole, for the program that reads it."""
    file = file or sys.stdout
    width = max(shutil.get_terminal_size().columns - 1, 20)
    for line in lines:
        indent = line[: len(line) - len(line.lstrip())]
        wrapped = textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
        print(wrapped if file.isatty() else line, file=file, flush=True)
