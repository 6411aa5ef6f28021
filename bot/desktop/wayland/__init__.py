"""Wayland, through the desktop portal: frames by ScreenCast and PipeWire, clicks by RemoteDesktop.

The user shares one monitor. Points are the pixels of its frames, whatever its scale. Start with `Wayland`, below.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property

from bot.desktop.shared.platform import Desktop, Pointer, WallClock, Wishes
from bot.desktop.wayland.xwayland import same_monitor, x11_monitors
from bot.desktop.x11 import X11
from bot.devices import Box, Rect, Screen
from bot.errors import BotError


class Wayland(X11):
    """Our own windows are X11's, through Xwayland."""

    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        from bot.desktop.wayland.keyboard import TerminalKeyboard
        from bot.desktop.wayland.sharing import share_screen_and_mouse

        if library := wishes.library:
            raise BotError(f"{library} cannot click on Wayland. Leave out --mouse, and the desktop's portal clicks.")
        with (
            share_screen_and_mouse(wishes.needs_mouse) as (screen, mouse),
            closing(TerminalKeyboard(wishes.terminal_keys)) as keys,
        ):
            yield Desktop(screen, mouse, WallClock(), keys, keys, hears_keys=False, tap_ctrl=mouse.tap_ctrl)

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        from bot.desktop.wayland.sharing import share_screen

        with share_screen() as screen:
            yield screen

    @contextmanager
    def open_pointer(self, screen: Screen) -> Iterator[Pointer | None]:
        yield getattr(screen, "pointer", None)

    def open_keyboard(self) -> None:
        return None

    def has_desktop(self) -> bool:
        return False  # not without a dialog

    def place_of(self, screen: Screen, region: Rect) -> Box:
        layout: Rect | None = getattr(screen, "layout", None)
        if layout is None:  # the screen is X11's own, by --allow-wayland
            return region
        monitor = same_monitor(layout, self._x11_monitors)
        left, top, width, height = (side * monitor.width / screen.monitors()[0].width for side in region)
        return monitor.left + left, monitor.top + top, width, height

    @cached_property
    def _x11_monitors(self) -> list[Rect]:
        return x11_monitors()
