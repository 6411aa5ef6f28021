"""Keeps the escape codes that a file's name may hold from reaching the terminal, which would obey them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but the tab and the newline


def printable(text: str) -> str:
    r"""The text with its control characters spelt out, as in `\x1b`."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


@contextmanager
def escapes_spelt_out(arguments: Iterable[object]) -> Iterator[None]:
    """If an argument holds a control character, all that is printed meanwhile is made `printable`, and has no colours.

    An argument may be a list. The folders that the environment names count too, since we print paths in them.
    """
    words = [word for each in arguments for word in (each if isinstance(each, list) else [each])]
    words += [value for name, value in os.environ.items() if name.endswith("HOME") or name == "PWD"]
    if any(_CONTROL.search(str(word)) for word in words):
        with redirect_stdout(_Plain(sys.stdout)), redirect_stderr(_Plain(sys.stderr)):
            yield
    else:
        yield


class _Plain:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(printable(text))

    def flush(self) -> None:
        self._stream.flush()

    def isatty(self) -> bool:
        return False  # so that we send no escape codes of our own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
