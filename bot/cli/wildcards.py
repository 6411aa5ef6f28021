"""Expands `*` and `?` in file names, which Windows' shells leave to the program."""

import argparse
import glob
import os
from pathlib import Path


def expand_wildcards(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    """A command calls the files that it reads `file` or `files`. Any other argument may name a file to write."""
    for name in vars(args).keys() & {"file", "files"}:
        given = getattr(args, name)
        if isinstance(given, list):
            setattr(args, name, [match for each in given for match in _matches(each)])
        elif len(matches := _matches(given)) == 1:
            setattr(args, name, matches[0])
        else:
            parser.error(f"{given} matches {len(matches)} files, and this command takes one. Name that one.")


def _matches(given: object) -> list[object]:
    """As in a POSIX shell, what matches nothing stays as it is. Brackets are common in names, so they are text."""
    if not isinstance(given, str | Path) or not {"*", "?"} & set(str(given)) or os.path.lexists(given):
        return [given]
    names = glob.glob(str(given).replace("[", "[[]"))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return [type(given)(name) for name in sorted(names)] or [given]
