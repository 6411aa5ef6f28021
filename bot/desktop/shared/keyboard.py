"""The keys that steer us: Esc and Ctrl-C stop the bot, and the arrows and Enter steer the wizard."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from bot.desktop.shared.libraries import load
from bot.invocation import how_to_repair

STEERING_KEYS = ("left", "right", "up", "down", "enter")
ESC, CTRL_C, RESTART, HELP = "esc", "ctrl-c", "r", "h"  # R restarts Google's game, and H asks the coach for help

NOT_STARTED = "The keyboard listener could not start."

# pynput hands these to AppKit outside the main thread, and when Caps Lock sends one, that can crash the process.
_SYSTEM_EVENTS = 1 << 14


class Keyboard:
    """Keeps the keys that are named above, and no others. This class hears none: each platform's calls `_hear`."""

    def __init__(self) -> None:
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
        """A cause and cure, if keys that should reach us seem not to."""
        return None

    def close(self) -> None:
        """Stop listening."""

    def _catch_up(self) -> None:
        """Hear the keys that are waiting, where no thread does so."""

    def _hear(self, name: str) -> None:
        if name == ESC:
            self._escaped |= not self._own_escape
            self._own_escape = False
        elif name == CTRL_C:
            self._interrupted = True
        elif name == RESTART:
            self._restart_presses += 1
        elif name == HELP:
            self._asked = True
        elif name in STEERING_KEYS:
            self._keys.append(name)


class PynputKeyboard(Keyboard):
    """Hears keys whichever window has the focus."""

    def __init__(self, why_forbidden: Callable[[], str | None] = lambda: None) -> None:
        super().__init__()
        self._why_forbidden = why_forbidden
        self._held: set[str] = set()
        self._listener = load("pynput").keyboard.Listener(on_press=self._on_press, on_release=self._on_release)
        if isinstance(getattr(self._listener, "_EVENTS", None), int):  # on macOS, the events that it asks for
            self._listener._EVENTS &= ~_SYSTEM_EVENTS
        # Nobody waits for it to be ready, which takes about as long as opening the screen.
        self._thread = threading.Thread(target=self._listen, name="keyboard", daemon=True)
        self._thread.start()

    def why_deaf(self) -> str | None:
        failure = None if self._thread.is_alive() else f"{NOT_STARTED} {how_to_repair('pynput')}"
        return self._why_forbidden() or failure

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

    def _on_press(self, key: object) -> None:
        if (name := _name_of(key)) in ("ctrl", "shift"):
            self._held.add(name)
        # Windows gives the control character, and macOS the letter.
        self._hear(CTRL_C if name in ("c", "\x03") and self._held == {"ctrl"} else name)

    def _on_release(self, key: object) -> None:
        self._held.discard(_name_of(key))


def _name_of(key: object) -> str:
    """A letter in lower case, or a name that is the same for the left and the right one of a pair."""
    return str(getattr(key, "char", None) or getattr(key, "name", "")).lower().partition("_")[0]
