"""Keeps a game's frames and clicks while it is played. It only listens."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import NDArray

from bot.devices import Frame
from bot.errors import BotError
from bot.formats.recording import Click, Recording, Shot
from bot.formats.settings import APPLICATION
from bot.invocation import command
from bot.player.loop import Step
from bot.signals import signals_held
from bot.tracker import Knowledge
from bot.vision import Grid
from bot.vision.pixels import packed

_MOST_BYTES = 35_000_000  # of frames held in memory, so that even a long game of Hard stays under 150 MB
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
    pixels: _Runs
    known: Knowledge | None = None

    def picture(self) -> bytes:
        from bot.formats.recording_archive import encode

        return encode(self.grid.cut_out(self.pixels.unpack())[0])

    def shot(self) -> Shot:
        return Shot(self.time, self.grid.on_its_own(), self.known.seen() if self.known else None)


class Recorder(ExitStack):
    """Holds the last seconds in memory, and saves them on leaving if something looked wrong.

    Given a path it keeps the whole game there, however that ends; older frames then wait in a temporary file.
    """

    def __init__(self, path: Path | None, say: Callable[[str], None]) -> None:
        super().__init__()
        self.suspect = False  # something happened that is worth a report
        self._path, self._say = path, say
        self._spill = self.enter_context(TemporaryFile()) if path else None  # noqa: SIM115
        self._spilled: list[tuple[Shot, int]] = []  # each with the length of its picture
        self._held: deque[_Take] = deque()
        self._bytes = 0
        self._clicks: list[Click] = []
        self._last: Step | None = None
        self.callback(self._keep)

    def hear(self, step: Step) -> None:
        last, seen = self._last, step.seen
        self._clicks += [Click(sent_at, action.cell, action.act) for sent_at, action in step.clicks]
        self.suspect |= bool(seen.surprises)
        if not last or step.frame is not last.frame or step.placement is not last.placement:
            self._held.append(take := _Take(seen.time, step.placement.scene.grid, _Runs(step.frame)))
            self._bytes += take.pixels.nbytes
            self._make_room()
        if seen.known.opened and not (last and seen.known is last.seen.known):
            self._held[-1].known = seen.known
        self._last = step

    def _make_room(self) -> None:
        held = self._held
        while len(held) > 2 and (
            self._bytes > _MOST_BYTES or (not self._spill and held[-1].time - held[0].time > _LAST_SECONDS)
        ):
            oldest = held[0]
            if self._spill:
                self._spilled.append((oldest.shot(), self._spill.write(oldest.picture())))
            self._bytes -= held.popleft().pixels.nbytes

    def _keep(self) -> None:
        if not (self._last and (self._path or self.suspect)):
            return
        with signals_held():
            try:
                path = self._save(self._path or _report_path(), self._last)
            except (BotError, OSError) as error:  # the game's own result matters more
                self._say(f"The recording could not be saved: {error}")
            else:
                what = "The game is" if self._path else "Something looked wrong, so the last seconds are"
                self._say(f"{what} recorded in {path}. {command('replay')} opens it.")

    def _save(self, path: Path, last: Step) -> Path:
        from bot.formats.recording_archive import write_recording

        shots = [shot for shot, _ in self._spilled] + [take.shot() for take in self._held]
        start, placement = shots[0].time, last.placement
        shots = [shot._replace(time=shot.time - start) for shot in shots]
        clicks = [click._replace(time=click.time - start) for click in self._clicks if click.time >= start]
        recording = Recording(placement.board, placement.tolerance, last.seen.result or "stopped", shots, clicks)
        return write_recording(path, recording, self._pictures(), self._say)

    def _pictures(self) -> Iterator[bytes]:
        if self._spill:
            self._spill.seek(0)
            yield from (self._spill.read(length) for _, length in self._spilled)
        yield from (take.picture() for take in self._held)


def _report_path() -> Path:
    from platformdirs import user_state_path

    folder = user_state_path(APPLICATION, appauthor=False, ensure_exists=True)
    return folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 10**6 % 1000:03}.zip"
