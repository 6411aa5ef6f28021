"""A recorded game. `recording_archive` reads and writes its file, which a launch does not wait to import."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.board import Board, Cell, Position
from bot.formats.files import Kind
from bot.vision import Grid


class Click(NamedTuple):
    time: float
    cell: Cell
    why: str  # "first", "proved", "guess", "flag", and from version 2 "unflag", "probe" or "chord"


class Shot(NamedTuple):
    time: float
    grid: Grid
    seen: Position | None  # all that had been read by this frame, if it added anything


@dataclass(frozen=True)
class Recording:
    board: Board
    tolerance: int
    ending: str  # "won", "lost" or "stopped"
    shots: list[Shot]
    clicks: list[Click]


def _is_recording(path: Path) -> bool:
    from bot.formats.recording_archive import is_recording

    return is_recording(path)


RECORDING = Kind("recording", _is_recording)


def read_recording(path: Path) -> Recording:
    from bot.formats import recording_archive

    return recording_archive.read_recording(path)
