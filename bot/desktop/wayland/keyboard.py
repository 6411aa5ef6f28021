"""Wayland tells a program of no key but those pressed in its own window, which for us is the terminal."""

import os
import re
import select
import sys
import termios
import tty
from collections import deque

_ARROWS = {b"A": "up", b"B": "down", b"C": "right", b"D": "left"}
_KEY = re.compile(rb"\x1b[\[O][0-9;]*(?P<last>[@-~])|(?P<enter>[\r\n])|(?P<escape>\x1b)")


class TerminalKeyboard:
    """Hears nothing unless it is to `listen`: in play the browser has the focus, and typing is for the shell."""

    def __init__(self, listen: bool) -> None:
        self._escaped = False
        self._keys: deque[str] = deque()
        self._usual_mode = termios.tcgetattr(sys.stdin) if listen else None
        if listen:
            tty.setcbreak(sys.stdin)

    def pressed(self) -> bool:
        self._read()
        return self._escaped

    def restart_presses(self) -> int:
        return 0

    def interrupted(self) -> bool:
        """Ctrl-C is heard only in the terminal, which sends it as a signal."""
        return False

    def next_key(self) -> str | None:
        self._read()
        return self._keys.popleft() if self._keys else None

    def forget(self) -> None:
        self._read()
        self._escaped = False
        self._keys.clear()

    def why_deaf(self) -> str | None:
        """Nothing can be amiss: that Esc does not reach us is said before the portal's dialog."""
        return None

    def close(self) -> None:
        if self._usual_mode:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._usual_mode)

    def _read(self) -> None:
        if not (self._usual_mode and select.select([sys.stdin], [], [], 0)[0]):
            return
        for key in _KEY.finditer(os.read(sys.stdin.fileno(), 4096)):
            if key["escape"]:
                self._escaped = True
            elif name := "enter" if key["enter"] else _ARROWS.get(key["last"]):
                self._keys.append(name)
