"""Writes an animated GIF as its frames come, holding only two of them in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageOps

from bot.devices import Frame
from bot.errors import BotError
from bot.formats.files import GIF, saving, stamp
from bot.formats.pictures import to_frame
from bot.views.picture import to_image

_TICKS_A_SECOND = 100
_SHORTEST = 2  # ticks; browsers show a shorter frame for a tenth of a second
_LONGEST = 0xFFFF
_EXACT_COLOURS = 64  # a frame's commonest colours are kept as they are
_OTHER_COLOURS = 63  # the rest, which are blurred edges, share this many
_KEEP_PIXELS = 1  # the disposal method that lets the next frame show this one through it
_TRAILER = b";"


@contextmanager
def writing_gif(path: Path, *, hold: float = 2.0, frame_rate: float = 50) -> Iterator["Gif"]:
    """Yield a `Gif` to add frames to. It loops, resting `hold` seconds on the last; on an error no file is made."""
    with saving(path, GIF) as draft, draft.path.open("wb") as file:
        gif = Gif(file, frame_rate)
        yield gif
        if not gif.finish(hold):
            raise BotError(f"cannot write {path}: there are no frames to put in it.")


class Gif:
    def __init__(self, file: BinaryIO, frame_rate: float) -> None:
        self._file = file
        self._shortest = max(round(_TICKS_A_SECOND / frame_rate), _SHORTEST)
        self._start = 0.0
        self._written: NDArray[np.uint32] | None = None
        self._waiting: NDArray[np.uint32] | None = None  # a frame cannot be written until its length is known
        self._waiting_since = 0

    def add(self, time: float, frame: Frame) -> None:
        """Add the frame that was seen at `time`, in seconds. One of another size is fitted to the first's."""
        if self._waiting is None:
            self._start, self._waiting = time, _colours(frame)
            return
        height, width = self._waiting.shape
        if frame.shape[:2] != (height, width):
            frame = to_frame(ImageOps.pad(to_image(frame), (width, height), Image.Resampling.BILINEAR))
        colours = _colours(frame)
        if np.array_equal(colours, self._waiting):
            return
        tick = round((time - self._start) * _TICKS_A_SECOND)
        # A frame that comes too soon takes the place of the one before, so time is not stretched.
        if tick - self._waiting_since >= self._shortest:
            self._write(self._waiting, tick - self._waiting_since)
            self._waiting_since = tick
        self._waiting = colours

    def finish(self, hold: float) -> bool:
        """Write the last frame, and say whether there was one."""
        if self._waiting is None:
            return False
        self._write(self._waiting, max(round(hold * _TICKS_A_SECOND), _SHORTEST))
        self._file.write(_TRAILER)
        return True

    def _write(self, colours: NDArray[np.uint32], ticks: int) -> None:
        """Write only the pixels that changed, with a palette of their own."""
        if self._written is None:
            blank = Image.new("P", (colours.shape[1], colours.shape[0]))
            self._file.writelines(GifImagePlugin.getheader(blank, info={"loop": 0, "comment": stamp(GIF.name)})[0])
            changed = np.ones(colours.shape, bool)
        else:
            changed = colours != self._written
        if not changed.any():
            changed[0, 0] = True
        self._written = colours
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        palette, choices = _quantise(colours[changed])
        unchanged = len(palette) // 3
        indices = np.full(changed[box].shape, unchanged, np.uint8)
        indices[changed[box]] = choices
        patch = Image.fromarray(indices)
        patch.putpalette([*palette, 0, 0, 0])
        blocks = GifImagePlugin.getdata(
            patch,
            (int(columns[0]), int(rows[0])),
            duration=min(ticks, _LONGEST) * 1000 // _TICKS_A_SECOND,
            transparency=unchanged,
            disposal=_KEEP_PIXELS,
            include_color_table=True,
        )
        self._file.writelines(blocks)


def _colours(frame: Frame) -> NDArray[np.uint32]:
    """Each pixel as 0xRRGGBB."""
    return np.asarray(np.ascontiguousarray(frame).view("<u4")[..., 0] & 0xFFFFFF, np.uint32)


def _quantise(pixels: NDArray[np.uint32]) -> tuple[list[int], NDArray[np.uint8]]:
    """A flat RGB palette, and each pixel's index in it."""
    colours, counts = np.unique(pixels, return_counts=True)
    rgb = np.stack([colours >> 16, colours >> 8, colours], axis=-1).astype(np.uint8)
    exact, others = np.split(np.argsort(-counts, kind="stable"), [_EXACT_COLOURS])
    indices = np.empty(len(colours), np.uint8)
    indices[exact] = np.arange(len(exact))
    palette: list[int] = rgb[exact].ravel().tolist()
    if len(others):
        reduced = Image.fromarray(rgb[others][None]).quantize(_OTHER_COLOURS, Image.Quantize.MAXCOVERAGE)
        indices[others] = np.asarray(reduced)[0] + len(exact)
        palette += (reduced.getpalette() or [])[: 3 * _OTHER_COLOURS]
    return palette, indices[np.searchsorted(colours, pixels)]
