"""The one place where the platform is chosen."""

import sys

from bot.desktop.shared.platform import Platform
from bot.desktop.x11.display import is_wayland_session


def this_platform(allow_wayland: bool = False) -> Platform:
    """`allow_wayland` insists on X11 in a Wayland session."""
    name = _name(allow_wayland)
    if name == "win32":
        from bot.desktop.windows import Windows

        return Windows()
    if name == "darwin":
        from bot.desktop.mac import Mac

        return Mac()
    if name == "wayland":
        from bot.desktop.wayland import Wayland

        return Wayland()
    from bot.desktop.x11 import X11

    return X11(allow_wayland)


def uses_portal(allow_wayland: bool) -> bool:
    return _name(allow_wayland) == "wayland"


def why_no_window() -> str | None:
    """Why the practice game cannot be played in one of OpenCV's windows, whatever the desktop."""
    return this_platform().why_no_window


def opencv_cure() -> str:
    return this_platform().opencv_cure()


def _name(allow_wayland: bool) -> str:
    if sys.platform in ("win32", "darwin"):
        return sys.platform
    return "wayland" if is_wayland_session() and not allow_wayland else "x11"
