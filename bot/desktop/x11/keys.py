"""Hears keys on X11, through the RECORD extension. They wait in the socket until asked for, so it needs no thread."""

from contextlib import suppress
from typing import Any

from Xlib import XK, X
from Xlib.ext import record
from Xlib.protocol.rq import EventField

from bot.desktop.shared.keyboard import CTRL_C, ESC, HELP, NOT_STARTED, RESTART, Keyboard
from bot.desktop.x11.connection import PATIENCE, Connection, LostDisplayError, brief_connection

_NAMES = {
    XK.XK_Escape: ESC,
    XK.XK_r: RESTART,
    XK.XK_h: HELP,
    XK.XK_Return: "enter",
    XK.XK_KP_Enter: "enter",
    XK.XK_Left: "left",
    XK.XK_Up: "up",
    XK.XK_Right: "right",
    XK.XK_Down: "down",
}
_ALT_AND_SUPER = range(XK.XK_Meta_L, XK.XK_Hyper_R + 1)  # with Meta and Hyper, which share their keys
_USUAL_C = 54  # the key, for a layout without Latin letters
_KEY_PRESSES = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "device_events": (X.KeyPress, X.KeyPress),
}


class X11Keyboard(Keyboard):
    def __init__(self, warning: str | None = None) -> None:
        super().__init__()
        self._server, self._warning = Connection(), warning
        self._started = False
        with self._server as display:
            self._protocol = display.display
            self._names = {code: name for symbol, name in _NAMES.items() for code in _keys_of(display, symbol, 0)}
            self._c_keys = _keys_of(display, XK.XK_c) or {_USUAL_C}
            if not display.has_extension(record.extname):
                return
            context = display.record_create_context(0, [record.AllClients], [_KEY_PRESSES])
            opcode = self._protocol.get_extension_major(record.extname)
            # `record_enable_context` is the same, but does not return while it listens.
            record.EnableContext(self._on_reply, display=self._protocol, opcode=opcode, context=context, defer=True)
            display.flush()
        while not self._started and self._server.has_news(PATIENCE):
            self._catch_up()

    def why_deaf(self) -> str | None:
        self._catch_up()
        failure = None if self.is_alive() else f"{NOT_STARTED} Start the X server with its RECORD extension on."
        return self._warning or failure

    def is_alive(self) -> bool:
        return self._started and not self._server.broken

    def close(self) -> None:
        self._server.close()

    def _catch_up(self) -> None:
        if not self._server.has_news():
            return
        with suppress(LostDisplayError), self._server as display:  # the screen or the mouse reports that
            for _ in range(display.pending_events()):
                display.next_event()

    def _on_reply(self, reply: Any) -> None:
        self._started = True
        data = reply.data if reply.category == record.FromServer else b""
        while data:
            key, data = EventField(None).parse_binary_value(data, self._protocol, None, None)
            if key.detail in self._names:
                self._hear(self._names[key.detail])
            elif key.detail in self._c_keys and key.state & (X.ControlMask | X.ShiftMask) == X.ControlMask:
                self._hear(CTRL_C)  # with Shift, it is a terminal's Copy


def modifier_mask(display: Any) -> int:
    """The bits of Shift, Ctrl, Alt and Super. The last two may be on any bit, and so may Num Lock."""
    alt_and_super = {code for symbol in _ALT_AND_SUPER for code in _keys_of(display, symbol)}
    bits = [1 << bit for bit, row in enumerate(display.get_modifier_mapping()) if alt_and_super.intersection(row)]
    return int(sum({X.ShiftMask, X.ControlMask, *bits}))


def tap(display: Any, symbol: int) -> bool:
    """Press and release that key. False if the keyboard has none."""
    if code := display.keysym_to_keycode(symbol):
        for event in (X.KeyPress, X.KeyRelease):
            display.xtest_fake_input(event, code)
        display.sync()
    return bool(code)


def tap_ctrl() -> bool:
    with brief_connection() as display:
        return tap(display, XK.XK_Control_L) or tap(display, XK.XK_Control_R)


def _keys_of(display: Any, symbol: int, level: int | None = None) -> set[int]:
    return {code for code, index in display.keysym_to_keycodes(symbol) if level in (None, index)}
