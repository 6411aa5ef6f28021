"""Closes the browser's context menu, which a right click opens when something has come over the board to take it."""

from Xlib import XK, X

from bot.desktop.shared.keyboard import Keyboard
from bot.desktop.x11.connection import brief_connection
from bot.desktop.x11.keys import tap
from bot.devices import Mouse


def close_menu(mouse: Mouse, keyboard: Keyboard) -> None:
    """An open menu holds the pointer. With none, the key is not sent: the page would get it, or another window."""
    with brief_connection() as display:
        root = display.screen().root
        answer = root.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
        display.ungrab_pointer(X.CurrentTime)
        # Shift-Esc would open the browser's task manager, and Alt-Esc switch windows.
        if answer == X.AlreadyGrabbed and not mouse.modifier_held():
            keyboard.overlook_escape()
            tap(display, XK.XK_Escape)
        display.sync()
