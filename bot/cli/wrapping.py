"""Prints sentences so that a terminal does not break them in the middle of a word."""

import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import TextIO


def print_wrapped(lines: Iterable[str], file: TextIO | None = None) -> None:
    """Each line keeps its indent. A pipe or a file gets the lines whole, for the program that reads it."""
    file = file or sys.stdout
    width = max(shutil.get_terminal_size().columns - 1, 20)
    for line in lines:
        indent = line[: len(line) - len(line.lstrip())]
        wrapped = textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
        print(wrapped if file.isatty() else line, file=file, flush=True)
