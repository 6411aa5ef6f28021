"""Runs a recording through today's tracker and solver, and lists where they disagree with it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.board import COVERED, NUMBERS, Cell, Position, State, has
from bot.devices import Frame, Rect
from bot.formats.recording import Recording, Shot
from bot.player.actions import Act
from bot.solver import PATIENT, Contradiction, Proofs, prove
from bot.tracker import Observation, Placement, Tracker, Visibility
from bot.vision import Scene
from bot.vision.palette import fit_palette


class Disagreement(NamedTuple):
    time: float
    cell: Cell | None
    what: str


class Audit:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._found: dict[tuple[Cell | None, str], float] = {}

    def watch(self, frames: Iterable[Frame]) -> Iterator[tuple[Shot, Frame, Position]]:
        """Yields each frame with all that today's tracker has read by then."""
        tracker, surprises = None, 0
        for shot, frame in zip(self._recording.shots, frames, strict=True):
            if not tracker or tracker.placement.scene.grid != shot.grid:
                tracker, surprises = Tracker(self._placement(shot, frame)), 0
            seen = tracker.see(frame, shot.time)
            for surprise in seen.surprises[surprises:]:
                self._note(shot.time, None, f"today's reading contradicts itself: {surprise}")
            surprises = len(seen.surprises)
            if shot.seen and seen.visibility is not Visibility.REPLACED:
                self._compare(shot.seen, seen)
            yield shot, frame, seen.known.seen()
        self._judge_clicks()
        ending = self._recording.ending
        if seen.result and ending in (State.WON, State.LOST) and ending != seen.result:
            self._note(seen.time, None, f"the game was recorded as {ending}, and is now seen as {seen.result}")

    @property
    def disagreements(self) -> list[Disagreement]:
        found = (Disagreement(time, cell, what) for (cell, what), time in self._found.items())
        return sorted(found, key=lambda disagreement: disagreement.time)

    def _placement(self, shot: Shot, frame: Frame) -> Placement:
        height, width = frame.shape[:2]
        scene = Scene(shot.grid, fit_palette(shot.grid, shot.grid.grounds(frame)))
        return Placement(Rect(0, 0, width, height), scene, self._recording.tolerance, frame)

    def _compare(self, recorded: Position, seen: Observation) -> None:
        for cell, (then, now) in enumerate(zip(recorded.marks, seen.known.position.marks, strict=True)):
            if then in NUMBERS and now in NUMBERS and then != now:
                self._note(seen.time, cell, f"was read as {then}, and is now read as {now}")
            elif then != COVERED and has(seen.known.mines, cell):
                self._note(seen.time, cell, "was seen open, and is now proved a mine")

    def _judge_clicks(self) -> None:
        """Hold each click to what the recorded numbers prove."""
        readings = [(shot.time, shot.seen) for shot in self._recording.shots if shot.seen]
        times = [time for time, _ in readings]
        for time, cell, why in self._recording.clicks:
            if why != Act.FIRST and (before := bisect_right(times, time)):
                position = readings[before - 1][1]
                try:
                    what = _fault(why, cell, position, _proofs(position))
                except Contradiction:
                    self._note(time, None, "the recorded numbers contradict each other")
                else:
                    if what:
                        self._note(time, cell, what)

    def _note(self, time: float, cell: Cell | None, what: str) -> None:
        self._found.setdefault((cell, what), time)


@lru_cache(maxsize=1)
def _proofs(position: Position) -> Proofs:
    return prove(position, thorough=True, budget=PATIENT)


def _fault(why: str, cell: Cell, position: Position, proofs: Proofs) -> str | None:
    """A search that was cut short may have missed a proof, so only what it did prove can accuse a click.

    A chord is as safe as the flags round it, which are judged by themselves.
    """
    if why == Act.GUESS:
        return "was a guess, although a safe cell can now be proved" if proofs.safe else None
    if why == Act.FLAG:
        wrong = cell in proofs.safe if proofs.cut_short else cell not in proofs.mines
        return "was flagged, but the recorded numbers do not prove a mine" if wrong else None
    if why in (Act.PROVED, Act.PROBE) and position.marks[cell] == COVERED:
        wrong = cell in proofs.mines if proofs.cut_short else cell not in proofs.safe
        verb = "dug" if why == Act.PROVED else "clicked"
        return f"was {verb} as safe, which the recorded numbers do not prove" if wrong else None
    return None
