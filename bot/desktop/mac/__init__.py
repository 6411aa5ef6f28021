"""macOS: frames by mss, clicks by Quartz, keys by pynput and the overlay by AppKit. Start with `Mac`, below."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.desktop.mac import permissions
from bot.desktop.mac.applications import awake, bring_forward
from bot.desktop.mac.mouse import MacMouse, QuartzMouse, modifier_held
from bot.desktop.shared.keyboard import Keyboard, PynputListener
from bot.desktop.shared.libraries import load
from bot.desktop.shared.library_mice import library_mouse
from bot.desktop.shared.mouse import DesktopMouse, KeyWitness
from bot.desktop.shared.platform import Desktop, OpenOverlay, Platform, WallClock, Wishes
from bot.desktop.shared.screen import open_screen
from bot.devices import Screen


class Mac(Platform):
    # There OpenCV takes one event each 10 ms, at the pointer's present place, and misreports its own position.
    why_no_window = "On macOS the practice window cannot follow the bot's clicks."

    @contextmanager
    def open_desktop(self, wishes: Wishes) -> Iterator[Desktop]:
        library = wishes.library
        with (
            closing(library_mouse(library, load(library)) if library else QuartzMouse()) as driver,
            closing(Keyboard(PynputListener(), permissions.why_deaf)) as keyboard,
            self.open_screen() as screen,
        ):
            plain = DesktopMouse(driver, KeyWitness(modifier_held), keyboard, permissions.why_ignored)
            with closing(MacMouse(plain, bring_forward)) as mouse:
                yield Desktop(screen, mouse, WallClock(), keyboard, keyboard, bring_forward=bring_forward)

    @contextmanager
    def open_screen(self) -> Iterator[Screen]:
        with closing(open_screen(permissions.why_blind)) as screen, awake():
            yield screen

    def open_overlay(self, screen: Screen) -> OpenOverlay:
        from bot.desktop.mac.overlay import Panel

        return Panel()

    def copied_files(self) -> list[Path]:
        """Pillow asks only for a picture, and for a file that was copied in Finder it would get the icon."""
        kit = load("AppKit")
        only_files = {kit.NSPasteboardURLReadingFileURLsOnlyKey: True}
        addresses = kit.NSPasteboard.generalPasteboard().readObjectsForClasses_options_([kit.NSURL], only_files)
        return [Path(address.path()) for address in addresses or ()]
