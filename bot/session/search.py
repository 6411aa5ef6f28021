"""Waits for the user to bring a board into view."""

from collections.abc import Callable

from bot.board import Difficulty
from bot.camera import find_placement
from bot.devices import Devices, Rect
from bot.player.guard import Guard
from bot.player.stops import Cause, StoppedError
from bot.tracker import Placement
from bot.vision import TOLERANCE, NoBoardError

_PAUSE = 0.1  # seconds between searches


def wait_for_board(
    devices: Devices,
    difficulty: Difficulty | None,
    seconds: float,
    say: Callable[[str], None],
    tolerance: int = TOLERANCE,
    near: Rect | None = None,
    guard: Guard | None = None,
    mines: int | None = None,
) -> Placement:
    """Return as soon as a whole board is in view: anywhere, or `near` one place. It clicks nothing."""
    guard = guard or Guard(devices)
    deadline = devices.clock.now() + seconds
    said = False
    while True:
        guard.check()
        try:
            placement = find_placement(devices.screen, tolerance, near)
        except NoBoardError as error:
            if devices.clock.now() >= deadline:
                cure = (type(error) is NoBoardError and devices.screen.why_blind()) or error.cure_for_screen
                raise StoppedError(Cause.NO_BOARD, f"{error.cause} after {seconds:g} s. {cure}") from None
            if not said:
                say(f"Waiting up to {seconds:g} s for a whole board: switch to the Minesweeper tab.")
                said = True
            devices.clock.sleep(_PAUSE)
            continue
        if mines is not None:
            placement = placement.with_mines(mines)
        if difficulty and not placement.has_size_of(difficulty.board):
            raise StoppedError(
                Cause.WRONG_BOARD,
                f"the board on screen is {placement.name}, not {difficulty.name}. "
                f"Add --switch to have {difficulty.name.title()} picked in the game's menu, or leave --difficulty out.",
            )
        return placement
