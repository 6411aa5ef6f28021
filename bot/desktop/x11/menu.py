"""Closes the context menu that a right click of ours opens when something has come over the board to take it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from Xlib import XK, X
from Xlib.error import XError

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.x11.connection import brief_connection
from bot.desktop.x11.keys import tap
from bot.desktop.x11.mouse import X11Mouse
from bot.devices import Rect

_MENU_TYPES = "_NET_WM_WINDOW_TYPE_MENU", "_NET_WM_WINDOW_TYPE_POPUP_MENU"  # Chromium's and Firefox's
_GAP = 8  # pixels, at most, between a click and the menu that it opens


def close_menu(mouse: X11Mouse, keyboard: Keyboard) -> None:
    """Esc is sent only to a menu that lies at one of our clicks, never to a page or a dialog."""
    with brief_connection() as display:
        opened_by_us = any(menu.holds(click) for menu in _menus(display) for click in mouse.latest_clicks)
        # Shift-Esc would open the browser's task manager, and Alt-Esc switch windows.
        if opened_by_us and not mouse.modifier_held():
            keyboard.overlook_escape()
            tap(display, XK.XK_Escape)


def _menus(display: Any) -> Iterator[Rect]:
    """The area of each open menu, with the gap round it."""
    window_type = display.intern_atom("_NET_WM_WINDOW_TYPE")
    menu_types = {display.intern_atom(name) for name in _MENU_TYPES}
    for window in display.screen().root.query_tree().children:
        with suppress(XError):  # a window may close meanwhile
            types = window.get_full_property(window_type, X.AnyPropertyType)
            if types and menu_types.intersection(types.value) and window.get_attributes().map_state == X.IsViewable:
                place = window.get_geometry()
                yield Rect(place.x - _GAP, place.y - _GAP, place.width + 2 * _GAP, place.height + 2 * _GAP)
