"""A home and a bus of their own, which need no logind and no graphics card.

The bus starts nothing by itself, and the system bus's address names a path that does not exist.
"""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jeepney import message_bus
from jeepney.io.blocking import open_dbus_connection

PATIENCE = 60  # seconds, for anything

_BUS = """<busconfig><type>session</type><listen>{address}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


def until(test, what):
    """Return the test's first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := test()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)
    return answer


class Session:
    """A home, a session bus, and the programs that have been started with them."""

    def __init__(self, home, cleanup, kind):
        self.home, self._cleanup = home, cleanup
        self.runtime = home / "run"
        self.runtime.mkdir(0o700)
        address = f"unix:path={self.runtime}/bus"
        self.variables = {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_SESSION_TYPE": kind,
            "NO_AT_BRIDGE": "1",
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

    def run(self, *command, **variables):
        env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **self.variables, **variables}
        subprocess.run(command, env=env, capture_output=True, check=True, timeout=PATIENCE)

    def write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text, encoding="utf-8")

    def start_pipewire(self):
        """With policy and access only: no sound card, camera or Bluetooth. WirePlumber 0.5 has a profile for that."""
        self.start("pipewire")
        until((self.runtime / "pipewire-0").exists, "PipeWire")
        if not Path("/usr/share/wireplumber/main.lua.d").exists():
            self.start("wireplumber", "--profile", "policy")
            return
        self.write(
            ".config/wireplumber/main.lua.d/90-enable-all.lua", 'load_module("metadata")\ndefault_access.enable()\n'
        )
        self.write(".config/wireplumber/bluetooth.lua.d/90-enable-all.lua", "")
        self.start("wireplumber")

    def start_portal(self, part, *command, **variables):
        """`command` starts the desktop's own part of it."""
        self.write("portals/portals.conf", f"[preferred]\ndefault={part}\n")
        shutil.copy(f"/usr/share/xdg-desktop-portal/portals/{part}.portal", self.home / "portals")
        self.start("/usr/libexec/xdg-permission-store", name="org.freedesktop.impl.portal.PermissionStore")
        self.start(*command, name=f"org.freedesktop.impl.portal.desktop.{part}", **variables)
        parts = {"XDG_DESKTOP_PORTAL_DIR": str(self.home / "portals")}
        self.start("/usr/libexec/xdg-desktop-portal", name="org.freedesktop.portal.Desktop", **parts)

    def await_environment(self):
        """For a compositor that was told to run `report_environment`: take over the displays that it has opened."""
        report = self.runtime / "environment"
        until(lambda: report.exists() and report.read_text().endswith("\n"), "the compositor")
        self.variables["WAYLAND_DISPLAY"], self.variables["DISPLAY"] = report.read_text().split()

    @property
    def report_environment(self):
        self.write("report", f'#!/bin/sh\necho "$WAYLAND_DISPLAY $DISPLAY" >{self.runtime}/environment\n')
        (self.home / "report").chmod(0o755)
        return str(self.home / "report")

    def log(self, program):
        return (self.home / f"{program}.log").read_text(encoding="utf-8", errors="replace")


@contextmanager
def bare_session(kind="wayland"):
    """With nothing on its bus."""
    with TemporaryDirectory(prefix="desktop", ignore_cleanup_errors=True) as home, ExitStack() as cleanup:
        yield Session(Path(home), cleanup, kind)


def _end(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
