"""Sits at the private GNOME, with eyes and a hand that go through mutter's own interfaces and not the portal."""

import os
import socket
import time

import cv2
import numpy as np
from jeepney import DBusAddress, MatchRule, Properties, message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from bot.desktop.wayland import pipewire
from tests.desktop.sessions.gnome import call, gnome_version, service
from tests.desktop.sessions.session import PATIENCE, until

_REMOTE, _CAST = "org.gnome.Mutter.RemoteDesktop", "org.gnome.Mutter.ScreenCast"
_LEFT_BUTTON, _SHIFT = 0x110, 0xFFE1
_ACCENT = (0xE4, 0x84, 0x35)  # the blue of a ready Share button, a ticked box and a switch that is on
# For each version of GNOME: the patches of blue with which its dialog opens, and the ways from the Share button to the
# switch and to Cancel, in logical units.
_DIALOGS = {43: (1, (-23, 199), (-420, 0)), 48: (3, (-26, 134), (-562, 0))}
_TO_MONITOR, _TO_SHARE = (0, 53), (307, -100)  # from the tick box of GNOME 43's dialog for the screen alone
_OUT_OF_THE_WAY = (50, 50)


class Person:
    """Points are pixels."""

    def __init__(self, scale=1):
        self._scale = scale
        bus = self._bus = open_dbus_connection(auth_timeout=PATIENCE)
        (path,) = call(bus, service(_REMOTE), "CreateSession")
        self._hand = DBusAddress(path, _REMOTE, f"{_REMOTE}.Session")
        (name,) = unwrap_msg(bus.send_and_get_reply(Properties(self._hand).get("SessionId")))
        (path,) = call(bus, service(_CAST), "CreateSession", "a{sv}", {"remote-desktop-session-id": name})
        (self._stream,) = call(bus, DBusAddress(path, _CAST, f"{_CAST}.Session"), "RecordMonitor", "sa{sv}", "", {})
        added = MatchRule(type="signal", member="PipeWireStreamAdded", path=self._stream)
        bus.send_and_get_reply(message_bus.AddMatch(added))
        with bus.filter(added) as signals:
            call(bus, self._hand, "Start")
            (node,) = bus.recv_until_filtered(signals, timeout=PATIENCE).body
        for down in (True, False):  # a seat has no keyboard or pointer until they are used
            call(bus, self._hand, "NotifyKeyboardKeysym", "ub", _SHIFT, down)
        self.move(*_OUT_OF_THE_WAY)
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(f"{os.environ['XDG_RUNTIME_DIR']}/pipewire-0")
            self._eyes = pipewire.Stream(pipewire.load(), connection.detach(), node)

    def move(self, x, y):
        call(self._bus, self._hand, "NotifyPointerMotionAbsolute", "sdd", self._stream, x, y)

    def click(self, x, y):
        self.move(x, y)
        for down in (True, False):
            time.sleep(0.1)
            call(self._bus, self._hand, "NotifyPointerButton", "ib", _LEFT_BUTTON, down)

    def look(self):
        return self._eyes.copy(self._eyes.monitor)

    def answer(self, allow=True, share=True):
        """Answer the dialog for screen and mouse. `allow` works its switch; without `share`, it is cancelled."""
        self.move(*_OUT_OF_THE_WAY)  # a button under the pointer has another colour
        at_first, to_switch, to_cancel = _DIALOGS[gnome_version()]
        button, *_ = until(lambda: len(accents := self._accents()) == at_first and accents, "the dialog")
        if allow:
            self._press(button + np.multiply(to_switch, self._scale), accents_after=at_first + 1)
        self._press(button + np.multiply((0, 0) if share else to_cancel, self._scale), accents_after=0)

    def share_screen(self):
        """Answer the dialog for the screen alone."""
        if gnome_version() > 43:
            self.answer(allow=False)  # it is the same dialog without the switch
            return
        self.move(*_OUT_OF_THE_WAY)
        (tick_box,) = until(self._accents, "the dialog")
        self.click(*tick_box + np.multiply(_TO_MONITOR, self._scale))
        until(lambda: len(self._accents()) > 1, "the Share button")
        self._press(tick_box + np.multiply(_TO_SHARE, self._scale), accents_after=0)

    def sees_dialog(self):
        return bool(self._accents())

    def close(self):
        self._eyes.close()
        self._bus.close()

    def _press(self, place, accents_after):
        self.click(*place)
        self.move(*_OUT_OF_THE_WAY)
        until(lambda: len(self._accents()) == accents_after, "the dialog to answer a click")

    def _accents(self):
        """The centre of each patch of the dialog's blue, from the top down."""
        blue = (self.look()[..., :3] == _ACCENT).all(axis=-1).astype(np.uint8)
        _, _, stats, centres = cv2.connectedComponentsWithStats(blue)
        return list(centres[1:][stats[1:, cv2.CC_STAT_AREA] > 150])
