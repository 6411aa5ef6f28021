"""The real screen, mouse, keyboard and clock. The libraries behind them are imported only when they are opened."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from bot.desktop import system
from bot.desktop.keyboard import Keyboard
from bot.desktop.mouse import open_mouse
from bot.desktop.screen import open_screen
from bot.devices import Devices
from bot.errors import BotError


@dataclass(frozen=True)
class Desktop(Devices):
    keyboard: Keyboard  # the stop key's listener, which also hears the wizard's keys


class WallClock:
    def now(self) -> float:
        return time.perf_counter()  # `monotonic` ticks only every 16 ms on Windows

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))


@contextmanager
def open_desktop(mouse: str | None = None, allow_wayland: bool = False) -> Iterator[Desktop]:
    """Open the devices, before any window of ours. `mouse` is "pynput", "pyautogui" or None for the platform's own."""
    system.prepare(allow_wayland)
    with (
        closing(open_mouse(mouse, allow_wayland)) as pointer,
        closing(Keyboard()) as keyboard,  # its thread starts up while the screen opens
        closing(open_screen()) as screen,
    ):
        yield Desktop(screen, pointer, WallClock(), keyboard, keyboard)


def has_desktop() -> bool:
    """Whether there is a desktop that the bot could see and click on."""
    if not system.is_x11():
        return "SSH_CONNECTION" not in os.environ
    try:
        system.prepare(allow_wayland=False)
        open_mouse(None, allow_wayland=False).close()
    except BotError:
        return False
    return True
