"""Keeps a game's frames and clicks while it is played."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from bot.board import Cell, Position
from bot.devices import Frame
from bot.player.recording import Click, Recording, Shot, encode, write_recording
from bot.vision import Grid

_MOST_BYTES = 80_000_000  # of frames held in memory
_LAST_SECONDS = 5


@dataclass
class _Take:
    time: float
    grid: Grid
    frame: Frame | None
    seen: Position | None = None
    spilled: tuple[int, int] = (0, 0)  # the start and length of its picture in the spill file


class Recorder(ExitStack):
    """Frames wait in memory, since packing them would slow the game. Unless it is to keep the `whole` game, the
    recorder makes room by dropping old frames, and first those that taught nothing.
    """

    def __init__(self, whole: bool = False) -> None:
        super().__init__()
        self.suspect = False  # something happened that is worth a report
        self._spill: IO[bytes] | None = self.enter_context(TemporaryFile()) if whole else None  # noqa: SIM115
        self._spilled: list[_Take] = []
        self._held: list[_Take] = []
        self._clicks: list[Click] = []

    @property
    def empty(self) -> bool:
        return not self._held

    def add_frame(self, time: float, frame: Frame, grid: Grid) -> None:
        self._held.append(_Take(time, grid, frame))
        while len(self._held) > max(_MOST_BYTES // frame.nbytes, 2):
            if self._spill:
                take = self._held.pop(0)
                picture = self._picture(take)
                take.frame, take.spilled = None, (self._spill.tell(), self._spill.write(picture))
                self._spilled.append(take)
            else:
                older = self._held[: len(self._held) // 2] if time - self._held[0].time < _LAST_SECONDS else []
                del self._held[next((index for index, take in enumerate(older) if not take.seen), 0)]

    def add_reading(self, seen: Position) -> None:
        self._held[-1].seen = seen

    def add_click(self, time: float, cell: Cell, why: str) -> None:
        self._clicks.append(Click(time, cell, why))

    def save(self, path: Path, tolerance: int, ending: str) -> None:
        takes = self._spilled + self._held
        start = takes[0].time
        shots = [Shot(take.time - start, take.grid.on_its_own(), take.seen) for take in takes]
        clicks = [click._replace(time=click.time - start) for click in self._clicks if click.time >= start]
        pictures: Iterator[bytes] = map(self._picture, takes)
        write_recording(path, Recording(takes[0].grid.difficulty, tolerance, ending, shots, clicks), pictures)

    def _picture(self, take: _Take) -> bytes:
        if take.frame is not None:
            return encode(take.grid.cut_out(take.frame)[0])
        assert self._spill
        self._spill.seek(take.spilled[0])
        return self._spill.read(take.spilled[1])
