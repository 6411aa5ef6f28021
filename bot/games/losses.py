"""The games that a user's strategy lost, and the boards file in which they are saved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.advice import Verdict
from bot.board import Cell, Position
from bot.formats.files import check_output, saving, stamp, stamped
from bot.games.deals import BoardLine, Deal

_BOARDS_FILE = stamped("boards file", b"{")


class Loss(NamedTuple):
    game: int  # counted from 1
    dealt: Deal
    before: Position  # what the strategy was shown when it chose the fatal dig
    fatal: Cell
    verdict: Verdict


@contextmanager
def loss_saver(path: Path) -> Iterator[Callable[[Loss], object]]:
    """Yields a function that adds a loss to the file, which takes its name when the block ends."""
    check_output(path, _BOARDS_FILE)
    with saving(path, _BOARDS_FILE) as draft, draft.path.open("wb") as file:
        yield lambda loss: file.write(_line(loss))


def _line(loss: Loss) -> bytes:
    story = {
        "game": loss.game,
        "verdict": loss.verdict,
        "fatal": loss.before.board.place(loss.fatal),
        "before": loss.before.rows(),
        "about": stamp(_BOARDS_FILE.name),
    }
    return msgspec.json.encode(msgspec.structs.asdict(BoardLine.of(loss.dealt)) | story) + b"\n"
