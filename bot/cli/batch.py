"""Answers several files in turn, so that a bad one does not stop the others."""

import json
from collections.abc import Callable, Mapping, Sequence

from bot.cli.main import report
from bot.errors import BotError


def answer_each(files: Sequence[str], answer: Callable[[str], Mapping[str, object] | None], as_json: bool) -> int:
    """`answer` prints for people by itself, or returns the fields of the file's JSON line. Returns the exit status."""
    status = 0
    for name in files:
        try:
            fields = answer(name)
        except BotError as error:
            status, fields = 1, {"error": str(error)}
            report(error)
        if as_json:
            print(json.dumps({"file": name, **(fields or {})}), flush=True)
    return status
