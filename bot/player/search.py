"""Looks for the board on every monitor, and waits for the user to bring it into view."""

from collections.abc import Callable
from contextlib import suppress

from bot.board import Difficulty
from bot.devices import Devices, Rect, Screen
from bot.errors import BotError
from bot.player.guard import Guard
from bot.tracker.placement import Placement
from bot.vision import TOLERANCE, NoBoardError, find_scene
from bot.vision.locate import PartialBoardError

_PAUSE = 0.1  # seconds between searches
_NEARBY = 80
_OVERHANG = 1.5  # pixels of the board that may lie past the edge of what was seen


def wait_for_board(
    devices: Devices,
    difficulty: Difficulty | None,
    seconds: float,
    say: Callable[[str], None],
    tolerance: int = TOLERANCE,
    near: Rect | None = None,
) -> Placement:
    """Return as soon as a whole board is in view: anywhere, or `near` one place. It clicks nothing."""
    guard = Guard(devices)
    deadline = devices.clock.now() + seconds
    said = False
    while True:
        guard.check()
        try:
            view = find_view(devices.screen, tolerance, near)
        except NoBoardError as error:
            if devices.clock.now() >= deadline:
                cure = (type(error) is NoBoardError and devices.screen.why_blind()) or error.cure_for_screen
                raise BotError(f"{error.cause} after {seconds:g} s. {cure}") from None
            if not said:
                say(f"Waiting up to {seconds:g} s for a whole board: switch to the Minesweeper tab. Esc stops.")
                said = True
            devices.clock.sleep(_PAUSE)
            continue
        if difficulty not in (None, view.difficulty):
            assert difficulty
            raise BotError(
                f"the board on screen is {view.difficulty.name}, not {difficulty.name}. "
                f"Choose {difficulty.name.title()} in the game, or leave --difficulty out."
            )
        return view


def find_view(screen: Screen, tolerance: int, near: Rect | None = None) -> Placement:
    monitors = screen.monitors()
    if near:
        around = Rect(near.left - _NEARBY, near.top - _NEARBY, near.width + 2 * _NEARBY, near.height + 2 * _NEARBY)
        monitors = [part for monitor in monitors if (part := around.overlap(monitor)).width and part.height]
    failure = NoBoardError  # the class: a caught error would keep its screenshot alive, in a reference cycle
    for monitor in monitors:
        try:
            return _view_in(screen, monitor, tolerance)
        except NoBoardError as error:
            failure = failure if type(error) is NoBoardError else type(error)
    if len(monitors) > 1 and failure is PartialBoardError:
        with suppress(BotError):  # monitors of unlike sizes leave corners that cannot be grabbed
            return _view_in(screen, Rect.around(monitors), tolerance)
    raise failure


def _view_in(screen: Screen, area: Rect, tolerance: int) -> Placement:
    frame = screen.grab(area)
    scene = find_scene(frame)
    left, top, width, height = scene.grid.box
    if max(-left, -top, left + width - frame.shape[1], top + height - frame.shape[0]) > _OVERHANG:
        raise PartialBoardError
    view = Placement.of(scene, area, frame, tolerance)
    if not scene.panel and view.reader.is_obstructed(screen.grab(view.region)):
        raise PartialBoardError
    return view
