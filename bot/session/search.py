"""Waits for the user to bring a board into view."""

from collections.abc import Callable

from bot.board import Difficulty
from bot.devices import Devices
from bot.player.guard import Guard
from bot.session.start import refuse_other
from bot.tracker import Placement
from bot.vision import TOLERANCE
from bot.watcher import Watcher


def wait_for_board(
    devices: Devices, wanted: Difficulty | None, seconds: float, say: Callable[[str], None], tolerance: int = TOLERANCE
) -> Placement:
    board = Watcher(devices.screen, devices.clock, tolerance, say, Guard(devices).sleep).wait_for(seconds)
    refuse_other(board, wanted)
    return board
