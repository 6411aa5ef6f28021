"""One session with xdg-desktop-portal, over D-Bus, and the ways in which it is refused."""

# jeepney has no type annotations.
# mypy: disable-error-code="import-untyped"

import itertools
import socket
from dataclasses import dataclass
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from bot.desktop.x11.display import OTHER_WAYS
from bot.devices import Rect
from bot.errors import BotError

SCREEN_CAST, REMOTE_DESKTOP = "ScreenCast", "RemoteDesktop"  # the two kinds of session; the second has both
SWITCH = "Allow remote interaction"  # GNOME's name for it

# Seconds.
REPLY_PATIENCE = 30  # the first call may have to start the portal
DIALOG_PATIENCE = 300

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_MONITOR = 1  # a source type
_KEYBOARD, _POINTER = 1, 2  # device types
_CTRL = 0xFFE3  # a key symbol
_CURSOR_HIDDEN, _CURSOR_REPORTED = 1, 4
_UNTIL_REVOKED = 2  # a persist mode
_CANCELLED = 1  # a response
_REMEMBERS_SINCE = {SCREEN_CAST: 4, REMOTE_DESKTOP: 2}  # interface versions

Options = dict[str, tuple[str, Any]]  # each value with its D-Bus type


class SharingStoppedError(BotError):
    def __init__(self) -> None:
        super().__init__("the screen is no longer shared. Run it again to go on, and leave the sharing on.")


class NoMouseError(BotError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} `coach` and `hint` work here. To have the bot play, {OTHER_WAYS}.")


class _RefusedError(BotError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"the desktop did not share the screen ({cause}). Run it again, and allow the sharing. "
            "If no dialog shows, check that PipeWire is running, and log in again."
        )


@dataclass(frozen=True)
class Grant:
    node: int  # PipeWire's, for the monitor
    layout: Rect | None  # the monitor in the desktop's logical units, if the portal tells
    monitor_id: str | None  # by which libei knows it, if the portal tells
    token: str | None


