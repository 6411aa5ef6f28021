"""Answers several inputs in turn, so that a bad one does not stop the others."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.main import report
from bot.errors import BotError

if TYPE_CHECKING:
    from bot.cli.inputs import Source


def answer_each(
    sources: Sequence["Source"], answer: Callable[["Source"], Mapping[str, object] | None], as_json: bool
) -> int:
    """`answer` prints for people by itself, or returns the fields of the input's JSON line. Returns the exit status."""
    status = 0
    for source in sources:
        try:
            fields = answer(source)
        except BotError as error:
            status, fields = 1, {"error": f"{source.title}: {error}"}
            report(BotError(fields["error"]))
        if as_json:
            print(json.dumps({"file": source.name, **(fields or {})}), flush=True)
    return status


def check_drawing(option: str, drawing: Path | None, files: Sequence[str | Path]) -> None:
    """Refuse a picture that could not be made from these files, or only at their cost."""
    if drawing:
        if len(files) > 1:
            raise BotError(f"{option} draws one picture. Name only one file, or leave it out.")
        if files and drawing.resolve() == Path(files[0]).resolve():
            raise BotError(f"{option} would overwrite {drawing}. Name another file.")
        from bot.views.picture import check_picture

        check_picture(drawing)
