"""Against the real KWin 6, with a browser that is Wayland's own."""

import socket
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle
from types import SimpleNamespace

import pytest
from jeepney import DBusAddress
from jeepney.io.blocking import open_dbus_connection

from bot.desktop.wayland.emulated import EmulatedMouse
from bot.desktop.wayland.plasma import open_relayed_keys
from bot.desktop.wayland.portal import Grant
from bot.devices import Point, Rect
from tests.desktop.sessions.gnome import call
from tests.desktop.sessions.plasma import HEIGHT, WIDTH, kwin_6
from tests.desktop.sessions.session import until
from tests.desktop.wayland.page import check_clicks, page_on_whole_screen

ESC, R, CTRL, C = 1, 19, 29, 46  # Linux's input event codes
KEYBOARD_AND_POINTER = 3


@pytest.fixture
def plasma(debian_13, private_desktop, monkeypatch):
    @contextmanager
    def start(eavesdrops=None):
        with kwin_6(eavesdrops) as session:
            for name, value in session.variables.items():
                monkeypatch.setenv(name, value)
            monkeypatch.delenv("XDG_CONFIG_HOME")  # KWin's settings are in the session's home
            yield

    return start


@contextmanager
def lent_mouse():
    """From the socket that KDE's portal would hand on."""
    kwin = DBusAddress("/org/kde/KWin/EIS/RemoteDesktop", "org.kde.KWin", "org.kde.KWin.EIS.RemoteDesktop")
    with open_dbus_connection(enable_fds=True) as bus:
        handle, _ = call(bus, kwin, "connectToEIS", "i", KEYBOARD_AND_POINTER)
        monitor = Rect(0, 0, WIDTH, HEIGHT)
        stream, grant = SimpleNamespace(monitor=monitor), Grant(0, monitor, None, None)
        with closing(EmulatedMouse(socket.socket(fileno=handle.to_raw_fd()), stream, grant)) as mouse:
            yield mouse


def test_clicks_land_and_the_persons_keys_are_heard_while_the_browser_has_the_focus(plasma):
    def press(*keys, down=True):
        (keyboard,) = mouse._keyboards
        for key in keys:
            keyboard.keyboard_key(key, down).frame()

    with plasma(), lent_mouse() as mouse, page_on_whole_screen() as page, ExitStack() as opened:
        until(lambda: page.evaluate("innerHeight") == HEIGHT, "the page")
        page.evaluate("window.moved = false; onmousemove = () => { moved = true }; null")
        places = cycle([Point(9, 300), Point(19, 300)])
        until(lambda: mouse.move(next(places)) or page.evaluate("moved"), "the pointer")
        check_clicks(page, mouse, [Point(x, y) for y in (300, 900) for x in range(7, WIDTH, 97)], scale=1)

        press(CTRL, R)  # as someone who reloads the page, and lets go of Ctrl first
        press(CTRL, R, down=False)
        keyboard, modifier_held = open_relayed_keys(opened)
        assert mouse.tap_ctrl()
        time.sleep(1.5)  # by which time a key that Xwayland took to be held would repeat
        assert not (modifier_held() or keyboard.pressed() or keyboard.interrupted() or keyboard.restart_presses())

        press(CTRL)
        until(modifier_held, "Ctrl")
        press(C)
        until(keyboard.interrupted, "Ctrl-C")
        press(CTRL, C, down=False)
        until(lambda: not modifier_held(), "Ctrl to come up")
        press(ESC)
        until(keyboard.pressed, "Esc")


def test_it_claims_to_hear_no_keys_where_the_user_has_switched_that_off(plasma):
    with plasma("None"), ExitStack() as opened:
        assert open_relayed_keys(opened) is None
