"""Keeps a game's frames and clicks, and writes and opens the files that hold them.

A recording is a ZIP archive: `recording.json`, and a PNG of the board for each frame.
"""

import json
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

import cv2
import numpy as np

from bot.board import DIFFICULTIES, Cell, Difficulty, Position
from bot.devices import Frame
from bot.errors import BotError
from bot.files import replacing
from bot.player.view import View
from bot.vision import Grid

FORMAT = "google-minesweeper-bot recording"
VERSION = 1
_INDEX = "recording.json"
_MOST_BYTES = 100_000_000  # of frames held in memory
_LAST_SECONDS = 5
_MOST_INDEX_BYTES = 50_000_000
_MOST_PICTURE_BYTES = 50_000_000


class Click(NamedTuple):
    time: float
    cell: Cell
    why: str  # "first", "proved", "guess" or "flag"


@dataclass
class Shot:
    time: float
    grid: Grid
    frame: Frame | None = None
    known: Position | None = None  # all that the bot knew after this frame, if it learnt anything from it
    stored: tuple[int, int] = (0, 0)  # the start and length of its PNG in the spill file


class Recorder:
    """Frames wait in memory, since packing them would slow the game. Unless it is to keep the `whole` game, the
    recorder makes room by dropping the oldest, and first those that taught nothing.
    """

    def __init__(self, whole: bool = False) -> None:
        self.suspect = False  # something happened that is worth a report
        self._whole = whole
        self._shots: list[Shot] = []
        self._held: list[Shot] = []
        self._clicks: list[Click] = []
        self._spill: IO[bytes] | None = None

    def __bool__(self) -> bool:
        return bool(self._shots)

    def add_frame(self, time: float, frame: Frame, view: View) -> None:
        shot = Shot(time, view.scene.grid, frame)
        self._shots.append(shot)
        self._held.append(shot)
        while len(self._held) > max(_MOST_BYTES // frame.nbytes, 2):
            if self._whole:
                self._store(self._held.pop(0))
            else:
                older = self._held[: len(self._held) // 2]
                recent = time - older[0].time < _LAST_SECONDS
                index = next((index for index, shot in enumerate(older) if not shot.known), 0) if recent else 0
                del self._held[index], self._shots[index]

    def add_knowledge(self, position: Position) -> None:
        self._shots[-1].known = position

    def add_click(self, time: float, cell: Cell, why: str) -> None:
        self._clicks.append(Click(time, cell, why))

    def frames(self) -> Iterator[tuple[float, Frame]]:
        for shot in self._shots:
            yield shot.time, _decode(self._picture(shot))

    def save(self, path: Path, tolerance: int, ending: str) -> None:
        start = self._shots[0].time
        frames = []
        with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
            for number, shot in enumerate(self._shots):
                name = f"{number:05}.png"
                archive.writestr(name, self._picture(shot))
                left, top, width, height = shot.grid.box
                box = [left - max(int(left), 0), top - max(int(top), 0), width, height]
                known = shot.known and shot.known.rows()
                frames.append({"time": round(shot.time - start, 5), "file": name, "board": box, "known": known})
            index = {
                "format": FORMAT,
                "version": VERSION,
                "difficulty": self._shots[0].grid.difficulty.name,
                "tolerance": tolerance,
                "ending": ending,
                "frames": frames,
                "clicks": [
                    {
                        "time": round(time - start, 5),
                        "cell": self._shots[0].grid.difficulty.board.place(cell),
                        "why": why,
                    }
                    for time, cell, why in self._clicks
                    if time >= start
                ],
            }
            archive.writestr(_INDEX, json.dumps(index), zipfile.ZIP_DEFLATED)

    def close(self) -> None:
        if self._spill:
            self._spill.close()

    def _store(self, shot: Shot) -> None:
        self._spill = self._spill or tempfile.TemporaryFile()  # noqa: SIM115 (`close` does)
        picture = self._picture(shot)
        shot.frame, shot.stored = None, (self._spill.seek(0, 2), len(picture))
        self._spill.write(picture)

    def _picture(self, shot: Shot) -> bytes:
        if shot.frame is not None:
            return cv2.imencode(".png", shot.grid.cut_out(shot.frame)[0][..., :3])[1].tobytes()
        assert self._spill
        self._spill.seek(shot.stored[0])
        return self._spill.read(shot.stored[1])


def _decode(picture: bytes) -> Frame:
    pixels = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), np.uint8)
