"""Drives the mouse through pyautogui or pynput."""

import time
from contextlib import suppress
from typing import Any

from bot.desktop.shared.mouse import Driver, whole_action
from bot.devices import Button, Point

PATIENCE = 0.25  # seconds for a move to be carried out; macOS takes up to 0.01


def library_mouse(name: str, library: Any, left_handed: bool = False) -> Driver:
    """A mouse that is set up for the left hand swaps injected clicks too."""
    left, right = ("right", "left") if left_handed else ("left", "right")
    names = {Button.LEFT: left, Button.RIGHT: right, Button.MIDDLE: "middle"}
    return PynputMouse(library.mouse, names) if name == "pynput" else PyautoguiMouse(library, names)


class PyautoguiMouse:
    def __init__(self, gui: Any, names: dict[Button, str]) -> None:
        self._gui, self._buttons = gui, names
        self._usual = gui.PAUSE, gui.FAILSAFE  # which belong to the program that we may be part of
        gui.PAUSE, gui.FAILSAFE = 0, False  # the loop watches the corners itself, on every monitor

    def position(self) -> Point:
        with whole_action():
            return Point(*self._gui.position())

    def move(self, point: Point) -> None:
        with whole_action():
            self._gui.moveTo(*point)

    def click(self, point: Point, button: Button) -> bool:
        if there := _bring_pointer(self, point):
            with whole_action():
                self._gui.click(*point, button=self._buttons[button])
        return there

    def close(self) -> None:
        self._gui.PAUSE, self._gui.FAILSAFE = self._usual


class PynputMouse:
    def __init__(self, library: Any, names: dict[Button, str]) -> None:
        self._controller = library.Controller()
        self._buttons = {button: library.Button[name] for button, name in names.items()}

    def position(self) -> Point:
        with whole_action():
            return Point(*map(round, self._controller.position))

    def move(self, point: Point) -> None:
        with whole_action():
            self._controller.position = point

    def click(self, point: Point, button: Button) -> bool:
        if there := _bring_pointer(self, point):
            with whole_action():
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
