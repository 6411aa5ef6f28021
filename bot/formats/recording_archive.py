"""The file that holds a recorded game: a ZIP archive of `recording.json` and a PNG of the board for each frame.

Version 1 names a difficulty. Version 2 also gives the board's size, so that it can hold a board that has no name.
"""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import cv2
import msgspec
import numpy as np
from msgspec import Meta, Struct
from PIL import Image

from bot.board import DIFFICULTIES, Board, Position, difficulty_of
from bot.devices import Frame
from bot.errors import BotError
from bot.formats.files import saving
from bot.formats.pictures import to_frame
from bot.formats.recording import RECORDING, Click, Recording, Shot
from bot.vision import Grid
from bot.vision.grid import SMALLEST_PITCH

VERSION = 2
_INDEX = "recording.json"
_MOST_BYTES = 50_000_000  # of any one file in the archive
_LARGEST_FILE = 2_000_000_000

_Side = Annotated[int, Meta(ge=1, le=100)]
_Count = Annotated[int, Meta(ge=0)]
_Seconds = Annotated[float, Meta(ge=0, le=86_400)]
_Margin = Annotated[float, Meta(ge=-50, le=50)]  # in pixels, as is the next
_Length = Annotated[float, Meta(ge=1, le=5_000)]
_Row = Annotated[str, Meta(pattern=r"^[0-8#o]+\Z")]


class _Heading(Struct):
    """What every version begins with."""

    format: Literal["google-minesweeper-bot recording"]
    version: Annotated[int, Meta(ge=1)]


class _Size(Struct):
    rows: _Side
    columns: _Side
    mines: _Count


class _Frame(Struct):
    time: _Seconds
    board: tuple[_Margin, _Margin, _Length, _Length]  # left, top, width and height in the frame's picture
    seen: list[_Row] | None


class _Click(Struct):
    time: float
    cell: tuple[_Count, _Count]  # row and column
    why: str


class _Index(_Heading, kw_only=True):
    difficulty: str | None
    size: _Size | None = None
    cell_size: _Length = 30  # in page pixels; a difficulty implies its own
    tolerance: Annotated[int, Meta(ge=0, le=255)]
    ending: Annotated[str, Meta(pattern=r"^(won|lost|stopped)\Z")]
    frames: Annotated[list[_Frame], Meta(min_length=1)]
    clicks: list[_Click]


def encode(frame: Frame) -> bytes:
    return cv2.imencode(".png", frame[..., :3])[1].tobytes()


def write_recording(
    path: Path,
    recording: Recording,
    pictures: Iterable[bytes],
    say: Callable[[str], None] | None = None,
    private: bool = False,
) -> Path:
    """Returns where it was saved."""
    board, difficulty, grid = recording.board, difficulty_of(recording.board), recording.shots[0].grid
    index = _Index(
        format="google-minesweeper-bot recording",
        version=VERSION,
        difficulty=difficulty.name if difficulty else None,
        size=_Size(board.rows, board.columns, board.mines),
        cell_size=grid.pitch / grid.scale,
        tolerance=recording.tolerance,
        ending=recording.ending,
        frames=[_Frame(time, grid.box, list(seen.rows()) if seen else None) for time, grid, seen in recording.shots],
        clicks=[_Click(time, board.place(cell), why) for time, cell, why in recording.clicks],
    )
    with saving(path, RECORDING, say, private) as draft, ZipFile(draft.path, "w") as archive:
        archive.writestr(_INDEX, msgspec.json.encode(index, enc_hook=_plain_number), ZIP_DEFLATED)
        for number, picture in enumerate(pictures):
            archive.writestr(_picture_name(number), picture)
    return draft.saved_as


def is_recording(path: Path) -> bool:
    with suppress(BotError), _opened(path) as archive:
        msgspec.json.decode(_member(archive, _INDEX), type=_Heading)
        return True
    return False


def read_recording(path: Path) -> Recording:
    with _opened(path) as archive:
        text = _member(archive, _INDEX)
        if (version := msgspec.json.decode(text, type=_Heading).version) > VERSION:
            raise BotError(f"{path} is a version {version} recording. Upgrade the bot to open it.")
        index = msgspec.json.decode(text, type=_Index)
        board = _board(index)
        shots = [_shot(frame, board, index.cell_size) for frame in index.frames]
        return Recording(board, index.tolerance, index.ending, shots, [_click(click, board) for click in index.clicks])


def read_frames(path: Path, recording: Recording) -> Iterator[Frame]:
    """One for each shot."""
    with _opened(path) as archive:
        for number, shot in enumerate(recording.shots):
            with Image.open(io.BytesIO(_member(archive, _picture_name(number))), formats=["PNG"]) as image:
                amiss = max(abs(image.width - shot.grid.width), abs(image.height - shot.grid.height))
                _check(amiss < shot.grid.pitch, f"frame {number} is not the size of the board")
                yield to_frame(image)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        status = path.stat()
        _check(S_ISREG(status.st_mode), "it is no ordinary file")  # a device or a pipe may never end
        _check(status.st_size <= _LARGEST_FILE, f"it is over {_LARGEST_FILE // 10**9} GB")
        with ZipFile(path) as archive:
            yield archive
    except (OSError, BadZipFile, zlib.error, msgspec.DecodeError, ValueError, EOFError, RuntimeError) as error:
        if reason := getattr(error, "strerror", None):
            raise BotError(f"cannot open {path}: {reason}. Check the file's name.") from error
        raise BotError(f"{path} is not a whole recording ({error}). Use a file as --record wrote it.") from error


def _member(archive: ZipFile, name: str) -> bytes:
    _check(name in archive.NameToInfo, f"it has no {name}")
    _check(archive.getinfo(name).file_size <= _MOST_BYTES, f"its {name} is over {_MOST_BYTES // 10**6} MB")
    return archive.read(name)


def _board(index: _Index) -> Board:
    if size := index.size:
        _check(size.mines <= size.rows * size.columns, "its size has more mines than cells")
        return Board(size.rows, size.columns, size.mines)
    _check(index.difficulty in DIFFICULTIES, "it has neither a size nor a known difficulty")
    return DIFFICULTIES[str(index.difficulty)].board


def _shot(frame: _Frame, board: Board, cell_size: float) -> Shot:
    _, _, width, height = frame.board
    _check(min(width / board.columns, height / board.rows) >= SMALLEST_PITCH, "a frame's board is too small")
    seen = Position(board, "".join(frame.seen)) if frame.seen else None
    _check(not seen or len(seen.marks) == board.size, "what a frame has seen is not the size of the board")
    return Shot(frame.time, Grid.of(board, frame.board, width / board.columns / cell_size), seen)


def _click(click: _Click, board: Board) -> Click:
    row, column = click.cell
    _check(row < board.rows and column < board.columns, f"a click's cell, [{row}, {column}], is off the board")
    return Click(click.time, board.cell(row, column), click.why)


def _plain_number(value: np.generic) -> object:
    return value.item()


def _check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _picture_name(number: int) -> str:
    return f"{number:05}.png"
