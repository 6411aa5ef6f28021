"""The mouse on macOS."""

import time

from bot.desktop.mac import permissions
from bot.desktop.mac.applications import bring_forward
from bot.desktop.shared.libraries import load
from bot.desktop.shared.mouse import DesktopMouse, Driver, whole_action
from bot.devices import Button, Point

_PARTING_TIME, _POSTING_TIME = 0.25, 0.02  # seconds
_CTRL = 0x3B  # a virtual key code


class MacMouse(DesktopMouse):
    """A browser that is not the active program takes a click only as the order to become it."""

    def __init__(self, driver: Driver) -> None:
        super().__init__(driver, modifier_held, permissions.why_ignored)
        self._has_clicked = False
        self._goal: Point | None = None

    def move(self, point: Point) -> None:
        self._goal = point
        super().move(point)

    def click(self, point: Point, button: Button) -> bool:
        if not self._has_clicked:
            bring_forward(point)  # if macOS refuses, this click does it, and is lost like any dropped click
        if pressed := super().click(point, button):
            self._has_clicked, self._goal = True, point
        return pressed

    def close(self) -> None:
        """macOS drops the events that are still pending when a process ends."""
        deadline = time.perf_counter() + _PARTING_TIME
        while self._goal and self.position() != self._goal and time.perf_counter() < deadline:
            time.sleep(0.002)


class QuartzMouse(Driver):
    """Each event carries its own position, so a press need not wait for the pointer to arrive."""

    def __init__(self) -> None:
        self._quartz = quartz = load("Quartz")
        self._buttons = {
            Button.LEFT: (quartz.kCGMouseButtonLeft, quartz.kCGEventLeftMouseDown, quartz.kCGEventLeftMouseUp),
            Button.RIGHT: (quartz.kCGMouseButtonRight, quartz.kCGEventRightMouseDown, quartz.kCGEventRightMouseUp),
            Button.MIDDLE: (quartz.kCGMouseButtonCenter, quartz.kCGEventOtherMouseDown, quartz.kCGEventOtherMouseUp),
        }

    def position(self) -> Point:
        with whole_action():
            place = self._quartz.CGEventGetLocation(self._quartz.CGEventCreate(None))
        return Point(round(place.x), round(place.y))

    def move(self, point: Point) -> None:
        self._post(point, self._quartz.kCGMouseButtonLeft, self._quartz.kCGEventMouseMoved)

    def click(self, point: Point, button: Button) -> bool:
        number, press, release = self._buttons[button]
        self.move(point)
        self._post(point, number, press, release)
        return True

    def _post(self, point: Point, button: int, *kinds: int) -> None:
        quartz = self._quartz
        with whole_action():
            for kind in kinds:
                event = quartz.CGEventCreateMouseEvent(None, kind, (point.x, point.y), button)
                quartz.CGEventPost(quartz.kCGHIDEventTap, event)


def tap_ctrl() -> bool:
    quartz = load("Quartz")
    with whole_action():
        for flags in (quartz.kCGEventFlagMaskControl, 0):
            event = quartz.CGEventCreateKeyboardEvent(None, _CTRL, bool(flags))
            quartz.CGEventSetFlags(event, flags)
            quartz.CGEventPost(quartz.kCGHIDEventTap, event)
    time.sleep(_POSTING_TIME)  # or `modifier_held` could take the press for the person's
    return True


def button_held() -> bool:
    quartz = load("Quartz")
    hardware = quartz.kCGEventSourceStateHIDSystemState
    buttons = quartz.kCGMouseButtonLeft, quartz.kCGMouseButtonRight, quartz.kCGMouseButtonCenter
    return any(quartz.CGEventSourceButtonState(hardware, button) for button in buttons)


def modifier_held() -> bool:
    quartz = load("Quartz")
    keys = quartz.kCGEventFlagMaskShift | quartz.kCGEventFlagMaskControl
    keys |= quartz.kCGEventFlagMaskAlternate | quartz.kCGEventFlagMaskCommand
    return bool(quartz.CGEventSourceFlagsState(quartz.kCGEventSourceStateCombinedSessionState) & keys)
