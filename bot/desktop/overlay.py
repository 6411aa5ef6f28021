"""Opens a click-through overlay, or the ordinary window that stands in where none can be made."""

from functools import partial

from bot.desktop.system import this_platform
from bot.devices import Overlay, Screen


def open_overlay(screen: Screen) -> Overlay:
    """Raises BotError, with the cause alone, if this desktop allows none."""
    return this_platform().open_overlay(screen)


def open_side_window(screen: Screen) -> Overlay:
    from bot.desktop.side_window import SideWindow

    return SideWindow(screen.monitors(), partial(this_platform().place_of, screen))
