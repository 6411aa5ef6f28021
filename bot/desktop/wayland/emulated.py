"""The mouse, through libei, on a socket that leads straight to the compositor. No click waits for a reply."""

import logging
import select
import socket
import time
from math import dist

from libei import ei

from bot.desktop.wayland.mouse import BUTTON_CODES, StreamedMouse
from bot.desktop.wayland.pipewire import Stream
from bot.desktop.wayland.portal import Grant, SharingStoppedError
from bot.devices import Button, Point, Rect
from bot.errors import BotError
from bot.invocation import PACKAGE_NAME
from bot.signals import signals_held

PATIENCE = 5  # seconds for the compositor to lend a pointer, or to read what we have sent

_POINTER, _KEYBOARD = ei.DeviceCapability.POINTER_ABSOLUTE, ei.DeviceCapability.KEYBOARD
_ROOM = 200_000  # twice the usual, so that about 25 clicks can wait while the compositor paints
_RIGHT_CTRL = 97  # a place on the keyboard. Many people have made the left one their Caps Lock.


class EmulatedMouse(StreamedMouse):
    """The compositor may pause, remove or replace its devices at any time. While it lends none, nothing is pressed."""

    def __init__(self, connection: socket.socket, stream: Stream, grant: Grant) -> None:
        super().__init__(stream)
        logging.getLogger("libei").addHandler(logging.NullHandler())  # or its complaints would come before our message
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _ROOM)
        self._socket, self._grant = connection, grant
        self._sender = ei.Sender.create_for_fd(connection.dup().detach(), PACKAGE_NAME)
        self._pointers: dict[ei.Device, dict[Rect, str | None]] = {}  # each with its regions, and their monitors' ids
        self._keyboards: list[ei.Device] = []
        self._ended = False
        try:
            self._await_pointer()
        except BaseException:
            self._sender._finalizer.detach()  # libei 1.3 crashes if it is freed before the compositor has greeted it
            self.close()
            raise

    def move(self, point: Point) -> None:
        self._await_room()
        with signals_held():
            if device := self._aim(self._nearest(point)):
                device.frame()

    def click(self, point: Point, button: Button) -> bool:
        self._check_target(point)
        self._await_room()
        with signals_held():
            if device := self._aim(point):
                device.button(BUTTON_CODES[button], True).frame().button(BUTTON_CODES[button], False).frame()
        return bool(device)

    def tap_ctrl(self) -> bool:
        self._await_room()
        with signals_held():
            for device in self._keyboards[:1]:
                device.keyboard_key(_RIGHT_CTRL, True).frame().keyboard_key(_RIGHT_CTRL, False).frame()
        return bool(self._keyboards)

    def why_ignored(self) -> str | None:
        if self._pointers:
            return None
        return "The desktop has taken the mouse back from the bot, as it does while the screen is locked."

    def close(self) -> None:
        for handle in (*self._pointers, *self._keyboards, self._sender):  # in this order, even if a traceback holds one
            handle.release()
        self._socket.close()

    def _aim(self, point: Point) -> ei.Device | None:
        """Begin a move. libei drops one that ends outside a device's regions, and a press would then land elsewhere."""
        if not self._pointers:
            return None
        area = shared_area(
            {region: name for each in self._pointers.values() for region, name in each.items()}, self._grant
        )
        x = area.left + point.x * area.width / self._stream.monitor.width
        y = area.top + point.y * area.height / self._stream.monitor.height
        for device, regions in self._pointers.items():
            if any(region.holds(Point(int(x), int(y))) for region in regions):
                return device.pointer_motion_absolute(x, y)
        return None

    def _await_pointer(self) -> None:
        deadline = time.perf_counter() + PATIENCE
        while not self._pointers:
            if not select.select([self._sender.fd], [], [], max(deadline - time.perf_counter(), 0))[0]:
                raise BotError("the desktop agreed to share the mouse, but has lent us none. Run it again.")
            self._catch_up()

    def _await_room(self) -> None:
        """In a full socket, libei would hang up or hold back half of a click. A writable one has room for dozens."""
        if not select.select([], [self._socket], [], PATIENCE)[1]:
            raise BotError("the desktop has stopped taking the bot's clicks. Run it again to go on.")
        self._catch_up()

    def _catch_up(self) -> None:
        with signals_held():  # libei calls back into Python, where an interruption would be lost
            self._sender.dispatch()
            for event in self._sender.events:
                self._heed(event)
        if self._ended:
            raise SharingStoppedError

    def _heed(self, event: ei.Event) -> None:
        kind, device = event.event_type, event.device
        if kind == ei.EventType.DISCONNECT:
            self._ended = True
        elif kind == ei.EventType.SEAT_ADDED and event.seat:
            event.seat.bind((_POINTER, ei.DeviceCapability.BUTTON, _KEYBOARD))
        elif kind == ei.EventType.DEVICE_RESUMED and device:
            device.start_emulating()
            if _KEYBOARD in device.capabilities:
                self._keyboards.append(device)
            if _POINTER in device.capabilities and device.regions:
                self._pointers[device] = {
                    # The portal names the monitor only where libei is new enough to be asked.
                    Rect(*each.position, *each.dimension): self._grant.monitor_id and each.mapping_id
                    for each in device.regions
                }
        elif kind in (ei.EventType.DEVICE_PAUSED, ei.EventType.DEVICE_REMOVED) and device:
            self._pointers.pop(device, None)
            self._keyboards = [each for each in self._keyboards if each != device]


def shared_area(regions: dict[Rect, str | None], grant: Grant) -> Rect:
    """The part of the desktop that the stream shows, in libei's units.

    Plasma 6.3 names no monitor and tells no position, and it shares several monitors as one picture.
    """
    named = [region for region, name in regions.items() if name and name == grant.monitor_id]
    whole = Rect.around(list(regions))
    layout = grant.layout or whole
    return min(named or [*regions, whole], key=lambda area: (dist(area[2:], layout[2:]), dist(area[:2], layout[:2])))
