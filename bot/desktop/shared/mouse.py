"""Keeps the promise of `Mouse.click`: a driver sends the click, and a witness tells what became of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from bot.desktop.shared.keyboard import Keyboard
from bot.devices import Arrival, Button, Point
from bot.errors import BotError
from bot.signals import signals_held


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
    def __init__(
        self, driver: Driver, witness: Witness, keyboard: Keyboard, why_ignored: Callable[[], str | None]
    ) -> None:
        self._driver, self._witness, self._keyboard, self._why_ignored = driver, witness, keyboard, why_ignored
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
        return self._why_ignored()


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
def whole_action() -> Iterator[None]:
    """Hold signals back until the action is over, so that no button stays down and Xlib keeps no lock."""
    with signals_held():
        try:
            yield
        except Exception as error:  # each library and platform has errors of its own
            raise BotError(f"the mouse stopped working ({error}). Check that the desktop is still open.") from error
