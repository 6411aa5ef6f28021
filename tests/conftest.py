import os
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

from tests.support import missing, needs_program

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A background job ignores Ctrl-C, and would hand that down to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_desktop(monkeypatch, tmp_path):
    """No test may touch the real display or the user's own files."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))


@pytest.fixture
def display(private_desktop, monkeypatch):
    """A private X server, set as DISPLAY."""
    read, write = os.pipe()
    command = [needs_program("Xvfb"), "-displayfd", str(write), "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        with os.fdopen(read) as pipe:
            name = f":{pipe.readline().strip()}"
        monkeypatch.setenv("DISPLAY", name)
        yield name
        server.terminate()


@pytest.fixture
def pyautogui_python():
    return os.environ.get("PYAUTOGUI_PYTHON") or missing("PYAUTOGUI_PYTHON is not set; see .ci/pyautogui-env")


@pytest.fixture(params=["pynput", "pyautogui"])
def back_end(request):
    """A mouse library, and a Python that has it."""
    return request.param, sys.executable if request.param == "pynput" else request.getfixturevalue("pyautogui_python")
