"""Closes the browser's context menu, which a right click opens when something has come over the board to take it."""

import struct
from contextlib import closing

from bot.desktop import system
from bot.desktop.keyboard import Keyboard
from bot.desktop.x11_connection import Connection, request
from bot.devices import Mouse

_GRAB_POINTER = 26
_GRAB = struct.Struct("=IHBBIII")  # window, events, pointer and keyboard mode, confinement, cursor, time
_ASYNCHRONOUS = 1
_ALREADY_GRABBED = 1


def close_menu(mouse: Mouse, keyboard: Keyboard) -> None:
    """An open menu holds the pointer. With none, the key is not sent: the page would get it, or another window."""
    with closing(Connection()) as server:  # which lets go of the pointer again
        grab = _GRAB.pack(server.root, 0, _ASYNCHRONOUS, _ASYNCHRONOUS, 0, 0, 0)
        if server.ask(request(_GRAB_POINTER, body=grab))[1] != _ALREADY_GRABBED:
            return
    keys = system.load("pynput").keyboard
    controller = keys.Controller()
    if not mouse.modifier_held():  # Shift-Esc opens the browser's task manager, and Alt-Esc switches windows
        keyboard.overlook_escape()
        controller.tap(keys.Key.esc)
