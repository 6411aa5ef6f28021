"""What each platform needs before the devices open, and what it can tell us when they do not work."""

import ctypes
import importlib
import sys
from contextlib import suppress
from typing import Any

from bot.desktop import windows, x11
from bot.errors import BotError

MAC_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
# pyautogui does without these. All are slow to import, and mouseinfo ends the process where tkinter is missing.
UNUSED_HELPERS = ("mouseinfo", "pymsgbox", "pyscreeze")
PACKAGES = {"Quartz": "pyobjc-framework-Quartz"}


def is_windows() -> bool:
    return sys.platform == "win32"


def is_mac() -> bool:
    return sys.platform == "darwin"


def is_x11() -> bool:
    return not (is_windows() or is_mac())


def prepare() -> None:
    """Call this before `load`."""
    if is_windows():
        windows.use_physical_pixels()  # before pyautogui asks for a worse mode
    elif is_x11():
        x11.check_display()


def load(library: str) -> Any:
    """Import pynput, pyautogui or Quartz, which reach for the desktop as they load."""
    package = PACKAGES.get(library, library)
    if is_x11():
        x11.prepare_xlib()
    for helper in UNUSED_HELPERS:
        sys.modules.setdefault(helper, None)  # type: ignore[arg-type]
    try:
        return importlib.import_module(library)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == library:
            optional = library == "pyautogui" and is_x11()
            cure = "Linux needs none: leave out --mouse." if optional else f"Run: pip install {package}"
            raise BotError(f"{library} is not installed. {cure}") from error
        if is_x11():
            raise BotError(f"the Xlib package is broken. {x11.XLIB_REPAIR}") from error
        cause = str(error).partition("\n")[0]
        raise BotError(f"{library} cannot load ({cause}). Run: pip install --force-reinstall {package}") from error


def why_no_window() -> str | None:
    """Why the practice game cannot be played in one of OpenCV's windows, whatever the desktop."""
    # There it takes one event each 10 ms, at the pointer's present place, and misreports its own position.
    return "On macOS the practice window cannot follow the bot's clicks." if is_mac() else None


def opencv_cure() -> str:
    if is_x11():
        return "On Debian or Ubuntu run: sudo apt install libgl1 libglib2.0-0 libsm6 libice6"
    return "Run: pip install --force-reinstall opencv-python"


def mouse_failure(cause: object) -> BotError:
    return BotError(f"the mouse stopped working ({cause}). Check that the desktop is still open.")


def why_blind() -> str | None:
    # This check can wrongly say no, so it only ever explains a failure.
    if is_mac() and not _mac_allows("CGPreflightScreenCaptureAccess"):
        _mac_allows("CGRequestScreenCaptureAccess")  # puts the terminal on the list in System Settings
        return f"macOS shows the bot only the wallpaper. {_grant('Screen Recording')}"
    return x11.wayland_warning() if is_x11() else None


def why_ignored() -> str | None:
    if is_mac():
        trusted = _mac_allows("AXIsProcessTrusted")
        return None if trusted else f"macOS drops the bot's moves and clicks. {_grant('Accessibility')}"
    if is_windows() and windows.administrator_in_front():
        return (
            "The window in front runs as administrator, so Windows drops the bot's moves and clicks. "
            "Close that window, or start the browser normally."
        )
    return x11.wayland_warning() if is_x11() else None


def why_deaf() -> str | None:
    if is_mac() and not _mac_allows("CGPreflightListenEventAccess"):
        return f"macOS hides the keyboard from the bot. {_grant('Input Monitoring')}"
    return x11.wayland_warning() if is_x11() else None


def _mac_allows(check: str) -> bool:
    with suppress(AttributeError):
        function = getattr(ctypes.CDLL(MAC_SERVICES), check)
        function.restype = ctypes.c_bool
        return bool(function())
    return True  # a macOS from before that permission


def _grant(permission: str) -> str:
    return (
        f"In System Settings > Privacy & Security > {permission}, switch on the terminal or editor "
        "that runs Python, then quit and reopen it."
    )
