"""Keeps a game's frames and clicks while it is played. It only listens."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_state_path

from bot.board import State
from bot.errors import BotError
from bot.formats.recording import RECORDING, Click, Recording, Shot
from bot.invocation import PACKAGE_NAME, command
from bot.player.loop import Step
from bot.recording.footage import ENDING_LAG, Footage
from bot.signals import signals_held
from bot.tracker import Knowledge, Observation

_MOST_BYTES = 35_000_000  # of frames held in memory, so that even a long game of Hard stays under 150 MB
_LAST_SECONDS = 5
_REPORTS_KEPT = 10  # a report is a recording that nobody asked for
_REPORT_NAME = re.compile(r"\d{8}-\d{6}-\d{3}\.zip")


@dataclass
class _Take:
    time: float
    footage: Footage
    known: Knowledge | None = None

    def picture(self, ending: State | None = None) -> bytes:
        from bot.formats.recording_archive import encode  # a game that saves nothing does not wait for this

        return encode(self.footage.board(ending)[0])

    def shot(self) -> Shot:
        return Shot(self.time, self.footage.grid.on_its_own(), self.known.seen() if self.known else None)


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
            self._held.append(take := _Take(seen.time, Footage(step.frame, step.placement)))
            self._bytes += take.footage.nbytes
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
            self._bytes -= held.popleft().footage.nbytes

    def _keep(self) -> None:
        if not (self._last and (self._path or self.suspect)):
            return
        with signals_held():
            try:
                path = self._save(self._path or _report_path(), self._last)
            except (BotError, OSError) as error:  # the game's own result matters more
                self._say(f"The recording could not be saved: {error}")
            else:
                if not self._path:
                    _prune_reports(newest=path)
                what = "The game is" if self._path else "Something looked wrong, so the last seconds are"
                self._say(f"{what} recorded in {path}. {command('replay')} opens it.")

    def _save(self, path: Path, last: Step) -> Path:
        from bot.formats.recording_archive import write_recording

        shots = [shot for shot, _ in self._spilled] + [take.shot() for take in self._held]
        start, placement = shots[0].time, last.placement
        shots = [shot._replace(time=shot.time - start) for shot in shots]
        clicks = [click._replace(time=click.time - start) for click in self._clicks if click.time >= start]
        recording = Recording(placement.board, placement.tolerance, last.seen.result or "stopped", shots, clicks)
        return write_recording(path, recording, self._pictures(last.seen), self._say, private=not self._path)

    def _pictures(self, last: Observation) -> Iterator[bytes]:
        if self._spill:
            self._spill.seek(0)
            yield from (self._spill.read(length) for _, length in self._spilled)
        yield from (take.picture(last.result if take.time > last.time - ENDING_LAG else None) for take in self._held)


def _report_path() -> Path:
    folder = user_state_path(PACKAGE_NAME, appauthor=False, ensure_exists=True)
    return folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 10**6 % 1000:03}.zip"


def _prune_reports(newest: Path) -> None:
    """Delete the oldest reports. A file that the user has renamed, or put in the folder, is theirs."""
    with suppress(OSError):  # the next report tries again
        named = (path for path in newest.parent.iterdir() if _REPORT_NAME.fullmatch(path.name) and path != newest)
        earlier = sorted(filter(RECORDING.is_ours, named), reverse=True)
        for path in earlier[_REPORTS_KEPT - 1 :]:
            path.unlink()
