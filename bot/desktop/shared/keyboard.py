"""The one keyboard listener: Esc and Ctrl-C stop the bot, and the arrows and Enter steer the wizard."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol

from bot.desktop.shared.libraries import load
from bot.invocation import how_to_repair

STEERING_KEYS = ("left", "right", "up", "down", "enter")
HELP = "h"  # asks the coach for help
ESC, CTRL_C, RESTART = "esc", "ctrl-c", "r"  # the other names that a listener gives

# pynput hands these to AppKit outside the main thread, and when Caps Lock sends one, that can crash the process.
_SYSTEM_EVENTS = 1 << 14


class Listener(Protocol):
    def cure(self) -> str:
        """For a listener that is not alive."""

    def take(self) -> Iterator[str]: ...

    def is_alive(self) -> bool: ...

    def close(self) -> None: ...


class Keyboard:
    """Hears keys whichever window has the focus. It keeps none but those named here."""

    def __init__(self, listener: Listener, why_deaf: Callable[[], str | None] = lambda: None) -> None:
        self._listener, self._why_deaf = listener, why_deaf
        self._escaped = self._own_escape = self._interrupted = self._asked = False
        self._restart_presses = 0
        self._keys: deque[str] = deque(maxlen=64)

    def pressed(self) -> bool:
        self._catch_up()
        return self._escaped

    def interrupted(self) -> bool:
        self._catch_up()
        return self._interrupted

    def restart_presses(self) -> int:
        self._catch_up()
        return self._restart_presses

    def asked_for_help(self) -> bool:
        """Whether H has been pressed since the last call."""
        self._catch_up()
        asked, self._asked = self._asked, False
        return asked

    def next_key(self) -> str | None:
        """The oldest of the STEERING_KEYS that has been pressed and not yet taken."""
        self._catch_up()
        return self._keys.popleft() if self._keys else None

    def forget(self) -> None:
        """Start afresh, as though neither Esc nor a steering key had been pressed."""
        self._catch_up()
        self._escaped = False
        self._keys.clear()

    def overlook_escape(self) -> None:
        """The next Esc is the bot's own."""
        self._catch_up()
        self._own_escape = True

    def why_deaf(self) -> str | None:
        """A cause and cure, if keys seem not to reach us."""
        self._catch_up()
        failure = (
            None if self._listener.is_alive() else f"The keyboard listener could not start. {self._listener.cure()}"
        )
        return self._why_deaf() or failure

    def close(self) -> None:
        self._listener.close()

    def _catch_up(self) -> None:
        for name in self._listener.take():
            if name == ESC:
                self._escaped |= not self._own_escape
                self._own_escape = False
            elif name == CTRL_C:
                self._interrupted = True
            elif name == RESTART:
                self._restart_presses += 1
            elif name == HELP:
                self._asked = True
            else:
                self._keys.append(name)


class NoListener:
    def cure(self) -> str:
        return "This command listens for no keys."

    def take(self) -> Iterator[str]:
        return iter(())

    def is_alive(self) -> bool:
        return False

    def close(self) -> None:
        """It holds nothing open."""


class PynputListener:
    def __init__(self) -> None:
        self._heard: deque[str] = deque()
        self._held: set[str] = set()
        self._listener = load("pynput").keyboard.Listener(on_press=self._hear, on_release=self._hear_release)
        if isinstance(getattr(self._listener, "_EVENTS", None), int):  # on macOS, the events that it asks for
            self._listener._EVENTS &= ~_SYSTEM_EVENTS
        # Nobody waits for it to be ready, which takes about as long as opening the screen.
        self._thread = threading.Thread(target=self._listen, name="keyboard", daemon=True)
        self._thread.start()

    def cure(self) -> str:
        return how_to_repair("pynput")

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def take(self) -> Iterator[str]:
        while self._heard:
            yield self._heard.popleft()

    def close(self) -> None:
        # pynput's `stop` waits for ever on a listener that failed to start, so nobody waits for it either.
        threading.Thread(target=self._stop, name="keyboard stop", daemon=True).start()

    def _listen(self) -> None:
        with suppress(Exception):  # `why_deaf` reports it, in place of a traceback from this thread
            self._listener.run()

    def _stop(self) -> None:
        with suppress(Exception):
            self._listener.wait()
            self._listener.stop()

    def _hear(self, key: object) -> None:
        if (name := _name_of(key)) in (ESC, *STEERING_KEYS):
            self._heard.append(name)
        elif name in ("ctrl", "shift"):
            self._held.add(name)
        elif getattr(key, "char", None) in ("r", "R"):
            self._heard.append(RESTART)
        elif getattr(key, "char", None) in ("h", "H"):
            self._heard.append(HELP)
        # Windows gives the control character, and macOS the letter.
        elif getattr(key, "char", None) in ("c", "C", "\x03") and self._held == {"ctrl"}:
            self._heard.append(CTRL_C)

    def _hear_release(self, key: object) -> None:
        self._held.discard(_name_of(key))


def _name_of(key: object) -> str:
    """The same for the left and the right one of a pair."""
    return str(getattr(key, "name", "")).partition("_")[0]
