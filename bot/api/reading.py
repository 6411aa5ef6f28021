"""Gets a position in, from a picture or a text."""

import os
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.assumptions import MineTotal
from bot.board import Side
from bot.devices import Frame
from bot.errors import BotError
from bot.formats.content import load, load_file
from bot.formats.positions import parse_position
from bot.formats.settings import MAX_TOLERANCE, Settings
from bot.limits import MOST_MINES
from bot.snapshot import Snapshot

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[np.uint8] | Sequence[str] | Snapshot"


def read(source: Source, *, mines: int | None = None, part: bool = False, tolerance: int | None = None) -> Snapshot:
    """Read a position from a path, a file's bytes, a Pillow image, an RGB array, or rows of text.

    `mines` overrides the counter. `part` says that the board may go on beyond what is shown.
    """
    tolerance = Settings.tolerance if tolerance is None else _whole_number("tolerance", tolerance, MAX_TOLERANCE)
    mines = None if mines is None else _whole_number("mines", mines, MOST_MINES)
    content = source if isinstance(source, Snapshot) else _open(source)
    if isinstance(content, np.ndarray):
        from bot.vision.screenshot import read_frame  # OpenCV takes longer to import than a text takes to solve

        snapshot = read_frame(content, tolerance, part=part)
    else:
        snapshot = parse_position(content) if isinstance(content, str) else content
        if part and not snapshot.part:
            snapshot = replace(snapshot, total=MineTotal(), open_sides=frozenset(Side), unseen_sides=frozenset())
    return snapshot if mines is None else replace(snapshot, total=MineTotal.given(mines))


def _whole_number(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) <= most:
        raise BotError(f"{name} cannot be {value!r}. Give a whole number from 0 to {most:,}.")
    return int(value)


def _open(source: object) -> str | Frame:
    if isinstance(source, str) and "\n" in source:
        return source
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        return "\n".join(row.rstrip("\r\n") for row in source)
    if isinstance(source, str | os.PathLike):
        source = load_file(Path(source))
    elif isinstance(source, bytes | bytearray | memoryview):
        source = load(BytesIO(source))
    return source if isinstance(source, str) else _open_picture(source)


def _open_picture(source: object) -> Frame:
    from PIL.Image import Image

    from bot.formats.pictures import from_array, open_picture

    if isinstance(source, np.ndarray):
        return from_array(source)
    if isinstance(source, BytesIO | Path | Image):
        return open_picture(source)
    raise BotError(
        f"a position cannot be read from this {type(source).__name__}. "
        "Give a path, bytes, a Pillow image, an RGB array or a list of rows, each a string."
    )
