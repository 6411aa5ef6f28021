import os
import signal
import sys

import platformdirs
import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests.support import missing, own_server

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=200)  # for CI
settings.register_profile("brief", settings.get_profile("quick"), max_examples=5)  # for CI's other platforms
settings.load_profile("quick")
# Hypothesis also draws the constants of whichever of our modules are loaded, so a test's examples would depend on the
# tests before it. It has no setting for that.
providers.is_local_module_file = lambda _: False
# A background job ignores Ctrl-C, and would hand that down to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


FOLDER_VARIABLES = (
    *("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"),
    *("WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
)
DESKTOP_LIBRARIES = ("mss", "pyautogui", "pynput", "Quartz")
NEED_THE_MACHINE = ("TESTS_MAY_TAKE_THE_SCREEN", "WAYLAND_TESTS")
MOST_WORKERS = 4  # each may start a browser


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """What `-n auto` means. Each real window has an X server of its own, unless it must have the machine to itself."""
    return 0 if any(map(os.environ.get, NEED_THE_MACHINE)) else min(os.cpu_count() or 1, MOST_WORKERS)


def pytest_configure(config):
    if config.getoption("numprocesses", None) and os.environ.get("TESTS_MAY_TAKE_THE_SCREEN"):
        raise pytest.UsageError("the tests can take the real screen only one at a time. Use -n auto, or leave -n out.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick run takes only the last case of a test that is marked `sampled`."""
    last = {item.function: item for item in items}
    for item in items:
        if item.get_closest_marker("sampled") and item is not last[item.function]:
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def private_desktop(request, monkeypatch, tmp_path, without_desktop_libraries):
    """No test may touch the real screen and mouse, or the user's own files."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    for name in FOLDER_VARIABLES:
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    assert platformdirs.user_config_path().is_relative_to(tmp_path), "this platformdirs is too old for the tests"
    if sys.platform != "linux" and "display" not in request.fixturenames:
        # Windows and macOS have no DISPLAY to take away, so the way to the desktop is barred instead.
        monkeypatch.setenv("SSH_CONNECTION", "as in a remote shell")
        monkeypatch.setenv("PYTHONPATH", str(without_desktop_libraries), prepend=os.pathsep)
        for name in DESKTOP_LIBRARIES:
            monkeypatch.setitem(sys.modules, name, None)


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Where Python may keep no bytecode, each of the hundreds of commands under test would compile all it imports."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(scope="session")
def without_desktop_libraries(tmp_path_factory):
    """A folder which, on a command's PYTHONPATH, hides them."""
    folder = tmp_path_factory.mktemp("no-desktop")
    for name in DESKTOP_LIBRARIES:
        (folder / f"{name}.py").write_text(f"raise ModuleNotFoundError('hidden from tests', name={name!r})")
    return folder


@pytest.fixture
def display(private_desktop, monkeypatch):
    """A private X server, set as DISPLAY. Windows and macOS have only the real screen, which the user may lend."""
    if sys.platform != "linux":
        if not os.environ.get("TESTS_MAY_TAKE_THE_SCREEN"):
            pytest.skip("takes the real screen and mouse; allow it with TESTS_MAY_TAKE_THE_SCREEN=1")
        yield None
        return
    with own_server(monkeypatch, "-screen", "0", "1280x900x24"):
        yield os.environ["DISPLAY"]


@pytest.fixture
def mice_python():
    """A Python that has pynput and pyautogui, which are not installed with the bot on Linux."""
    if sys.platform != "linux":
        return sys.executable
    return os.environ.get("MICE_PYTHON") or missing("MICE_PYTHON is not set; see .ci/mice-env")


@pytest.fixture(params=["pynput", "pyautogui"])
def back_end(request, mice_python):
    """A mouse library, and a Python that has it."""
    return request.param, mice_python
