"""The real screen, mouse, keyboard and clock. The libraries behind them are imported only when they are opened."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from bot.desktop import system, x11
from bot.desktop.keyboard import Keyboard
from bot.desktop.mouse import DesktopMouse, open_mouse
from bot.desktop.screen import open_screen
from bot.desktop.x11_damage import Damage
from bot.desktop.x11_mouse import X11Mouse
from bot.devices import Devices, Mouse, Screen
from bot.errors import BotError

if TYPE_CHECKING:
    from bot.desktop.wayland.keyboard import TerminalKeyboard


@dataclass(frozen=True)
class Desktop(Devices):
    keyboard: "Keyboard | TerminalKeyboard"  # the stop key's listener, which also hears the wizard's keys


class WallClock:
    def now(self) -> float:
        return time.perf_counter()  # `monotonic` ticks only every 16 ms on Windows

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))


def uses_portal(allow_wayland: bool) -> bool:
    """The choice of back end: Wayland's portal, or else mss and a mouse library. `allow_wayland` insists on X11."""
    return system.is_x11() and x11.is_wayland_session() and not allow_wayland


@contextmanager
def open_desktop(
    mouse: str | None = None, allow_wayland: bool = False, *, terminal_keys: bool = False
) -> Iterator[Desktop]:
    """Open the devices, before any window of ours.

    `mouse` is "pynput", "pyautogui" or None for the platform's own. With `terminal_keys`, the keys that the portal
    does not pass on are read from stdin, which must be a terminal.
    """
    if uses_portal(allow_wayland):
        from bot.desktop import wayland
        from bot.desktop.wayland.keyboard import TerminalKeyboard

        if mouse:
            raise BotError(f"{mouse} cannot click on Wayland. Leave out --mouse, and the desktop's portal clicks.")
        with wayland.open_screen_and_mouse() as (shared, remote), closing(TerminalKeyboard(terminal_keys)) as keys:
            yield Desktop(shared, remote, WallClock(), keys, keys)
        return
    system.prepare()
    with (
        open_mouse(mouse, allow_wayland) as (driver, witness),
        closing(Keyboard()) as keyboard,
        closing(open_screen()) as screen,
        closing(Damage()) if system.is_x11() else nullcontext() as damage,
    ):
        pointer = DesktopMouse(driver, witness, keyboard)
        close_menu, await_drawing = partial(_close_menu, pointer, keyboard), damage.await_drawing if damage else None
        yield Desktop(
            screen, pointer, WallClock(), keyboard, keyboard, close_menu=close_menu, await_drawing=await_drawing
        )


@contextmanager
def open_screen_only(allow_wayland: bool = False) -> Iterator[Screen]:
    """For looking, which needs no permission for the mouse or the keyboard."""
    if uses_portal(allow_wayland):
        from bot.desktop import wayland

        with wayland.open_screen() as shared:
            yield shared
        return
    system.prepare()
    with closing(open_screen()) as screen:
        yield screen


def has_desktop() -> bool:
    """Whether there is a desktop that the bot could see and click on, without a dialog."""
    if not system.is_x11():
        return "SSH_CONNECTION" not in os.environ
    if uses_portal(allow_wayland=False):
        return False
    try:
        system.prepare()
        X11Mouse(allow_wayland=False).close()
    except BotError:
        return False
    return True


def _close_menu(mouse: Mouse, keyboard: Keyboard) -> None:
    if system.is_x11():
        from bot.desktop.x11_menu import close_menu

        close_menu(mouse, keyboard)
