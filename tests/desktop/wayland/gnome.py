"""A private, headless GNOME: a bus, PipeWire, mutter and the real portal. It needs no logind and no graphics card.

    python -m tests.desktop.wayland.gnome COMMAND...    runs the command in one

Its bus starts nothing by itself, and the system bus's address names a path that does not exist.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jeepney import DBusAddress, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

SIZE = (1280, 800)
PATIENCE = 60  # seconds, for anything

_DISPLAYS = "org.gnome.Mutter.DisplayConfig"
_BUS = """<busconfig><type>session</type><listen>{address}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
_SETTINGS = {
    ".config/glib-2.0/settings/keyfile": (
        "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\ncenter-new-windows=true\n"
    ),
    # Policy and access only: no sound card, camera or Bluetooth.
    ".config/wireplumber/main.lua.d/90-enable-all.lua": 'load_module("metadata")\ndefault_access.enable()\n',
    ".config/wireplumber/bluetooth.lua.d/90-enable-all.lua": "",
}


def until(test, what):
    """Return the test's first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := test()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)
    return answer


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


class Session:
    """A home, a session bus, and the programs that have been started with them."""

    def __init__(self, home, cleanup):
        self.home, self._cleanup = home, cleanup
        self.runtime = home / "run"
        self.runtime.mkdir(0o700)
        address = f"unix:path={self.runtime}/bus"
        self.variables = {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_SESSION_TYPE": "wayland",
            "XDG_CURRENT_DESKTOP": "GNOME",
            "DBUS_SESSION_BUS_ADDRESS": address,
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/none",
        }
        (home / "bus.conf").write_text(_BUS.format(address=address), encoding="utf-8")
        self.start("dbus-daemon", "--nofork", "--print-address", f"--config-file={home}/bus.conf")
        until(lambda: address in self.log("dbus-daemon"), "the bus")
        self._bus = cleanup.enter_context(closing(open_dbus_connection(address, auth_timeout=PATIENCE)))

    def start(self, program, *arguments, name=None, **variables):
        """With a `name`, wait until the program has taken it on the bus."""
        env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **self.variables, **variables}
        with (self.home / f"{Path(program).name}.log").open("w") as log:
            process = subprocess.Popen([program, *arguments], env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self._cleanup.callback(_end, process)
        if name:
            owned = message_bus.NameHasOwner(name)
            until(lambda: process.poll() is not None or self._bus.send_and_get_reply(owned).body[0], name)
            assert process.poll() is None, self.log(Path(program).name)

    def log(self, program):
        return (self.home / f"{program}.log").read_text(encoding="utf-8", errors="replace")


@contextmanager
def bare_session():
    """With nothing on its bus."""
    with TemporaryDirectory(prefix="gnome", ignore_cleanup_errors=True) as home, ExitStack() as cleanup:
        yield Session(Path(home), cleanup)


@contextmanager
def gnome(scale=1):
    with bare_session() as session:
        for name, text in _SETTINGS.items():
            (session.home / name).parent.mkdir(parents=True)
            (session.home / name).write_text(text, encoding="utf-8")
        session.variables |= {"GSETTINGS_BACKEND": "keyfile", "GIO_USE_VFS": "local", "NO_AT_BRIDGE": "1"}
        session.start("pipewire")
        until((session.runtime / "pipewire-0").exists, "PipeWire")
        session.start("wireplumber")
        _start_mutter(session)
        set_scale(scale, session.variables["DBUS_SESSION_BUS_ADDRESS"])
        _start_portal(session)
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


def _start_portal(session):
    parts = session.home / "portals"
    parts.mkdir()
    shutil.copy("/usr/share/xdg-desktop-portal/portals/gnome.portal", parts)
    part = "org.freedesktop.impl.portal"
    session.start("/usr/libexec/xdg-permission-store", name=f"{part}.PermissionStore")
    plain = {"GTK_A11Y": "none", "GSK_RENDERER": "cairo"}
    session.start("/usr/libexec/xdg-desktop-portal-gnome", name=f"{part}.desktop.gnome", **plain)
    session.start(
        "/usr/libexec/xdg-desktop-portal", name="org.freedesktop.portal.Desktop", XDG_DESKTOP_PORTAL_DIR=str(parts)
    )


def _end(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


if __name__ == "__main__":
    with gnome() as desktop:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | desktop.variables).returncode)
