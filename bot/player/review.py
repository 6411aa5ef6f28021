"""Runs a recording through today's vision and solver, and lists where they disagree with it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from bot.board import COVERED, NUMBERS, Cell, Position, State
from bot.devices import Frame, Rect
from bot.formats.recording import Recording, Shot
from bot.player.memory import MismatchError
from bot.player.watcher import RestartedError, Watcher
from bot.solver import Contradiction, Proofs, prove
from bot.tracker.placement import Placement
from bot.vision import Scene
from bot.vision.palette import fit_palette


class Disagreement(NamedTuple):
    time: float
    cell: Cell | None
    what: str


class Review:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._watcher: Watcher | None = None
        self._found: dict[tuple[Cell | None, str], float] = {}
        self.result: State | None = None

    def watch(self, frames: Iterable[Frame]) -> Iterator[tuple[Shot, Frame, Position]]:
        """Yields each frame with all that today's vision has read by then."""
        for shot, frame in zip(self._recording.shots, frames, strict=True):
            seen = self._see(shot, frame)
            if shot.seen:
                self._compare(shot.time, shot.seen, seen)
            yield shot, frame, seen
        self._judge_clicks()
        ending = self._recording.ending
        if self.result and ending in (State.WON, State.LOST) and ending != self.result:
            self._note(shot.time, None, f"the game was recorded as {ending}, and is now seen as {self.result}")

    @property
    def disagreements(self) -> list[Disagreement]:
        found = (Disagreement(time, cell, what) for (cell, what), time in self._found.items())
        return sorted(found, key=lambda disagreement: disagreement.time)

    def _see(self, shot: Shot, frame: Frame) -> Position:
        watcher = self._watcher
        height, width = frame.shape[:2]
        if not watcher or watcher.view.scene.grid != shot.grid or watcher.view.shape != (height, width):
            scene = Scene(shot.grid, fit_palette(shot.grid, shot.grid.grounds(frame)))
            view = Placement(Rect(0, 0, width, height), (height, width), scene, self._recording.tolerance)
            watcher = self._watcher = Watcher(view)
        try:
            watcher.see(frame)
            if watcher.glimpse and shot.seen:
                settled = np.flatnonzero(watcher.memory.opened).tolist()
                watcher.study(
                    frame, [c for c in settled if c in watcher.memory.to_read and shot.seen.marks[c] in NUMBERS]
                )
            if watcher.memory.news:
                watcher.memory.deduce()
        except RestartedError:
            watcher.forget()
        except (MismatchError, Contradiction) as surprise:
            self._note(shot.time, None, f"today's reading contradicts itself: {surprise}")
            watcher.forget()
        self.result = watcher.result or self.result
        return watcher.memory.seen()

    def _compare(self, time: float, recorded: Position, today: Position) -> None:
        glimpse = self._watcher and self._watcher.glimpse
        for cell, (then, now) in enumerate(zip(recorded.marks, today.marks, strict=True)):
            if then in NUMBERS and now in NUMBERS and then != now:
                self._note(time, cell, f"was read as {then}, and is now read as {now}")
            elif then != COVERED and self._watcher and cell in self._watcher.memory.mines and glimpse:
                self._note(time, cell, "was seen open, and is now proved a mine")

    def _judge_clicks(self) -> None:
        """Hold each click to what the recorded numbers prove."""
        readings = [(shot.time, shot.seen) for shot in self._recording.shots if shot.seen]
        proved: dict[Position, Proofs] = {}
        for time, cell, why in self._recording.clicks:
            seen = next((seen for seen_at, seen in reversed(readings) if seen_at <= time), None)
            if seen is None or why == "first":
                continue
            try:
                proofs = proved[seen] = proved.get(seen) or prove(seen, thorough=True)
            except Contradiction:
                self._note(time, None, "the recorded numbers contradict each other")
                continue
            if why == "proved" and cell not in proofs.safe and seen.marks[cell] == COVERED:
                self._note(time, cell, "was dug as safe, which the recorded numbers do not prove")
            elif why == "flag" and cell not in proofs.mines:
                self._note(time, cell, "was flagged, but the recorded numbers do not prove a mine")
            elif why == "guess" and proofs.safe:
                self._note(time, cell, "was a guess, although a safe cell can now be proved")

    def _note(self, time: float, cell: Cell | None, what: str) -> None:
        self._found.setdefault((cell, what), time)
