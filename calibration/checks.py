"""Tries each device in turn, so that a failure names the one that is at fault."""

from collections.abc import Callable

from bot.desktop.shared.platform import Keys
from bot.devices import Devices, Point, Rect
from bot.errors import BotError
from bot.invocation import command

POLL = 0.01
MOVE_PATIENCE = 2  # seconds; Wayland reports the pointer late
REST, REST_PATIENCE = 0.5, 5  # a pointer that has been still for so long has been let go
BLACK_PATIENCE = 5  # a bare X server is black until its first window is drawn
KEY_PATIENCE = 20
STRIDE = 60  # mouse units of the test move
SLACK = 2


def check_capture(devices: Devices) -> list[Rect]:
    """Return the monitors, if any of them gives a picture."""
    screen = devices.screen
    monitors = screen.monitors()
    deadline = devices.clock.now() + BLACK_PATIENCE
    while not any(screen.grab(monitor)[..., :3].any() for monitor in monitors):
        if devices.clock.now() > deadline:
            cure = screen.why_blind() or "Wake and unlock the screen, and open the game on the bot's display."
            raise BotError(f"the screen capture is all black. {cure}")
        devices.clock.sleep(10 * POLL)
    return monitors


def check_mouse(devices: Devices, monitor: Rect) -> None:
    """Make one known move. Only its length is checked: a constant offset is what pixelFix is for."""
    mouse = devices.mouse
    home = mouse.position()
    start = Point(monitor.left + monitor.width // 2, monitor.top + monitor.height // 2)
    mouse.move(start)
    _comes_true(devices, lambda: mouse.position() == start)  # with an offset it never does
    before = mouse.position()
    mouse.move(Point(start.x + STRIDE, start.y + STRIDE))
    if not _comes_true(devices, lambda: _went_one_stride(before, mouse.position())):
        cure = mouse.why_ignored() or (
            "Keep your hand off the mouse. In a virtual machine or remote desktop, turn pointer integration off."
        )
        raise BotError(f"the pointer does not go where the bot sends it. {cure}")
    mouse.move(home)


def await_still_pointer(devices: Devices) -> None:
    """Give the hand that has just pressed Share, or started a game, time to let go."""
    clock = devices.clock
    place, moved_at = devices.mouse.position(), clock.now()
    deadline = moved_at + REST_PATIENCE
    while clock.now() < min(moved_at + REST, deadline):
        clock.sleep(POLL)
        if (latest := devices.mouse.position()) != place:
            place, moved_at = latest, clock.now()


def without_keys() -> str:
    return f"To calibrate without pressing any keys, run {command('calibrate --auto')}."


def check_stop_key(devices: Devices, keys: Keys) -> None:
    """Wait for the Esc that the user has been asked for."""
    deadline = devices.clock.now() + KEY_PATIENCE
    while not devices.stop_key.pressed():
        if devices.stop_key.interrupted():
            raise KeyboardInterrupt
        if devices.clock.now() > deadline:
            cure = keys.why_deaf() or "Press it on this computer's own keyboard, with no password box open."
            raise BotError(f"Esc was not heard within {KEY_PATIENCE} s. {cure} {without_keys()}")
        devices.clock.sleep(POLL)
    devices.clock.sleep(0.5)  # or the repeats of a held Esc would cancel the wizard
    keys.forget()


def stop_if_asked(devices: Devices) -> None:
    if devices.stop_key.interrupted():
        raise KeyboardInterrupt
    if devices.stop_key.pressed():
        raise BotError("stopped by Esc. Nothing was saved.")


def _comes_true(devices: Devices, test: Callable[[], bool]) -> bool:
    deadline = devices.clock.now() + MOVE_PATIENCE
    while not test():
        if devices.clock.now() > deadline:
            return False
        devices.clock.sleep(POLL)
    return True


def _went_one_stride(before: Point, after: Point) -> bool:
    return all(abs(end - start - STRIDE) <= SLACK for start, end in zip(before, after, strict=True))
