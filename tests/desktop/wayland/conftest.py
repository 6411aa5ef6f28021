import os
import platform
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.support import ROOT

collect_ignore_glob = [] if sys.platform == "linux" else ["*.py"]  # jeepney and termios are not there


@pytest.fixture(scope="session")
def installed():
    if not os.environ.get("WAYLAND_TESTS"):
        pytest.skip("needs GNOME's compositor and portal; .ci/wayland installs them and runs it")


@pytest.fixture(scope="session")
def debian_13(installed):
    if platform.freedesktop_os_release().get("VERSION_CODENAME") != "trixie":
        pytest.skip("needs Debian 13's libei and Plasma 6; see .ci/wayland")


@pytest.fixture
def scale():
    return 1


@pytest.fixture
def gnome(installed, private_desktop, monkeypatch, scale):
    """A new one for each test: the portal may crash after the compositor has ended a session."""
    from tests.desktop.sessions.gnome import gnome

    with gnome(scale) as session:
        for name, value in session.variables.items():
            monkeypatch.setenv(name, value)
        yield session


@pytest.fixture
def person(gnome, scale):
    from tests.desktop.wayland.person import Person

    with closing(Person(scale)) as person:
        yield person


@pytest.fixture
def start_bot():
    """Starts the command, and leaves nothing of it behind."""
    with ExitStack() as cleanup:

        def start(*arguments, stdin=subprocess.DEVNULL):
            command = [sys.executable, "-m", "bot", *map(str, arguments)]
            pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = cleanup.enter_context(subprocess.Popen(command, **pipes, text=True, cwd=ROOT))
            cleanup.callback(process.kill)
            return process

        yield start
