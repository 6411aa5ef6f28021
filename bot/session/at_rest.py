"""Reads the game that a person is playing, once it is at rest. It touches nothing."""

from collections.abc import Callable

from bot.assumptions import MisreadTotal
from bot.board import NUMBERS, UNREAD, UNSEEN, Position
from bot.camera import Camera
from bot.devices import Devices
from bot.errors import BotError
from bot.google.timing import TIMING
from bot.session.search import wait_for_board
from bot.tracker import Placement, Tracker, Visibility
from bot.vision import Reading, Total
from bot.wording import listing, row_and_column

_POLL = 0.03  # seconds
_LONGEST_WATCH = TIMING.flag_flight + TIMING.turf_life  # before the board is looked for afresh


class _NotAtRestError(BotError):
    """Another look may do better."""


def read_at_rest(
    devices: Devices, seconds: float, say: Callable[[str], None], tolerance: int, mines: int | None = None
) -> tuple[Placement, Reading]:
    """Wait for a board with no turf in the air, which the tracker and the reader of stills read alike and in full."""
    deadline = devices.clock.now() + seconds
    found = wait_for_board(devices, None, seconds, say, tolerance)
    while True:
        try:
            first = _with_total(found, mines)
            (placement, reading), fault = _watch(devices, first), None
        except _NotAtRestError as error:
            fault = error
            devices.clock.sleep(TIMING.turf_shift)
        else:
            if reading.state.ended:
                return placement, reading
        # The board may have moved meanwhile, and its total was read from the counter and flags that may have flown.
        before, found = found, wait_for_board(devices, None, seconds, say, tolerance)
        if not fault and found.board == before.board and found.coincides(before):
            if placement.board != first.board:
                say(str(MisreadTotal(first.board.mines)))
            return placement, reading
        if devices.clock.now() >= deadline:
            raise fault or BotError("the board keeps moving. Leave the page still, and ask again.")


def _with_total(placement: Placement, mines: int | None) -> Placement:
    scene = placement.scene
    if mines is not None:
        return placement.with_mines(mines)
    if scene.total is Total.UNKNOWN and not scene.panel:
        raise BotError("this board's number of mines cannot be read. Bring its header into view, or give --mines.")
    return placement


def _watch(devices: Devices, placement: Placement) -> tuple[Placement, Reading]:
    """The placement comes back with the usual total, if the numbers have ruled out the counter's."""
    camera, tracker = Camera(devices.screen, devices.clock), Tracker(placement)
    deadline = devices.clock.now() + _LONGEST_WATCH
    while True:
        frame, time = camera.next_frame(placement.region)
        seen = tracker.see(frame, time)
        if seen.result:
            return placement, Reading(seen.shown(), seen.result)
        if tracker.placement.board != placement.board:
            return _watch(devices, tracker.placement)
        fault = "the board keeps changing, or something lies over it. Leave it still and in plain view, and ask again."
        if seen.surprises:
            raise _NotAtRestError(f"the board was misread, or its mine total is wrong: {seen.surprises[-1]}")
        if seen.settled and not seen.flags.wake:
            reading = tracker.placement.read(frame)
            if not (doubtful := _doubtful(seen.shown(), reading.position)) and not reading.state.ended:
                return placement, reading
            fault = (
                f"{doubtful or 'the board'} cannot be read for certain. Move away whatever lies over it, and ask again."
            )
        if time >= deadline or seen.visibility is Visibility.REPLACED:
            raise _NotAtRestError(fault)
        devices.clock.sleep(_POLL)


def _doubtful(tracked: Position, read: Position) -> str:
    """The cells that are unread, or that the two do not agree on. The tracker skips numbers that teach nothing."""
    cells = [
        cell
        for cell, (one, other) in enumerate(zip(tracked.marks, read.marks, strict=True))
        if other == UNREAD or not (one == other or (one == UNSEEN and other in NUMBERS))
    ]
    return listing(map(row_and_column(read.board), cells), most=3)
