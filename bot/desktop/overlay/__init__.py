"""Click-through overlays, one module a platform, and the ordinary window that stands in where none can be made."""

from functools import partial
from typing import Protocol

from bot.desktop import system
from bot.devices import Box, Overlay, Rect, Screen


class OpenOverlay(Overlay, Protocol):
    def close(self) -> None: ...


def open_overlay(screen: Screen) -> OpenOverlay:
    """Raises BotError, with the cause alone, if this desktop allows none."""
    if system.is_windows():
        from bot.desktop.overlay.windows import LayeredWindow

        return LayeredWindow()
    if system.is_mac():
        from bot.desktop.overlay.mac import Panel

        return Panel()
    from bot.desktop.overlay.x11 import ShapedWindow

    return ShapedWindow(partial(_on_desktop, screen))


def open_side_window(screen: Screen) -> OpenOverlay:
    from bot.desktop.overlay.window import SideWindow

    return SideWindow(screen.monitors(), partial(_on_desktop, screen))


def _on_desktop(screen: Screen, region: Rect) -> Box:
    """Wayland's portal gives one monitor's pixels, but Xwayland counts logical units across the whole desktop."""
    layout: Rect | None = getattr(screen, "layout", None)
    if layout is None:
        return region
    left, top, width, height = (side * layout.width / screen.monitors()[0].width for side in region)
    return layout.left + left, layout.top + top, width, height
