"""What a platform provides, with the answers that hold for most of them."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from bot.desktop.shared.keyboard import Keyboard
from bot.devices import Box, Devices, Overlay, Point, Rect, Screen, StopKey
from bot.invocation import how_to_repair

Pointer = Callable[[], Point]  # tells where the pointer is, in the screen's own units


class Keys(StopKey, Protocol):
    """The listener behind the stop key, which also hears the arrows and Enter."""

    def next_key(self) -> str | None: ...

    def forget(self) -> None: ...

    def why_deaf(self) -> str | None: ...


@dataclass(frozen=True)
class Desktop(Devices):
    keyboard: Keys


class Wishes(NamedTuple):
    library: str | None  # "pynput", "pyautogui" or None for the platform's fastest way to click
    terminal_keys: bool  # where keys cannot be heard otherwise, read them from stdin, which must be a terminal
    # False for a command that only points. It does without a mouse where the desktop lends none, and without the
    # keyboard where listening would raise a dialog.
    needs_mouse: bool


class WallClock:
    def now(self) -> float:
        return time.perf_counter()  # `monotonic` ticks only every 16 ms on Windows

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))


class Platform(ABC):
    """Making one touches nothing. Its methods import the libraries that they need."""

    why_no_window: str | None = None
    windows_have_toolbar = False  # those of OpenCV, unless it is told otherwise

    @abstractmethod
    def open_desktop(self, wishes: Wishes) -> AbstractContextManager[Desktop]: ...

    @abstractmethod
    def open_screen(self) -> AbstractContextManager[Screen]: ...

    @abstractmethod
    def open_pointer(self, screen: Screen) -> AbstractContextManager[Pointer | None]: ...

    @abstractmethod
    def open_overlay(self, screen: Screen) -> Overlay: ...

    def opencv_cure(self) -> str:
        return how_to_repair("opencv-python")

    def open_keyboard(self) -> Keyboard | None:
        """Only where keys can be heard without asking the user for a permission."""
        return None

    def has_desktop(self) -> bool:
        return "SSH_CONNECTION" not in os.environ

    def prepare_for_windows(self) -> None:
        """Call this before a window of OpenCV's is opened."""
        return

    def keep_in_front(self, title: str) -> bool:
        """Have our window of this title stay above the others. False if it is too soon after its opening."""
        import cv2

        cv2.setWindowProperty(title, cv2.WND_PROP_TOPMOST, 1)
        return True

    def place_of(self, screen: Screen, region: Rect) -> Box:
        """Where a window of ours must be to lie over that part of the screen."""
        return region

    def copied_files(self) -> list[Path]:
        """The files on the clipboard, where Pillow does not find them."""
        return []
