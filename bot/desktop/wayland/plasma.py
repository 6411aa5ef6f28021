"""Plasma 6 passes Esc and all keys with Ctrl, Alt or Super on to Xwayland, where the listener for X11 hears them."""

import os
import subprocess
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.x11 import display
from bot.errors import BotError

_SETTING = "--file kwinrc --group Xwayland --key XwaylandEavesdrops --default Combinations"
_PATIENCE = 5  # seconds


class RelayedKeys(NamedTuple):
    keyboard: Keyboard
    modifier_held: Callable[[], bool]


def open_relayed_keys(opened: ExitStack) -> RelayedKeys | None:
    """None on other desktops, where the user has switched it off, and without Xwayland."""
    if not _relays_keys():
        return None
    with suppress(BotError):
        display.prepare()
        from bot.desktop.x11.keys import X11Keyboard
        from bot.desktop.x11.pointer import PointerQuery

        keyboard = opened.enter_context(closing(X11Keyboard()))
        if keyboard.is_alive():
            return RelayedKeys(keyboard, opened.enter_context(closing(PointerQuery())).modifier_held)
    return None


def _relays_keys() -> bool:
    """Otherwise a listener would seem to be alive, and hear nothing."""
    if os.environ.get("KDE_SESSION_VERSION") != "6":
        return False
    try:
        setting = subprocess.run(["kreadconfig6", *_SETTING.split()], capture_output=True, timeout=_PATIENCE).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    return setting.strip() in (b"Combinations", b"All")
