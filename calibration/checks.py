"""Tries each device in turn, so that a failure names the one that is at fault."""

from collections.abc import Iterator

from bot.desktop.shared.platform import Keys
from bot.devices import Clock, Devices, Point, Rect
from bot.errors import BotError
from bot.invocation import command

POLL = 0.01
MOVE_PATIENCE = 2  # seconds; Wayland reports the pointer late
REST, REST_PATIENCE = 0.5, 5  # a pointer that has been still for so long has been let go
BLACK_PATIENCE = 5  # a bare X server is black until its first window is drawn
KEY_PATIENCE = 20
STRIDE = 60  # mouse units of the test move
SLACK = 2


def polls(clock: Clock, seconds: float, interval: float = POLL) -> Iterator[None]:
    """Yield at once, and then at intervals until the time is up."""
    deadline = clock.now() + seconds
    yield
    while clock.now() < deadline:
        clock.sleep(interval)
        yield


def check_capture(devices: Devices) -> list[Rect]:
    """Return the monitors, if any of them gives a picture."""
    screen = devices.screen
    monitors = screen.monitors()
    for _ in polls(devices.clock, BLACK_PATIENCE, 10 * POLL):
        if any(screen.grab(monitor)[..., :3].any() for monitor in monitors):
            return monitors
    cure = screen.why_blind() or "Wake and unlock the screen, and open the game on the bot's display."
    raise BotError(f"the screen capture is all black. {cure}")


def check_mouse(devices: Devices, monitor: Rect) -> None:
    """Make one known move. Only its length is checked: a constant offset is what pixelFix is for."""
    mouse = devices.mouse
    home = mouse.position()
    start = Point(monitor.left + monitor.width // 2, monitor.top + monitor.height // 2)
    mouse.move(start)
    for _ in polls(devices.clock, MOVE_PATIENCE):
        if mouse.position() == start:  # with an offset it never is
            break
    before = mouse.position()
    mouse.move(Point(start.x + STRIDE, start.y + STRIDE))
    if not any(_went_one_stride(before, mouse.position()) for _ in polls(devices.clock, MOVE_PATIENCE)):
        cure = mouse.why_ignored() or (
            "Keep your hand off the mouse. In a virtual machine or remote desktop, turn pointer integration off."
        )
        raise BotError(f"the pointer does not go where the bot sends it. {cure}")
    mouse.move(home)


def await_still_pointer(devices: Devices) -> None:
    """Give the hand that has just pressed Share, or started a game, time to let go."""
    clock = devices.clock
    place, moved_at = devices.mouse.position(), clock.now()
    for _ in polls(clock, REST_PATIENCE):
        if (latest := devices.mouse.position()) != place:
            place, moved_at = latest, clock.now()
        elif clock.now() >= moved_at + REST:
            return


def without_keys() -> str:
    return f"To calibrate without pressing any keys, run {command('calibrate --auto')}."


def check_stop_key(devices: Devices, keys: Keys) -> None:
    """Wait for the Esc that the user has been asked for."""
    for _ in polls(devices.clock, KEY_PATIENCE):
        if devices.stop_key.pressed():
            devices.clock.sleep(0.5)  # or the repeats of a held Esc would cancel the wizard
            keys.forget()
            return
        if devices.stop_key.interrupted():
            raise KeyboardInterrupt
    cure = keys.why_deaf() or "Press it on this computer's own keyboard, with no password box open."
    raise BotError(f"Esc was not heard within {KEY_PATIENCE} s. {cure} {without_keys()}")


def stop_if_asked(devices: Devices) -> None:
    if devices.stop_key.interrupted():
        raise KeyboardInterrupt
    if devices.stop_key.pressed():
        raise BotError("stopped by Esc. Nothing was saved.")


def _went_one_stride(before: Point, after: Point) -> bool:
    return all(abs(end - start - STRIDE) <= SLACK for start, end in zip(before, after, strict=True))