class Portal:
    """For one thread at a time."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._names = (f"bot{number}" for number in itertools.count())
        self._session, self._node, self._devices = "", 0, 0
        try:
            self._bus = open_dbus_connection("SESSION", enable_fds=True, auth_timeout=REPLY_PATIENCE)
        except (KeyError, OSError, ValueError, RuntimeError) as error:
            raise BotError(
                "this Wayland session's message bus is out of reach. Run this in a terminal on the desktop, "
                f"as the user who is logged in. Otherwise {OTHER_WAYS}."
            ) from error
        try:
            self.reports_pointer = bool((self._property(SCREEN_CAST, "AvailableCursorModes") or 0) & _CURSOR_REPORTED)
            self._version = self._checked_version()
        except BaseException:
            self.close()
            raise

    def start(self, token: str | None) -> Grant:
        """Ask the user, unless the token stands for an earlier answer."""
        try:
            self._select(token)
        except _RefusedError:
            if not token:
                raise
            self._select(None)  # a token that is not in this portal's own form fails the whole request
        granted = self._ask(self._kind, "Start", {}, "os", self._session, "")
        self._devices = granted.get("devices", 0)
        if self._kind == REMOTE_DESKTOP and not self._devices & _POINTER:
            raise BotError(
                f'the screen was shared, but not the mouse. Run it again, and allow both ("{SWITCH}" on GNOME).'
            )
        if not granted.get("streams"):
            raise BotError("no monitor was shared. Run it again, and choose the monitor with the game.")
        self._node, details = granted["streams"][0]
        details = _plain(details)
        layout = Rect(*details.get("position", (0, 0)), *details["size"]) if "size" in details else None
        return Grant(self._node, layout, details.get("mapping_id"), granted.get("restore_token"))

    def open_pipewire(self) -> int:
        """A socket that gives this session's stream and no other. The caller owns it."""
        (handle,) = self._in_session(SCREEN_CAST, "OpenPipeWireRemote", "")
        return int(handle.to_raw_fd())

    def open_libei(self) -> socket.socket | None:
        """A socket for emulated input, if the desktop gives one. The calls below are refused from then on."""
        try:
            (handle,) = self._in_session(REMOTE_DESKTOP, "ConnectToEIS", "")
        except SharingStoppedError:  # if it has, and the desktop does not just lack this call, the next call tells
            return None
        return socket.socket(fileno=handle.to_raw_fd())

    def move_to(self, x: float, y: float) -> None:
        self._in_session(REMOTE_DESKTOP, "NotifyPointerMotionAbsolute", "udd", self._node, x, y)

    def move_by(self, x: float, y: float) -> None:
        self._in_session(REMOTE_DESKTOP, "NotifyPointerMotion", "dd", x, y)

    def set_button(self, code: int, down: bool) -> None:
        self._in_session(REMOTE_DESKTOP, "NotifyPointerButton", "iu", code, int(down))

    def tap_ctrl(self) -> bool:
        """False if the user has lent us no keyboard."""
        if not self._devices & _KEYBOARD:
            return False
        for down in (True, False):
            self._in_session(REMOTE_DESKTOP, "NotifyKeyboardKeysym", "iu", _CTRL, int(down))
        return True

    def close(self) -> None:
        """The portal then ends the session, and takes down a dialog that is still up."""
        self._bus.close()

    def _checked_version(self) -> int:
        if (version := self._property(SCREEN_CAST, "version")) is None:
            raise BotError(
                "this Wayland desktop offers no way to share the screen. Install xdg-desktop-portal with your "
                "desktop's part of it (such as xdg-desktop-portal-gnome, -kde or -wlr), and log in again. "
                f"Otherwise {OTHER_WAYS}."
            )
        if self._kind == SCREEN_CAST:
            return version
        if (version := self._property(REMOTE_DESKTOP, "version")) is None:
            raise NoMouseError("this Wayland desktop shares its screen, but lets no program use the mouse.")
        if not self.reports_pointer:
            raise NoMouseError("this Wayland desktop does not report the pointer, so your hand could not stop the bot.")
        return version

    def _select(self, token: str | None) -> None:
        """Open a session, and say what we want of it."""
        remember: Options = {}
        if self._version >= _REMEMBERS_SINCE[self._kind]:
            remember = {"persist_mode": ("u", _UNTIL_REVOKED)} | ({"restore_token": ("s", token)} if token else {})
        created = self._ask(self._kind, "CreateSession", {"session_handle_token": ("s", next(self._names))})
        self._session = created["session_handle"]
        cursor = _CURSOR_REPORTED if self.reports_pointer else _CURSOR_HIDDEN
        sources: Options = {"types": ("u", _MONITOR), "multiple": ("b", False), "cursor_mode": ("u", cursor)}
        if self._kind == REMOTE_DESKTOP:
            devices = {"types": ("u", _POINTER | _KEYBOARD), **remember}
            self._ask(REMOTE_DESKTOP, "SelectDevices", devices, "o", self._session)
        else:
            sources |= remember
        self._ask(SCREEN_CAST, "SelectSources", sources, "o", self._session)

    def _property(self, interface: str, name: str) -> int | None:
        try:
            ((_, value),) = self._send(Properties(_address(interface)).get(name))
        except (DBusErrorResponse, OSError):
            return None
        return int(value)

    def _ask(self, interface: str, method: str, options: Options, types: str = "", *arguments: str) -> dict[str, Any]:
        """Make a request, whose answer comes later as a signal."""
        name, sender = next(self._names), self._bus.unique_name[1:].replace(".", "_")
        response = MatchRule(type="signal", member="Response", path=f"{_PATH}/request/{sender}/{name}")
        body = (*arguments, {"handle_token": ("s", name), **options})
        try:
            self._send(message_bus.AddMatch(response))
            with self._bus.filter(response) as answers:
                self._send(new_method_call(_address(interface), method, types + "a{sv}", body))
                code, results = self._bus.recv_until_filtered(answers, timeout=DIALOG_PATIENCE).body
        except TimeoutError:
            raise BotError("the request to share the screen got no answer. Run it again, and allow it.") from None
        except (DBusErrorResponse, OSError) as error:
            raise _RefusedError(str(error)) from error
        if code == _CANCELLED:
            raise BotError("sharing was cancelled, so the bot cannot see the game. Run it again, and allow it.")
        if code:
            raise _RefusedError(f"{method} was ended")
        return _plain(results)

    def _in_session(self, interface: str, method: str, types: str, *arguments: float) -> Any:
        body = (self._session, {}, *arguments)
        try:
            return self._send(new_method_call(_address(interface), method, "oa{sv}" + types, body))
        except TimeoutError:
            raise _RefusedError(f"no reply to {method}") from None
        except (DBusErrorResponse, OSError) as error:
            raise SharingStoppedError from error

    def _send(self, message: Any) -> Any:
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=REPLY_PATIENCE))


def _address(interface: str) -> Any:
    return DBusAddress(_PATH, _NAME, f"org.freedesktop.portal.{interface}")


def _plain(options: Options) -> dict[str, Any]:
    return {name: value for name, (_, value) in options.items()}
