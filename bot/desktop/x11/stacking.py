"""Asks the window manager to keep a window of ours above the others, which OpenCV's Qt windows cannot do."""

import os
from contextlib import suppress

from Xlib import X
from Xlib.error import XError
from Xlib.protocol.event import ClientMessage

from bot.desktop.x11.connection import brief_connection

_ADD, _FROM_A_PROGRAM = 1, 1


def keep_in_front(title: str) -> bool:
    """False if the manager does not list the window yet."""
    with brief_connection() as display:
        root, atom = display.screen().root, display.intern_atom
        if not (listed := root.get_full_property(atom("_NET_CLIENT_LIST"), X.AnyPropertyType)):
            return True  # there is no manager to ask
        for number in listed.value:
            window = display.create_resource_object("window", number)
            with suppress(XError):  # another program's window may close meanwhile
                owner = window.get_full_property(atom("_NET_WM_PID"), X.AnyPropertyType)
                if owner and owner.value[0] == os.getpid() and window.get_wm_name() == title:
                    wish = 32, [_ADD, atom("_NET_WM_STATE_ABOVE"), 0, _FROM_A_PROGRAM, 0]
                    message = ClientMessage(window=window, client_type=atom("_NET_WM_STATE"), data=wish)
                    root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
                    display.sync()
                    return True
    return False
