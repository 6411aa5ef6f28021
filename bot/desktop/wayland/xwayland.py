"""Our windows reach a Wayland desktop through Xwayland, which counts in units of its own."""

from math import dist

from bot.desktop.x11.display import prepare_xlib
from bot.devices import Rect
from bot.errors import BotError


def x11_monitors() -> list[Rect]:
    """An empty list if there is no Xwayland to ask."""
    try:
        prepare_xlib()
        from bot.desktop.x11.connection import brief_connection

        with brief_connection() as display:
            root = display.screen().root
            found = root.xrandr_get_monitors().monitors if hasattr(root, "xrandr_get_monitors") else []
    except BotError:
        return []
    return [Rect(each.x, each.y, each.width_in_pixels, each.height_in_pixels) for each in found]


def same_monitor(layout: Rect, monitors: list[Rect]) -> Rect:
    """Which of Xwayland's monitors is the one that the portal describes.

    Xwayland's desktop is the portal's, enlarged by a factor that nobody tells us: 1, the monitor's scale on Plasma, or
    the next whole number on GNOME with native scaling. So the monitor is known by its shape and its place.
    """

    def misfit(monitor: Rect) -> tuple[int, float]:
        factor = monitor.width / layout.width
        return round(dist([side / factor for side in monitor], layout) / 4), abs(factor - 1)

    return min(monitors, key=misfit, default=layout)
