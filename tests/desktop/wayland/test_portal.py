"""Choosing the back end, and portals other than the one that .ci/wayland runs."""

import os
import select
import sys
from collections import deque
from contextlib import closing, nullcontext
from types import SimpleNamespace
from uuid import uuid4

import numpy as np
import platformdirs
import pytest
from jeepney import HeaderFields, new_error, new_method_return
from PIL import Image, ImageOps

from bot.desktop import has_desktop, open_desktop, open_pointer, open_screen_only, uses_portal
from bot.desktop.wayland import pipewire, portal, tokens
from bot.desktop.wayland.keyboard import TerminalKeyboard
from bot.desktop.wayland.portal import REMOTE_DESKTOP, SCREEN_CAST
from bot.desktop.wayland.xwayland import same_monitor
from bot.devices import Rect
from bot.errors import BotError


class Bus:
    """Answers as portals after 1.22 do: RemoteDesktop too gives a token, which is good once and is no UUID."""

    unique_name = ":1.7"

    def __init__(self):
        self.versions = {REMOTE_DESKTOP: 2, SCREEN_CAST: 5}
        self.cursor_modes, self.devices, self.dialogs = 7, 2, 0
        self._token = self._offered = self._results = None

    def send_and_get_reply(self, call, timeout):
        call.header.serial = 1
        method, options = call.header.fields[HeaderFields.member], call.body[-1]
        reply, self._results = (), {}
        if method == "Get":
            version = self.versions.get(call.body[0].rpartition(".")[2])
            if not version:
                return new_error(call, "org.freedesktop.DBus.Error.InvalidArgs", "s", ("No such interface",))
            reply = (("u", version if call.body[1] == "version" else self.cursor_modes),)
        elif method == "CreateSession":
            self._remote = call.header.fields[HeaderFields.interface].endswith(REMOTE_DESKTOP)
            self._results = {"session_handle": ("s", "/session")}
        elif method == "SelectDevices" and not options.get("restore_token", ("s", "token-"))[1].startswith("token-"):
            return new_error(call, "org.freedesktop.portal.Error.InvalidArgument", "s", ("not a valid token",))
        elif method == "SelectDevices":
            self._offered = options.get("restore_token") if "persist_mode" in options else False
        elif method == "SelectSources" and self._remote and "persist_mode" in options:
            return new_error(call, "org.freedesktop.portal.Error.InvalidArgument", "s", ("cannot persist",))
        elif method == "Start":
            self.dialogs += not self._offered or self._offered != self._token
            self._token = None if self._offered is False else ("s", f"token-{uuid4().hex}")
            streams = [(40, {"position": ("(ii)", (1920, 0)), "size": ("(ii)", (1024, 640))})]
            self._results = {"devices": ("u", self.devices), "streams": ("a(ua{sv})", streams)}
            self._results |= {"restore_token": self._token} if self._token else {}
        elif method == "ConnectToEIS":
            return new_error(call, "org.freedesktop.DBus.Error.UnknownMethod", "s", ("No such method",))
        elif method == "OpenPipeWireRemote":
            reply = (SimpleNamespace(to_raw_fd=lambda: -1),)
        return new_method_return(call, None, reply)

    def filter(self, _):
        return nullcontext(deque())

    def recv_until_filtered(self, _, timeout):
        return SimpleNamespace(body=(0, self._results))

    def close(self):
        pass


@pytest.fixture
def wayland(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")


@pytest.fixture
def bus(wayland, monkeypatch):
    bus = Bus()
    monkeypatch.setattr(portal, "open_dbus_connection", lambda *_, **__: bus)
    monkeypatch.setattr(pipewire, "load", lambda: None)
    monkeypatch.setattr(
        pipewire,
        "Stream",
        lambda *_: SimpleNamespace(monitor=Rect(0, 0, 1280, 800), pointer=(3, 4), close=lambda: None),
    )
    return bus


def open_and_close(**options):
    with open_desktop(**options) as desktop:
        return desktop


@pytest.mark.parametrize("hint", [("XDG_SESSION_TYPE", "wayland"), ("WAYLAND_DISPLAY", "wayland-0")])
def test_a_wayland_session_gets_the_portal_unless_x11_is_insisted_on(monkeypatch, hint):
    assert not uses_portal(allow_wayland=False)
    monkeypatch.setenv(*hint)
    assert (uses_portal(allow_wayland=False), uses_portal(allow_wayland=True), has_desktop()) == (True, False, False)


def test_a_mouse_library_is_refused_before_any_dialog(bus):
    with pytest.raises(BotError, match="Leave out --mouse"):
        open_and_close(mouse="pynput")
    assert not bus.dialogs


@pytest.mark.parametrize("address", [None, "nonsense", "unix:path={}/absent"])
def test_a_bus_out_of_reach_is_one_message(wayland, monkeypatch, tmp_path, address):
    if address:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address.format(tmp_path))
    with pytest.raises(BotError, match=r"message bus is out of reach.*Xephyr"):
        open_and_close()


