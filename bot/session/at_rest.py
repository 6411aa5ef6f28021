"""Reads the game that a person is playing, once it is at rest. It touches nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.board import NUMBERS, UNREAD, UNSEEN, Position
from bot.camera import Camera
from bot.devices import Devices
from bot.errors import BotError
from bot.google.timing import TIMING
from bot.player.guard import Guard
from bot.snapshot import Snapshot
from bot.tracker import Placement, Tracker, Visibility
from bot.watcher import Hindrance, Watcher
from bot.wording import listing, row_and_column, sentence

_POLL = 0.03  # seconds
_LONGEST_WATCH = TIMING.flag_flight + TIMING.turf_life  # before the board is looked for afresh

_RESTLESS = Hindrance("the board keeps changing, or something lies over it", "Leave it still and in plain view.")
_CHECKING = Hindrance("the board keeps moving", "Leave the page still.", grace=_LONGEST_WATCH)


def read_at_rest(
    devices: Devices, seconds: float, say: Callable[[str], None], tolerance: int, mines: int | None = None
) -> tuple[Placement, Snapshot]:
    """Wait for a board with no turf in the air, which the tracker and the reader of stills read alike and in full."""
    sitting = _Sitting(devices, mines)
    Watcher(devices.screen, devices.clock, tolerance, say, Guard(devices).sleep).wait_for(seconds, None, sitting.read)
    assert sitting.result
    return sitting.result


@dataclass
class _Sitting:
    devices: Devices
    mines: int | None
    result: tuple[Placement, Snapshot] | None = None
    _read_from: Placement | None = None

    def read(self, found: Placement) -> Hindrance | None:
        """A second search must find the same: the game may have moved or restarted, or its total been misread."""
        before, self._read_from = self._read_from, None
        if before and self.result and found.board == before.board and found.coincides(before):
            _, reading = self.result
            if found.read(found.found_in).position.marks == reading.position.marks:
                return None
        placement = found if self.mines is None else found.with_mines(self.mines)
        if placement.scene.mine_total.mines is None and not placement.scene.panel:
            raise BotError("this board's number of mines cannot be read. Bring its header into view, or give --mines.")
        if hindrance := self._watch(placement):
            return hindrance
        assert self.result
        self._read_from = found
        return None if self.result[1].state.ended else _CHECKING

    def _watch(self, placement: Placement) -> Hindrance | None:
        clock = self.devices.clock
        camera, tracker = Camera(self.devices.screen, clock), Tracker(placement)
        deadline = clock.now() + _LONGEST_WATCH
        if placement.over:
            self.result = placement, placement.read(placement.found_in)
            return None if self.result[1].state.ended else _RESTLESS
        while True:
            frame, time = camera.next_frame(placement.region)
            seen, hindrance = tracker.see(frame, time), _RESTLESS
            if tracker.placement.board != placement.board:  # the numbers have ruled out the counter's total
                return self._watch(tracker.placement)
            if seen.surprises:
                return Hindrance(
                    "the board was misread, or its mine total is wrong", sentence(seen.surprises[-1].rstrip("."))
                )
            if seen.settled and not seen.flags.wake:
                reading = tracker.placement.read(frame)
                if not (doubtful := _doubtful(seen.shown(), reading.position)):
                    self.result = placement, reading
                    return None
                hindrance = Hindrance(f"{doubtful} cannot be read for certain", "Move away whatever lies over it.")
            if time >= deadline or seen.result or seen.visibility is Visibility.REPLACED:
                return hindrance
            clock.sleep(_POLL)


def _doubtful(tracked: Position, read: Position) -> str:
    """The cells that are unread, or that the two do not agree on. The tracker skips numbers that teach nothing."""
    cells = [
        cell
        for cell, (one, other) in enumerate(zip(tracked.marks, read.marks, strict=True))
        if other == UNREAD or not (one == other or (one == UNSEEN and other in NUMBERS))
    ]
    return listing(map(row_and_column(read.board), cells), most=3)
