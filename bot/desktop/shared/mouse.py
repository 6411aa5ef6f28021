"""A `Mouse` made of a driver, which sends the clicks, and of what the platform tells about the keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from bot.devices import Button, Point
from bot.errors import BotError
from bot.signals import signals_held

NOWHERE = Point(-10_000, -10_000)  # for a pointer that is on no monitor that we can see


class Driver(Protocol):
    """One way to work the mouse."""

    def position(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def click(self, point: Point, button: Button) -> bool:
        """False if nothing was pressed, because the pointer would not go there."""

    def close(self) -> None:
        return None  # most hold nothing open


class DesktopMouse:
    def __init__(
        self, driver: Driver, modifier_held: Callable[[], bool], why_ignored: Callable[[], str | None]
    ) -> None:
        self._driver, self.modifier_held, self.why_ignored = driver, modifier_held, why_ignored

    def position(self) -> Point:
        return self._driver.position()

    def move(self, point: Point) -> None:
        self._driver.move(point)

    def click(self, point: Point, button: Button) -> bool:
        return not self.modifier_held() and self._driver.click(point, button)


@contextmanager
def whole_action() -> Iterator[None]:
    """Hold signals back until the action is over, so that no button stays down and Xlib keeps no lock."""
    with signals_held():
        try:
            yield
        except Exception as error:  # each library and platform has errors of its own
            raise BotError(f"the mouse stopped working ({error}). Check that the desktop is still open.") from error
