"""The file that holds a recorded game: a ZIP archive of `recording.json` and a PNG of the board for each frame."""

import io
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG
from typing import Any, NamedTuple

import numpy as np

from bot.board import COVERED, DIFFICULTIES, MEDIUM, NUMBERS, UNSEEN, Board, Cell, Position, difficulty_of
from bot.devices import Frame
from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.vision import Grid
from bot.vision.find.locate import SMALLEST_PITCH

FORMAT = "google-minesweeper-bot recording"
VERSION = 2
_INDEX = "recording.json"
_MOST_BYTES = 50_000_000  # of any one file in the archive
_LARGEST_FILE = 2_000_000_000
_MOST_ROWS = 100
_LONGEST_SIDE = 5_000  # pixels
_LONGEST_GAME = 86_400  # seconds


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


def encode(frame: Frame) -> bytes:
    import cv2

    return cv2.imencode(".png", frame[..., :3])[1].tobytes()


def write_recording(
    path: Path, recording: Recording, pictures: Iterable[bytes], say: Callable[[str], None] | None = None
) -> Path:
    """Returns where it was saved."""
    from zipfile import ZIP_DEFLATED, ZipFile

    board, difficulty = recording.board, difficulty_of(recording.board)
    index = {
        "format": FORMAT,
        "version": VERSION,
        "difficulty": difficulty and difficulty.name,
        "size": {"rows": board.rows, "columns": board.columns, "mines": board.mines},
        "cell_size": recording.shots[0].grid.pitch / recording.shots[0].grid.scale,
        "tolerance": recording.tolerance,
        "ending": recording.ending,
        "frames": [
            {"time": time, "board": grid.box, "seen": seen and seen.rows()} for time, grid, seen in recording.shots
        ],
        "clicks": [{"time": time, "cell": board.place(cell), "why": why} for time, cell, why in recording.clicks],
    }
    with saving(path, RECORDING, say) as draft, ZipFile(draft.path, "w") as archive:
        archive.writestr(_INDEX, json.dumps(index), ZIP_DEFLATED)
        for number, picture in enumerate(pictures):
            archive.writestr(_picture_name(number), picture)
    return draft.saved_as


def _is_recording(path: Path) -> bool:
    with suppress(BotError), _opened(path) as archive:
        return bool(json.loads(_member(archive, _INDEX))["format"] == FORMAT)
    return False


RECORDING = Kind("recording", _is_recording)


def read_recording(path: Path) -> Recording:
    with _opened(path) as archive:
        index = json.loads(_member(archive, _INDEX))
        if index["format"] != FORMAT:
            raise ValueError("it is of another format")
        if index["version"] > VERSION:
            raise BotError(f"{path} is a version {index['version']} recording. Upgrade the bot to open it.")
        board = DIFFICULTIES[index["difficulty"]].board if index["version"] == 1 else _board(index["size"])
        cell_size = _within(float(index.get("cell_size", MEDIUM.cell_size)), 1, _LONGEST_SIDE)
        shots = [_shot(fields, board, cell_size) for fields in index["frames"]]
        clicks = [_click(fields, board) for fields in index["clicks"]]
        _check(bool(shots), "it has no frames")
        return Recording(board, _within(int(index["tolerance"]), 0, 255), str(index["ending"]), shots, clicks)


def read_frames(path: Path, recording: Recording) -> Iterator[Frame]:
    """One for each shot."""
    import cv2
    from PIL import Image

    with _opened(path) as archive:
        for number, shot in enumerate(recording.shots):
            with Image.open(io.BytesIO(_member(archive, _picture_name(number))), formats=["PNG"]) as image:
                amiss = max(abs(image.width - shot.grid.width), abs(image.height - shot.grid.height))
                _check(amiss < shot.grid.pitch, f"frame {number} is not the size of the board")
                yield np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGRA), np.uint8)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from zipfile import BadZipFile, ZipFile

    try:
        status = path.stat()
        _check(S_ISREG(status.st_mode), "it is no ordinary file")  # a device or a pipe may never end
        _check(status.st_size <= _LARGEST_FILE, f"it is over {_LARGEST_FILE // 10**9} GB")
        with ZipFile(path) as archive:
            yield archive
    except (OSError, BadZipFile, zlib.error, LookupError, TypeError, ValueError, OverflowError, RuntimeError) as error:
        if reason := getattr(error, "strerror", None):
            raise BotError(f"cannot open {path}: {reason}. Check the file's name.") from error
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BotError(f"{path} is not a whole recording ({cause}). Use a file as --record wrote it.") from error


def _member(archive: Any, name: str) -> bytes:
    _check(name in archive.NameToInfo, f"it has no {name}")
    _check(archive.getinfo(name).file_size <= _MOST_BYTES, f"its {name} is over {_MOST_BYTES // 10**6} MB")
    return bytes(archive.read(name))


def _board(fields: dict[str, Any]) -> Board:
    rows, columns = (_within(int(fields[side]), 1, _MOST_ROWS) for side in ("rows", "columns"))
    return Board(rows, columns, _within(int(fields["mines"]), 0, rows * columns))


def _shot(fields: dict[str, Any], board: Board, cell_size: float) -> Shot:
    left, top, width, height = map(float, fields["board"])
    _within(width, SMALLEST_PITCH * board.columns, _LONGEST_SIDE)
    _within(height, SMALLEST_PITCH * board.rows, _LONGEST_SIDE)
    box = _within(left, -50, 50), _within(top, -50, 50), width, height
    grid = Grid.of(board, box, width / board.columns / cell_size)
    seen = Position(board, "".join(fields["seen"])) if fields["seen"] else None
    if seen:
        _check(len(seen.marks) == board.size and set(seen.marks) <= {*NUMBERS, COVERED, UNSEEN}, "a grid is malformed")
    return Shot(_within(float(fields["time"]), 0, _LONGEST_GAME), grid, seen)


def _click(fields: dict[str, Any], board: Board) -> Click:
    row, column = map(int, fields["cell"])
    cell = board.cell(_within(row, 0, board.rows - 1), _within(column, 0, board.columns - 1))
    return Click(float(fields["time"]), cell, str(fields["why"]))


def _within(value: Any, least: float, most: float) -> Any:
    _check(least <= value <= most, f"{value} is out of range")
    return value


def _check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _picture_name(number: int) -> str:
    return f"{number:05}.png"
