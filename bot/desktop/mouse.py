"""Keeps the promise of `Mouse.click` for any driver, and drives the mouse through Quartz, pyautogui or pynput."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Protocol

from bot.desktop import system, windows
from bot.desktop.keyboard import Keyboard
from bot.desktop.x11_mouse import X11Mouse
from bot.devices import Arrival, Button, Point
from bot.signals import signals_held

PATIENCE = 0.25  # seconds for a move to be carried out; macOS takes up to 0.01


class Driver(Protocol):
    """One way to work the mouse."""

    def position(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def click(self, point: Point, button: Button) -> bool:
        """False if nothing was pressed, because the pointer would not go there."""

    def close(self) -> None: ...


class Witness(Protocol):
    """What the platform can tell about a click, whichever driver sends it."""

    def modifier_held(self) -> bool: ...

    def ready(self, keys_touched: bool) -> bool:
        """Whether a click may go out. Unless `keys_touched`, no modifier key has gone down since the last call."""

    def arrived(self, point: Point) -> bool:
        """Whether the click that was just sent has got through, with no modifier key down."""


class DesktopMouse:
    def __init__(self, driver: Driver, witness: Witness, keyboard: Keyboard) -> None:
        self._driver, self._witness, self._keyboard = driver, witness, keyboard
        self._presses: int | None = None

    def position(self) -> Point:
        return self._driver.position()

    def move(self, point: Point) -> None:
        self._driver.move(point)

    def click(self, point: Point, button: Button) -> Arrival:
        earlier, self._presses = self._presses, self._keyboard.modifier_presses()
        keys_touched = self._presses is None or self._presses != earlier
        if not (self._witness.ready(keys_touched) and self._driver.click(point, button)):
            return Arrival.WITHHELD
        # Only the listener knows of a key that went down and came up again while the click was on its way.
        whole = self._witness.arrived(point) and self._keyboard.modifier_presses() == self._presses
        return Arrival.WHOLE if whole else Arrival.DOUBTFUL

    def modifier_held(self) -> bool:
        return self._witness.modifier_held()

    def why_ignored(self) -> str | None:
        return system.why_ignored()


class KeyWitness:
    """For Windows and macOS, which put each event in one queue and never hold the pointer back for a window."""

    def __init__(self, modifier_held: Callable[[], bool]) -> None:
        self._modifier_held = modifier_held

    def modifier_held(self) -> bool:
        return self._modifier_held()

    def ready(self, keys_touched: bool) -> bool:
        return not self.modifier_held()

    def arrived(self, point: Point) -> bool:
        return not self.modifier_held()


@contextmanager
def open_mouse(library: str | None, allow_wayland: bool) -> Iterator[tuple[Driver, Witness]]:
    """`library` is "pynput", "pyautogui" or None for the platform's fastest way."""
    with ExitStack() as opened:
        own: Driver | None = None
        witness: Witness
        left_handed = False
        if system.is_x11():
            own = witness = mouse = opened.enter_context(closing(X11Mouse(allow_wayland)))
            left_handed = mouse.left_handed
        elif system.is_mac():
            own = quartz = QuartzMouse()
            witness = KeyWitness(quartz.modifier_held)
        else:
            witness, left_handed = KeyWitness(windows.modifier_held), windows.swaps_buttons()
        if library or not own:
            left, right = ("right", "left") if left_handed else ("left", "right")
            names = {Button.LEFT: left, Button.RIGHT: right, Button.MIDDLE: "middle"}
            own = PynputMouse(names) if library == "pynput" else PyautoguiMouse(names)
            opened.callback(own.close)
        yield own, witness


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

    def click(self, point: Point, button: Button) -> bool:
        number, press, release = self._buttons[button]
        self.move(point)
        self._post(point, number, press, release)
        return True

    def modifier_held(self) -> bool:
        quartz = self._quartz
        keys = quartz.kCGEventFlagMaskShift | quartz.kCGEventFlagMaskControl
        keys |= quartz.kCGEventFlagMaskAlternate | quartz.kCGEventFlagMaskCommand
        return bool(quartz.CGEventSourceFlagsState(quartz.kCGEventSourceStateCombinedSessionState) & keys)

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

    def click(self, point: Point, button: Button) -> bool:
        if there := _bring_pointer(self, point):
            with _whole_action():
                self._gui.click(*point, button=self._buttons[button])
        return there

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

    def click(self, point: Point, button: Button) -> bool:
        if there := _bring_pointer(self, point):
            with _whole_action():
                self._controller.click(self._buttons[button])
        return there

    def close(self) -> None:
        # On X11 pynput would close this itself, with a traceback if the display is gone.
        if display := vars(self._controller).pop("_display", None):
            with suppress(Exception):
                display.close()


def _bring_pointer(driver: Driver, point: Point) -> bool:
    """The libraries press wherever the pointer is, so it must be seen to have arrived.

    On macOS a move takes a moment. On Windows a move across monitors can end in the wrong place, and must be repeated.
    """
    deadline = time.perf_counter() + PATIENCE
    driver.move(point)
    while driver.position() != point:
        if time.perf_counter() > deadline:
            return False
        time.sleep(0.001)
        driver.move(point)
    return True


@contextmanager
def _whole_action() -> Iterator[None]:
    """Hold signals back until the action is over, so that no button stays down and Xlib keeps no lock."""
    with signals_held():
        try:
            yield
        except Exception as error:  # each library and platform has errors of its own
            raise system.mouse_failure(error) from error