def test_without_remote_desktop_as_on_sway_it_can_still_look(bus):
    del bus.versions[REMOTE_DESKTOP]
    with pytest.raises(BotError, match=r"lets no program use the mouse\. `coach` and `hint` work here"):
        open_and_close()
    with open_screen_only() as screen:
        assert (screen.monitors(), screen.layout) == ([(0, 0, 1280, 800)], (1920, 0, 1024, 640))
    assert "lets no program move" in open_and_close(needs_mouse=False).mouse.why_ignored()


def test_only_gnome_is_told_of_gnomes_dialog(bus, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    open_and_close()
    notice = capsys.readouterr().err
    assert "may ask" in notice
    assert "Allow remote interaction" not in notice


def test_a_token_that_the_portal_refuses_only_brings_the_dialog_back(bus):
    tokens.keep(REMOTE_DESKTOP, "from another portal")
    open_and_close()
    assert bus.dialogs == 1


@pytest.mark.parametrize("transform", range(8))
def test_a_turned_or_mirrored_monitor_is_set_upright(transform):
    picture = Image.fromarray(np.arange(24, dtype=np.uint8).reshape(2, 3, 4))
    sent = (ImageOps.mirror(picture) if transform >= 4 else picture).rotate(90 * transform, expand=True)
    assert np.array_equal(pipewire.upright(np.array(sent), transform), picture)


@pytest.mark.parametrize("factor", [1, 1.5, 2])
def test_the_shared_monitor_is_known_among_xwaylands_at_any_scale(factor):
    logical = [Rect(0, 0, 1280, 720), Rect(1280, 0, 1280, 720), Rect(2560, 100, 720, 1280)]
    monitors = [Rect(*(round(side * factor) for side in each)) for each in logical]
    assert [same_monitor(each, monitors) for each in logical] == monitors


@pytest.mark.parametrize(("cursor_modes", "place"), [(7, (3, 4)), (3, None)])
def test_the_pointer_is_followed_with_no_further_dialog_where_the_portal_reports_it(bus, cursor_modes, place):
    bus.cursor_modes = cursor_modes
    with open_screen_only() as screen, open_pointer(screen) as pointer:
        assert (pointer and pointer(), bus.dialogs) == (place, 1)


@pytest.mark.parametrize(("devices", "tapped"), [(3, True), (2, False)])
def test_ctrl_is_tapped_only_with_a_keyboard_that_was_lent(bus, devices, tapped):
    bus.devices = devices
    with open_desktop() as desktop:
        assert (desktop.tap_ctrl(), desktop.hears_keys) == (tapped, False)


def test_it_will_not_play_where_nothing_could_stop_it(bus):
    bus.cursor_modes = 3
    with pytest.raises(BotError, match="does not report the pointer"):
        open_and_close()


@pytest.mark.parametrize(("version", "dialogs"), [(1, 3), (2, 1)])
def test_a_newer_portal_asks_only_once(bus, capsys, version, dialogs):
    bus.versions[REMOTE_DESKTOP] = version
    for _ in range(3):
        open_and_close()
    assert bus.dialogs == capsys.readouterr().err.count("will ask") == dialogs


def test_an_answer_without_the_mouse_is_not_remembered(bus):
    bus.devices = 0
    for _ in range(2):
        with pytest.raises(BotError, match="Allow remote interaction"):
            open_and_close()
    assert bus.dialogs == 2


@pytest.mark.parametrize(
    "damaged",
    [b"", b"\xff", b"[]", b'{"version": 1}', b'{"version": 1, "token": 5}', b'{"version": 2, "token": "%s"}'],
)
def test_a_token_file_that_cannot_be_used_is_dropped(damaged):
    token = str(uuid4())
    path = tokens.keep(SCREEN_CAST, token)
    path.write_bytes(damaged.replace(b"%s", token.encode()))
    assert (tokens.take(SCREEN_CAST), path.exists()) == (None, False)


def test_a_token_that_cannot_be_kept_stops_nothing(bus):
    platformdirs.user_state_path().write_text("a file, where a folder should be")
    assert "delete" not in open_and_close().screen.why_blind()


def test_the_terminal_gives_arrows_enter_and_esc_and_ignores_other_keys(monkeypatch):
    ours, its = os.openpty()
    with os.fdopen(ours, "wb", buffering=0) as typist, os.fdopen(its) as terminal:
        monkeypatch.setattr(sys, "stdin", terminal)
        with closing(TerminalKeyboard()) as keyboard:
            typist.write(b"\x1b[Ax\x1bOB\x1b[15~\x1b[1;2D\n")
            keys = []
            while "enter" not in keys:
                keys += filter(None, [keyboard.next_key()])
            assert (keys, keyboard.pressed()) == (["up", "down", "left", "enter"], False)
            typist.write(b"\x1b")
            select.select([terminal], [], [], 60)
            assert keyboard.pressed()
