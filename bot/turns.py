"""Lets our own programs take turns on one desktop: one bot has the mouse, and the coach keeps out of the way.

Each turn is a lock on a file, which the system releases when its process ends, however it ends.
"""

import os
import platform
import re
from collections.abc import Iterator
from contextlib import contextmanager

import platformdirs
from fasteners import InterProcessLock

from bot.errors import BotError
from bot.invocation import PACKAGE_NAME

_PATIENCE = 0.2  # seconds; the coach holds a lock for an instant whenever it checks one


@contextmanager
def playing() -> Iterator[None]:
    """Hold this while moving the mouse. Raises if another program of ours holds it."""
    with _turn("mouse", _PATIENCE) as ours:
        if not ours:
            raise BotError("a bot is already running on this desktop. Let it finish, or stop it, and run this again.")
        yield


@contextmanager
def coaching() -> Iterator[None]:
    """Hold this while coaching, since two coaches would hide the board from each other and keep every game twice."""
    with _turn("coach") as ours:
        if not ours:
            raise BotError("a coach is already running on this desktop. Stop that one with Ctrl-C, and run this again.")
        yield


@contextmanager
def looking() -> Iterator[None]:
    """Hold this while reading the board, and the coach takes its marks down."""
    with _turn("screen", _PATIENCE):
        yield


def bot_is_playing() -> bool:
    with _turn("mouse") as free:
        return not free


def screen_is_wanted() -> bool:
    """Whether another program of ours needs to see the board with nothing drawn over it."""
    with _turn("screen") as free:
        return not free or bot_is_playing()


@contextmanager
def _turn(name: str, patience: float = 0) -> Iterator[bool]:
    """Yields False if another process has the turn."""
    display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "").removesuffix(".0")
    file_name = re.sub(r"\W+", "-", f"{name} {platform.node()} {display}".strip())
    lock = InterProcessLock(platformdirs.user_state_path(PACKAGE_NAME, appauthor=False) / "turns" / file_name)
    try:
        ours = lock.acquire(blocking=bool(patience), timeout=patience)
    except OSError:  # a home folder that cannot be written must not keep the bot from playing
        ours = True
    try:
        yield ours
    finally:
        if lock.acquired:
            lock.release()
        elif lock.lockfile:
            lock.lockfile.close()
