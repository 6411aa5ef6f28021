"""Keeps the wizard's keys, which it hears through the desktop, out of the terminal that also receives them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def keys_discarded() -> Iterator[None]:
    """Otherwise the shell would get them afterwards, and Up and Enter would run its last command again."""
    if not (sys.stdin and sys.stdin.isatty()):
        yield
    elif sys.platform == "win32":
        import msvcrt

        try:
            yield
        finally:
            while msvcrt.kbhit():
                msvcrt.getwch()
    else:
        import termios

        usual = termios.tcgetattr(sys.stdin)
        silent = usual.copy()
        silent[3] &= ~termios.ECHO
        termios.tcsetattr(sys.stdin, termios.TCSANOW, silent)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
