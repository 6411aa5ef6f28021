"""macOS: frames by mss, clicks by Quartz, keys by pynput and the overlay by AppKit. Start with `Mac`, below."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from bot.desktop.mac import permissions
from bot.desktop.mac.applications import awake, bring_forward
from bot.desktop.mac.mouse import MacMouse, QuartzMouse, button_held, tap_ctrl
from bot.desktop.shared.keyboard import Keyboard, PynputKeyboard
from bot.desktop.shared.libraries import load
from bot.desktop.shared.library_mice import library_mouse
from bot.desktop.shared.platform import Desktop, Platform, Pointer, WallClock, Wishes
from bot.desktop.shared.screen import open_screen
from bot.devices import Overlay, Screen


class Mac(Platform):
    # There OpenCV takes one event each 10 ms, at the pointer's present place, and misreports its own position.
    why_no_window = "On macOS the practice window cannot follow the bot's clicks."

    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        library = wishes.library
        with (
            closing(library_mouse(library, load(library)) if library else QuartzMouse()) as driver,
            closing(PynputKeyboard(permissions.why_deaf) if wishes.needs_mouse else Keyboard()) as keyboard,
            self.open_screen() as screen,
            closing(MacMouse(driver)) as mouse,
        ):
            yield Desktop(
                screen,
                mouse,
                WallClock(),
                keyboard,
                keyboard,
                hears_keys=wishes.needs_mouse and not permissions.why_deaf(),
                tap_ctrl=tap_ctrl,
                button_held=button_held,
                bring_forward=bring_forward,
            )

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        with closing(open_screen(permissions.why_blind)) as screen, awake():
            yield screen

    def open_pointer(self, screen: Screen) -> AbstractContextManager[Pointer]:
        return nullcontext(QuartzMouse().position)

    def open_overlay(self, screen: Screen) -> Overlay:
        from bot.desktop.mac.overlay import Panel  # it loads OpenCV, which may be what we are asked to repair

        return Panel()

    def copied_files(self) -> list[Path]:
        """Pillow asks only for a picture, and for a file that was copied in Finder it would get the icon."""
        kit = load("AppKit")
        only_files = {kit.NSPasteboardURLReadingFileURLsOnlyKey: True}
        addresses = kit.NSPasteboard.generalPasteboard().readObjectsForClasses_options_([kit.NSURL], only_files)
        return [Path(address.path()) for address in addresses or ()]
