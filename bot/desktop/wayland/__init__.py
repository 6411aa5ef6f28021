"""Wayland, through the desktop portal: frames by ScreenCast and PipeWire, clicks by RemoteDesktop and libei.

The user shares one monitor. Points are the pixels of its frames, whatever its scale. Start with `Wayland`, below.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.shared.mouse import DesktopMouse
from bot.desktop.shared.platform import Desktop, Pointer, WallClock, Wishes
from bot.desktop.wayland.keyboard import TerminalKeyboard
from bot.desktop.wayland.plasma import open_relayed_keys
from bot.desktop.wayland.sharing import share, share_with_mouse
from bot.desktop.wayland.xwayland import same_monitor, x11_monitors
from bot.desktop.x11 import X11
from bot.devices import Box, Rect, Screen
from bot.errors import BotError


class Wayland(X11):
    """Our own windows are X11's, through Xwayland."""

    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        if library := wishes.library:
            raise BotError(f"{library} cannot click on Wayland. Leave out --mouse, and the desktop's portal clicks.")
        with ExitStack() as opened:
            relayed = None if wishes.terminal_keys else open_relayed_keys(opened)
            deaf_in_play = wishes.needs_mouse and not (relayed or wishes.terminal_keys)
            screen, driver = share_with_mouse(opened, wishes.needs_mouse, deaf_in_play)
            keys = relayed.keyboard if relayed else Keyboard()
            if wishes.terminal_keys:  # never in play, where the browser has the focus and typing is for the shell
                keys = opened.enter_context(closing(TerminalKeyboard()))
            yield Desktop(
                screen,
                DesktopMouse(driver, relayed.modifier_held if relayed else lambda: False, driver.why_ignored),
                WallClock(),
                keys,
                keys,
                hears_keys=bool(relayed),
                tap_ctrl=driver.tap_ctrl,
                await_drawing=screen.await_drawing,
            )

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        with ExitStack() as opened:
            yield share(opened).screen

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
