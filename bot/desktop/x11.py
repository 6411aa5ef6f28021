"""Reaching the X server on Linux, and the ways in which that fails."""

import importlib
import os
from pathlib import Path
from typing import Any

from bot.errors import BotError

OTHER_WAYS = (
    'log in to an X11 session ("on Xorg" at the login screen), '
    "or run the browser and the bot inside Xephyr or Xvfb, with --allow-wayland"
)
WITHOUT_A_DISPLAY = "`demo`, `read` and `solve` need none."
XLIB_REPAIR = (
    "The packages python-xlib and python3-xlib overwrite each other. Repair it with "
    "`pip install --force-reinstall --no-deps python-xlib` or "
    "`uv pip install --reinstall-package python-xlib python-xlib`."
)


def prepare(allow_wayland: bool) -> None:
    """Refuse what cannot work, before a library tries to connect."""
    if not os.environ.get("DISPLAY"):
        raise BotError(f"there is no display (DISPLAY is not set). Run this on a desktop; {WITHOUT_A_DISPLAY}")
    try:
        old_xlib = importlib.import_module("Xlib").__version__ < (0, 33)
        authority = importlib.import_module("Xlib.xauth")
    except Exception as error:  # a blend of the two packages fails in any number of ways
        raise BotError(f"the Xlib package is broken ({error}). {XLIB_REPAIR}") from error
    # The Xlib that pyautogui brings will not connect without this file, even an empty one.
    if old_xlib and not Path("~/.Xauthority").expanduser().exists():
        os.environ.setdefault("XAUTHORITY", os.devnull)
    # An empty one is harmless, but Xlib says so on stdout at every connection, the listener's thread included.
    vars(authority)["print"] = lambda *_: None


def check_server(display: Any, allow_wayland: bool) -> None:
    if not allow_wayland and display.query_extension("XWAYLAND"):
        raise BotError(
            "this display is Xwayland, which shows the bot no screen. Run this in a terminal of the Wayland session, "
            f"where WAYLAND_DISPLAY is set. Otherwise {OTHER_WAYS}."
        )
    if not display.has_extension("XTEST"):
        raise BotError("this X server lets no program move the mouse. Start it with its XTEST extension on.")


def swaps_buttons(display: Any) -> bool:
    """Whether the pointer mapping is a left-handed one, which the server applies to injected clicks too."""
    return list(display.get_pointer_mapping()[:3]) == [3, 2, 1]


def why_unloadable() -> str:
    """pynput and pyautogui fail alike on a display that is out of reach and on a broken Xlib. Tell them apart."""
    try:
        importlib.import_module("Xlib.display").Display().close()
    except Exception as error:
        if isinstance(error, OSError | OverflowError) or type(error).__name__.startswith(("Display", "Connection")):
            return (
                f"cannot open the display {os.environ['DISPLAY']!r}. "
                f"Run this in a terminal on the desktop, as the user who is logged in; {WITHOUT_A_DISPLAY}"
            )
    return f"the Xlib package is broken. {XLIB_REPAIR}"


def wayland_warning() -> str | None:
    if not is_wayland_session():
        return None
    return "In a Wayland session, X11 reaches only a browser inside Xephyr or Xvfb. Leave out --allow-wayland."


def is_wayland_session() -> bool:
    return os.environ.get("XDG_SESSION_TYPE") == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
