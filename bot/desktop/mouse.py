"""The mouse, through pynput on Linux and pyautogui on Windows and macOS."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.desktop import system, x11
from bot.devices import Button, Point
from bot.errors import BotError

PATIENCE = 0.25  # seconds for a move to be carried out; macOS takes up to 0.01


def open_mouse(library: str | None, allow_wayland: bool) -> "PyautoguiMouse | PynputMouse":
    if not system.is_x11():
        if library == "pynput":
            return PynputMouse()
        # Windows swaps injected buttons for the left-handed, and only there does pyautogui know of it.
        return PyautoguiMouse("primary", "secondary") if system.is_windows() else PyautoguiMouse("left", "right")
    mouse = PynputX11Mouse(allow_wayland)  # which also checks the server
    if library != "pyautogui":
        return mouse
    mouse.close()
    return PyautoguiMouse("right", "left") if mouse.left_handed else PyautoguiMouse("left", "right")


class PyautoguiMouse:
    def __init__(self, left: str, right: str) -> None:
        """`left` and `right` are pyautogui's names for the buttons that reach the page as such."""
        self._gui = system.load("pyautogui")
        self._gui.PAUSE = 0
        self._gui.FAILSAFE = False  # the loop watches the corners itself, on every monitor
        self._buttons = {Button.LEFT: left, Button.RIGHT: right}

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
    def __init__(self) -> None:
        library = system.load("pynput").mouse
        self._controller = library.Controller()
        self._buttons = {Button.LEFT: library.Button.left, Button.RIGHT: library.Button.right}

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
        """Every action was complete when it returned."""

    def _await_pointer(self, point: Point) -> None:
        """pynput presses wherever the pointer is, and on macOS that may still be the previous cell."""
        deadline = time.perf_counter() + PATIENCE
        while self.position() != point:
            if time.perf_counter() > deadline:
                cure = self.why_ignored() or "Let go of the mouse, and start again."
                raise BotError(f"the pointer does not go where it is sent. {cure}")
            time.sleep(0.001)


class PynputX11Mouse(PynputMouse):
    """Clicks on the controller's own connection, which keeps its requests in order, in a single write.

    Left to itself the controller waits for the server after each of move, press and release: three round trips,
    and time for the user's hand to come between the move and the press.
    """

    MOTION, PRESS, RELEASE = 6, 4, 5  # event codes of the X protocol

    def __init__(self, allow_wayland: bool) -> None:
        super().__init__()
        self._display = self._controller._display
        x11.check_server(self._display, allow_wayland)
        self.left_handed = x11.swaps_buttons(self._display)
        if self.left_handed:
            self._buttons = {Button.LEFT: self._buttons[Button.RIGHT], Button.RIGHT: self._buttons[Button.LEFT]}

    def position(self) -> Point:
        with _whole_action():
            pointer = self._display.screen().root.query_pointer()  # one round trip, where the controller makes two
        return Point(pointer.root_x, pointer.root_y)

    def click(self, point: Point, button: Button) -> None:
        with _whole_action():
            self._display.xtest_fake_input(self.MOTION, x=point.x, y=point.y)
            self._display.xtest_fake_input(self.PRESS, self._buttons[button].value)
            self._display.xtest_fake_input(self.RELEASE, self._buttons[button].value)
            self._display.flush()

    def close(self) -> None:
        with suppress(BotError):  # the display may be gone, which has been reported
            self.position()  # the server may drop what it has not yet read from a closed connection
        del self._controller._display  # or pynput would close it too, noisily if the display is gone
        with suppress(Exception):
            self._display.close()


@contextmanager
def _whole_action() -> Iterator[None]:
    """Hold Ctrl-C back until the action is over, so that no button stays down and Xlib keeps no lock."""
    held: list[int] = []
    gets_signals = threading.current_thread() is threading.main_thread()
    if gets_signals:
        previous = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    except BotError:
        raise
    except Exception as error:  # each library and platform has errors of its own
        raise BotError(f"the mouse stopped working ({error}). Check that the desktop is still open.") from error
    finally:
        if gets_signals:
            signal.signal(signal.SIGINT, previous)
        if held:
            signal.raise_signal(signal.SIGINT)
