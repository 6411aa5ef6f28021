"""Chooses the mouse, and clicks through Quartz, pyautogui or pynput."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Protocol

from bot.desktop import system, windows
from bot.desktop.x11_mouse import X11Mouse
from bot.devices import Button, Mouse, Point
from bot.errors import BotError

PATIENCE = 0.25  # seconds for a move to be carried out; macOS takes up to 0.01
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


class ClosableMouse(Mouse, Protocol):
    def close(self) -> None: ...


def open_mouse(library: str | None, allow_wayland: bool) -> ClosableMouse:
    """`library` is "pynput", "pyautogui" or None for the platform's fastest way."""
    left_handed = system.is_windows() and windows.swaps_buttons()
    if system.is_x11():
        mouse = X11Mouse(allow_wayland)  # which also checks the server
        if library is None:
            return mouse
        mouse.close()
        left_handed = mouse.left_handed
    elif system.is_mac() and library is None:
        return QuartzMouse()
    left, right = ("right", "left") if left_handed else ("left", "right")
    names = {Button.LEFT: left, Button.RIGHT: right, Button.MIDDLE: "middle"}
    return PynputMouse(names) if library == "pynput" else PyautoguiMouse(names)


class QuartzMouse:
    """On macOS. Each event carries its own position, so a press need not wait for the pointer to arrive."""

    def __init__(self) -> None:
        self._quartz = quartz = system.load("Quartz")
        self._buttons = {
            Button.LEFT: (quartz.kCGMouseButtonLeft, quartz.kCGEventLeftMouseDown, quartz.kCGEventLeftMouseUp),
            Button.RIGHT: (quartz.kCGMouseButtonRight, quartz.kCGEventRightMouseDown, quartz.kCGEventRightMouseUp),
            Button.MIDDLE: (quartz.kCGMouseButtonCenter, quartz.kCGEventOtherMouseDown, quartz.kCGEventOtherMouseUp),
        }

    def position(self) -> Point:
        with _whole_action():
            place = self._quartz.CGEventGetLocation(self._quartz.CGEventCreate(None))
        return Point(round(place.x), round(place.y))

    def move(self, point: Point) -> None:
        self._post(point, self._quartz.kCGMouseButtonLeft, self._quartz.kCGEventMouseMoved)

    def click(self, point: Point, button: Button) -> None:
        number, press, release = self._buttons[button]
        self.move(point)
        self._post(point, number, press, release)

    def why_ignored(self) -> str | None:
        return system.why_ignored()

    def close(self) -> None:
        """Every event was posted when its action returned."""

    def _post(self, point: Point, button: int, *kinds: int) -> None:
        quartz = self._quartz
        with _whole_action():
            for kind in kinds:
                event = quartz.CGEventCreateMouseEvent(None, kind, (point.x, point.y), button)
                quartz.CGEventPost(quartz.kCGHIDEventTap, event)


class PyautoguiMouse:
    def __init__(self, names: dict[Button, str]) -> None:
        """`names` are the library's names for the buttons that reach the page as such."""
        self._gui = system.load("pyautogui")
        self._gui.PAUSE = 0
        self._gui.FAILSAFE = False  # the loop watches the corners itself, on every monitor
        self._buttons = names

    def position(self) -> Point:
        with _whole_action():
            x, y = self._gui.position()
        return Point(x, y)

    def move(self, point: Point) -> None:
        with _whole_action():
            self._gui.moveTo(*point)

    def click(self, point: Point, button: Button) -> None:
        with _whole_action():
            self._gui.click(*point, button=self._buttons[button])

    def why_ignored(self) -> str | None:
        return system.why_ignored()

    def close(self) -> None:
        """Every action was complete when it returned."""


class PynputMouse:
    def __init__(self, names: dict[Button, str]) -> None:
        library = system.load("pynput").mouse
        self._controller = library.Controller()
        self._buttons = {button: library.Button[name] for button, name in names.items()}

    def position(self) -> Point:
        with _whole_action():
            x, y = self._controller.position
        return Point(round(x), round(y))

    def move(self, point: Point) -> None:
        with _whole_action():
            self._controller.position = point

    def click(self, point: Point, button: Button) -> None:
        with _whole_action():
            self._controller.position = point
            self._await_pointer(point)
            self._controller.click(self._buttons[button])

    def why_ignored(self) -> str | None:
        return system.why_ignored()

    def close(self) -> None:
        # On X11 pynput would close this itself, with a traceback if the display is gone.
        if display := vars(self._controller).pop("_display", None):
            with suppress(Exception):
                display.close()

    def _await_pointer(self, point: Point) -> None:
        """pynput presses wherever the pointer is, and on macOS that may still be the previous cell."""
        deadline = time.perf_counter() + PATIENCE
        while self.position() != point:
            if time.perf_counter() > deadline:
                cure = self.why_ignored() or "Let go of the mouse, and start again."
                raise BotError(f"the pointer does not go where it is sent. {cure}")
            time.sleep(0.001)


@contextmanager
def _whole_action() -> Iterator[None]:
    """Hold signals back until the action is over, so that no button stays down and Xlib keeps no lock."""
    held: list[int] = []
    try:
        with ExitStack() as handlers:
            if threading.current_thread() is threading.main_thread():
                for number in ENDING_SIGNALS:
                    handlers.callback(signal.signal, number, signal.getsignal(number))
                    signal.signal(number, lambda number, _: held.append(number))
            yield
    except BotError:
        raise
    except Exception as error:  # each library and platform has errors of its own
        raise system.mouse_failure(error) from error
    finally:
        if held:
            signal.raise_signal(held[0])
