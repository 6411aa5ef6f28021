"""The real screen, mouse, keyboard and clock. The libraries behind them are imported only when they are opened.

`system` chooses the platform. `x11`, `wayland`, `windows` and `mac` each hold one, and `shared` holds what they have
in common. Start with `shared/platform.py`, which says what a platform provides.
"""

from contextlib import AbstractContextManager

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.shared.platform import Desktop, Pointer, WallClock, Wishes
from bot.desktop.system import this_platform, uses_portal
from bot.devices import Screen

__all__ = [
    "Desktop",
    "Pointer",
    "WallClock",
    "has_desktop",
    "open_desktop",
    "open_keyboard",
    "open_pointer",
    "open_screen_only",
    "uses_portal",
]


def open_desktop(
    mouse: str | None = None, allow_wayland: bool = False, *, terminal_keys: bool = False, needs_mouse: bool = True
) -> AbstractContextManager[Desktop]:
    """Open the devices, before any window of ours. `Wishes` explains the arguments."""
    return this_platform(allow_wayland).open_desktop(Wishes(mouse, terminal_keys, needs_mouse))


def open_screen_only(allow_wayland: bool = False) -> AbstractContextManager[Screen]:
    """For looking, which needs no permission for the mouse or the keyboard."""
    return this_platform(allow_wayland).open_screen()


def open_pointer(screen: Screen, allow_wayland: bool = False) -> AbstractContextManager[Pointer | None]:
    """For following the person's pointer on an open screen. It asks for no permission, and never moves the pointer.

    Gives None where the desktop does not tell, as on sway. On Wayland the position is a frame or more late.
    """
    return this_platform(allow_wayland).open_pointer(screen)


def open_keyboard(allow_wayland: bool = False) -> Keyboard | None:
    """For the coach's key, on the platforms where hearing it needs no permission."""
    return this_platform(allow_wayland).open_keyboard()


def has_desktop() -> bool:
    """Whether there is a desktop that the bot could see and click on, without a dialog."""
    return this_platform().has_desktop()
