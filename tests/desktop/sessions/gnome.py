"""GNOME: mutter, PipeWire and the real portal."""

import re
import subprocess
from contextlib import contextmanager

from jeepney import DBusAddress, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from tests.desktop.sessions.session import PATIENCE, bare_session, until

SIZE = (1280, 800)

_DISPLAYS = "org.gnome.Mutter.DisplayConfig"


def gnome_version():
    return int(re.search(r"\d+", subprocess.check_output(["mutter", "--version"], text=True))[0])


def service(name):
    return DBusAddress("/" + name.replace(".", "/"), name, name)


def call(bus, address, method, signature=None, *body):
    return unwrap_msg(bus.send_and_get_reply(new_method_call(address, method, signature, body), timeout=PATIENCE))


def set_scale(scale, address="SESSION"):
    """mutter ends all sharing of a monitor whose scale changes."""
    displays = service(_DISPLAYS)
    with open_dbus_connection(address, auth_timeout=PATIENCE) as bus:
        until(lambda: bus.send_and_get_reply(message_bus.NameHasOwner(_DISPLAYS)).body[0], _DISPLAYS)
        serial, monitors, *_ = call(bus, displays, "GetCurrentState")
        (connector, *_), (mode, *_), _ = monitors[0]
        layout = [(0, 0, scale, 0, True, [(connector, mode[0], {})])]
        call(bus, displays, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})


@contextmanager
def gnome(scale=1, native_scaling=False):
    """`native_scaling`, from GNOME 47 on, makes Xwayland count in a multiple of the logical units."""
    with bare_session() as session:
        features = ["scale-monitor-framebuffer"] + ["xwayland-native-scaling"] * native_scaling
        settings = f"[org/gnome/mutter]\nexperimental-features={features}\ncenter-new-windows=true\n"
        session.write(".config/glib-2.0/settings/keyfile", settings)
        session.variables |= {"XDG_CURRENT_DESKTOP": "GNOME", "GSETTINGS_BACKEND": "keyfile", "GIO_USE_VFS": "local"}
        session.start_pipewire()
        _start_mutter(session)
        set_scale(scale, session.variables["DBUS_SESSION_BUS_ADDRESS"])
        session.start_portal("gnome", "/usr/libexec/xdg-desktop-portal-gnome", GTK_A11Y="none", GSK_RENDERER="cairo")
        yield session


def _start_mutter(session):
    headless = "--headless", "--wayland", "--sm-disable", "--virtual-monitor", "{}x{}".format(*SIZE)
    session.start("mutter", *headless, name="org.gnome.Mutter.ScreenCast")
    until((session.runtime / "wayland-0").exists, "the Wayland socket")
    session.variables |= {
        "WAYLAND_DISPLAY": "wayland-0",
        "DISPLAY": until(lambda: re.search(r"public X11 display (:\d+)", session.log("mutter")), "Xwayland")[1],
        "XAUTHORITY": str(until(lambda: next(session.runtime.glob(".mutter-Xwaylandauth*"), None), "Xwayland's key")),
    }
