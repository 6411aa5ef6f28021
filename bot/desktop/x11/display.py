"""Reaching the X server on Linux, and the ways in which that fails."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

from bot.desktop.shared import libraries
from bot.errors import BotError
from bot.invocation import how_to_repair

OTHER_WAYS = (
    'log in to an X11 session ("on Xorg" at the login screen), '
    "or run the browser and the bot inside Xephyr or Xvfb, with --allow-wayland"
)
WITHOUT_A_DISPLAY = "`demo`, `read` and `solve` need none."
XWAYLAND = (
    "this display is Xwayland, which shows the bot no screen. Run this in a terminal of the Wayland session, "
    f"where WAYLAND_DISPLAY is set. Otherwise {OTHER_WAYS}."
)
XCB_CURE = "On Debian or Ubuntu run: sudo apt install libxcb1 libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0"
_NEEDLESS = "On Linux the bot clicks faster without it, if you leave out --mouse."
_REMARKS = {"pynput": f"Installing it needs a C compiler and Python's headers. {_NEEDLESS}", "pyautogui": _NEEDLESS}


def prepare() -> None:
    """Call this before importing a module of this package that imports Xlib."""
    if not os.environ.get("DISPLAY"):
        raise BotError(f"there is no display (DISPLAY is not set). Run this on a desktop; {WITHOUT_A_DISPLAY}")
    prepare_xlib()


def load(library: str) -> Any:
    """Import pynput or pyautogui. The latter goes without `mouseinfo`, which ends the process if tkinter is missing."""
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    try:
        return libraries.load(library, _REMARKS[library], repair="python-xlib")
    finally:
        if not sys.modules["mouseinfo"]:
            del sys.modules["mouseinfo"]


def prepare_xlib() -> None:
    try:
        old_xlib = importlib.import_module("Xlib").__version__ < (0, 33)
        importlib.import_module("Xlib.display")
        authority = importlib.import_module("Xlib.xauth")
    except Exception as error:  # a blend of the two packages fails in any number of ways
        raise BotError(
            f"the Xlib package is broken ({error}), as happens when pyautogui's python3-xlib overwrites it. "
            + how_to_repair("python-xlib")
        ) from error
    # The Xlib that pyautogui brings will not connect without this file, even an empty one.
    if old_xlib and not Path("~/.Xauthority").expanduser().exists():
        os.environ.setdefault("XAUTHORITY", os.devnull)
    # An empty one is harmless, but Xlib says so on stdout at every connection.
    vars(authority)["print"] = lambda *_: None


def why_unreachable() -> str:
    return (
        f"cannot open the display {os.environ.get('DISPLAY')!r}. "
        f"Run this in a terminal on the desktop, as the user who is logged in; {WITHOUT_A_DISPLAY}"
    )


def wayland_warning() -> str | None:
    if not is_wayland_session():
        return None
    return "In a Wayland session, X11 reaches only a browser inside Xephyr or Xvfb. Leave out --allow-wayland."


def is_wayland_session() -> bool:
    return os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
