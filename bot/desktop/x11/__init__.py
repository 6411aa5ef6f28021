"""X11: frames by mss, and the rest by python-xlib, which is imported only once `display.prepare` has checked it."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.shared.library_mice import library_mouse
from bot.desktop.shared.mouse import Driver
from bot.desktop.shared.platform import Desktop, Platform, Pointer, WallClock, Wishes
from bot.desktop.shared.screen import open_screen
from bot.desktop.x11 import display
from bot.devices import Overlay, Screen
from bot.errors import BotError


class X11(Platform):
    windows_have_toolbar = True

    def __init__(self, allow_wayland: bool = False) -> None:
        self._allow_wayland = allow_wayland

    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        display.prepare()
        from bot.desktop.x11.damage import Damage
        from bot.desktop.x11.keys import X11Keyboard, tap_ctrl
        from bot.desktop.x11.menu import close_menu
        from bot.desktop.x11.mouse import X11Mouse, Xtest

        with ExitStack() as opened:
            own = opened.enter_context(closing(Xtest(self._allow_wayland)))
            driver: Driver = own
            if library := wishes.library:
                driver = opened.enter_context(closing(library_mouse(library, display.load(library), own.left_handed)))
            keyboard = opened.enter_context(closing(X11Keyboard(display.wayland_warning())))
            mouse = X11Mouse(driver, own)
            yield Desktop(
                opened.enter_context(self.open_screen()),
                mouse,
                WallClock(),
                keyboard,
                keyboard,
                hears_keys=keyboard.is_alive(),
                tap_ctrl=tap_ctrl,
                button_held=mouse.button_held,
                close_menu=partial(close_menu, mouse, keyboard),
                await_drawing=opened.enter_context(closing(Damage())).await_drawing,
            )

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        display.prepare()
        from bot.desktop.x11.thinning import Thinner

        with (
            closing(Thinner()) as thinner,
            closing(open_screen(display.wayland_warning, display.XCB_CURE, thinner.grab)) as screen,
        ):
            yield screen

    @contextmanager
    def open_pointer(self, screen: Screen) -> Iterator[Pointer | None]:
        display.prepare()
        from bot.desktop.x11.pointer import PointerQuery

        with closing(PointerQuery()) as pointer:
            yield pointer.position

    def open_overlay(self, screen: Screen) -> Overlay:
        display.prepare_xlib()
        from bot.desktop.x11.overlay import ShapedWindow

        from_portal = hasattr(screen, "layout")
        return ShapedWindow(partial(self.place_of, screen), in_xwayland=from_portal)

    def opencv_cure(self) -> str:
        return "On Debian or Ubuntu run: sudo apt install libgl1 libglib2.0-0 libsm6 libice6"

    def open_keyboard(self) -> Keyboard | None:
        display.prepare_xlib()
        from bot.desktop.x11.keys import X11Keyboard

        return X11Keyboard(display.wayland_warning())

    def has_desktop(self) -> bool:
        try:
            display.prepare()
            from bot.desktop.x11.mouse import Xtest

            Xtest(allow_wayland=False).close()
        except BotError:
            return False
        return True

    def keep_in_front(self, title: str) -> bool:
        display.prepare_xlib()
        from bot.desktop.x11.stacking import keep_in_front

        return keep_in_front(title)

    def prepare_for_windows(self) -> None:
        if not os.environ.get("DISPLAY"):  # OpenCV would abort the process
            raise BotError("no window can be opened (DISPLAY is not set). On Wayland, install Xwayland.")
        if "wayland" in os.environ.get("QT_QPA_PLATFORM", ""):  # the same: its Qt has a plugin for X11 alone
            os.environ["QT_QPA_PLATFORM"] = "xcb"
        # We count in X11's pixels. On a scaled desktop, Qt would multiply a window's size and place, off the screen.
        os.environ.update(QT_ENABLE_HIGHDPI_SCALING="0", QT_AUTO_SCREEN_SCALE_FACTOR="0")
        for name in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS"):
            os.environ.pop(name, None)
        # OpenCV's wheel bundles a libX11-xcb that does not match newer Xlibs, so that clicks get lost, or the window is
        # never painted. The system's own copy, loaded first, takes its place.
        with suppress(OSError):
            ctypes.CDLL("libX11-xcb.so.1", ctypes.RTLD_GLOBAL)
