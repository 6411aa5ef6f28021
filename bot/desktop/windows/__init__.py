"""Windows: frames by mss, clicks by pyautogui, keys by pynput, and a layered window. Start with `Windows`, below."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

from bot.desktop.shared.keyboard import Keyboard, PynputKeyboard
from bot.desktop.shared.libraries import load
from bot.desktop.shared.library_mice import library_mouse
from bot.desktop.shared.mouse import DesktopMouse
from bot.desktop.shared.platform import Desktop, Platform, Pointer, WallClock, Wishes
from bot.desktop.shared.screen import open_screen
from bot.desktop.windows import win32
from bot.desktop.windows.overlay import LayeredWindow
from bot.devices import Overlay, Screen


class Windows(Platform):
    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        win32.use_physical_pixels()  # before pyautogui asks for a worse mode
        library = wishes.library or "pyautogui"
        with (
            closing(library_mouse(library, load(library), win32.swaps_buttons())) as driver,
            closing(PynputKeyboard()) as keyboard,
            closing(open_screen()) as screen,
        ):
            mouse = DesktopMouse(driver, win32.modifier_held, _why_ignored)
            yield Desktop(
                screen, mouse, WallClock(), keyboard, keyboard, tap_ctrl=win32.tap_ctrl, button_held=win32.button_held
            )

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        """With CAPTUREBLT, the pointer flickers at each grab, and here a person is using it.

        Play keeps the flag, since it must be sure to see any layered window that has come over the board.
        """
        win32.use_physical_pixels()
        with closing(open_screen()) as screen:
            gdi = load("mss.windows.gdi")
            usual, gdi.CAPTUREBLT = gdi.CAPTUREBLT, 0
            try:
                yield screen
            finally:
                gdi.CAPTUREBLT = usual

    def open_pointer(self, screen: Screen) -> AbstractContextManager[Pointer]:
        return nullcontext(win32.pointer)

    def open_overlay(self, screen: Screen) -> Overlay:
        return LayeredWindow()

    def open_keyboard(self) -> Keyboard:
        return PynputKeyboard()

    def prepare_for_windows(self) -> None:
        win32.use_physical_pixels()  # or Windows stretches the window, and misreports where it is


def _why_ignored() -> str | None:
    if not win32.administrator_in_front():
        return None
    return (
        "The window in front runs as administrator, so Windows drops the bot's moves and clicks. "
        "Close that window, or start the browser normally."
    )
