"""Keeps a game's frames and clicks while it is played."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import NDArray

from bot.board import Cell, Position
from bot.devices import Frame
from bot.formats.recording import Click, Recording, Shot, encode, write_recording
from bot.vision import Grid
from bot.vision.grid import packed

_MOST_BYTES = 60_000_000  # of frames held in memory
_LAST_SECONDS = 5


class _Runs:
    """A frame as runs of one colour. Unlike a PNG it is made in under a millisecond, and is still far smaller."""

    def __init__(self, frame: Frame) -> None:
        pixels = packed(frame)
        self._shape = frame.shape
        self._ends: NDArray[np.uint32] = np.append(np.flatnonzero(pixels[1:] != pixels[:-1]), len(pixels) - 1).astype(
            np.uint32
        )
        self._colours = pixels.take(self._ends)
        self.nbytes = self._ends.nbytes + self._colours.nbytes

    def unpack(self) -> Frame:
        return np.repeat(self._colours, np.diff(self._ends, prepend=-1)).view(np.uint8).reshape(self._shape)


@dataclass
class _Take:
    time: float
    grid: Grid
    pixels: Frame | _Runs
    seen: Position | None = None

    def picture(self) -> bytes:
        return encode(self.grid.cut_out(self.pixels.unpack() if isinstance(self.pixels, _Runs) else self.pixels)[0])

    def shot(self) -> Shot:
        return Shot(self.time, self.grid.on_its_own(), self.seen)


class Recorder(ExitStack):
    """Holds the last seconds in memory. If it is to keep the `whole` game, older frames go to a file."""

    def __init__(self, whole: bool = False) -> None:
        super().__init__()
        self.suspect = False  # something happened that is worth a report
        self._spill = self.enter_context(TemporaryFile()) if whole else None  # noqa: SIM115
        self._spilled: list[tuple[Shot, int]] = []  # each with the length of its picture
        self._held: deque[_Take] = deque()
        self._bytes = 0
        self._clicks: list[Click] = []

    @property
    def empty(self) -> bool:
        return not self._held

    def add_frame(self, time: float, frame: Frame, grid: Grid) -> None:
        self.tidy()
        self._held.append(_Take(time, grid, frame))

    def add_reading(self, seen: Position) -> None:
        self._held[-1].seen = seen

    def add_click(self, time: float, cell: Cell, why: str) -> None:
        self._clicks.append(Click(time, cell, why))

    def tidy(self) -> None:
        """Pack the latest frame and make room. Best done once its clicks are out."""
        if self.empty or isinstance((latest := self._held[-1]).pixels, _Runs):
            return
        latest.pixels = _Runs(latest.pixels)
        self._bytes += latest.pixels.nbytes
        while len(self._held) > 2 and (
            self._bytes > _MOST_BYTES or (not self._spill and latest.time - self._held[0].time > _LAST_SECONDS)
        ):
            oldest = self._held.popleft()
            self._bytes -= oldest.pixels.nbytes
            if self._spill:
                self._spilled.append((oldest.shot(), self._spill.write(oldest.picture())))

    def save(self, path: Path, tolerance: int, ending: str) -> None:
        shots = [shot for shot, _ in self._spilled] + [take.shot() for take in self._held]
        start = shots[0].time
        shots = [shot._replace(time=shot.time - start) for shot in shots]
        clicks = [click._replace(time=click.time - start) for click in self._clicks if click.time >= start]
        write_recording(path, Recording(shots[0].grid.difficulty, tolerance, ending, shots, clicks), self._pictures())

    def _pictures(self) -> Iterator[bytes]:
        if self._spill:
            self._spill.seek(0)
            yield from (self._spill.read(length) for _, length in self._spilled)
        yield from (take.picture() for take in self._held)
