"""Wayland tells a program of no key but those pressed in its own window, which for us is the terminal."""

import os
import re
import select
import sys
import termios
import tty

from bot.desktop.shared.keyboard import ESC, Keyboard

# By the last byte of what the key sends. Ctrl-C comes as a signal.
_NAMES = {b"A": "up", b"B": "down", b"C": "right", b"D": "left", b"\r": "enter", b"\n": "enter", b"\x1b": ESC}
_KEY = re.compile(rb"\x1b[\[O][0-9;]*[@-~]|[\r\n\x1b]")


class TerminalKeyboard(Keyboard):
    def __init__(self) -> None:
        super().__init__()
        self._usual_mode = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)

    def close(self) -> None:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._usual_mode)

    def _catch_up(self) -> None:
        if select.select([sys.stdin], [], [], 0)[0]:
            for key in _KEY.findall(os.read(sys.stdin.fileno(), 4096)):
                self._hear(_NAMES.get(key[-1:], ""))
