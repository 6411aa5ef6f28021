"""Launches a bot's command against the saved page, and times it from outside."""

import subprocess
import sys
import time
from collections.abc import Sequence
from tempfile import TemporaryFile

from bot.benchmark.laps import Lap
from bot.benchmark.saved_page import SavedPage
from bot.devices import StopKey
from bot.errors import BotError

# Seconds.
_LONGEST_GAME = 120
_TIME_TO_EXIT = 3
_GLANCE = 0.25  # between looks at the page, which must not be slowed


def launch(command: Sequence[str], page: SavedPage, stop_key: StopKey) -> tuple[Lap, float]:
    """Let a command play the game on the page. Also returns the seconds from its launch to its first dig."""
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
        launched_at = time.time()
        try:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        except OSError as error:
            raise BotError(f"cannot run {command[0]}: {error.strerror}. Check the command after --against.") from error
        try:
            _watch(process, page, stop_key)
        finally:
            _end(process)
        output.seek(0)
        last_words = output.read().strip().rpartition("\n")[2] or "nothing"
    lap = page.lap()
    if lap.first_dig_at is None:
        raise BotError(f"`{' '.join(command)}` dug no cell, so it cannot be timed. It said: {last_words}")
    if not lap.ended:
        print(f"`{' '.join(command)}` left its game unfinished. It said: {last_words}", file=sys.stderr)
    return lap, lap.first_dig_at - launched_at


def _watch(process: "subprocess.Popen[bytes]", page: SavedPage, stop_key: StopKey) -> None:
    deadline = time.monotonic() + _LONGEST_GAME
    while process.poll() is None and time.monotonic() < deadline:
        page.wait(_GLANCE)
        if stop_key.pressed() or stop_key.interrupted():
            raise KeyboardInterrupt
        if page.lap().ended:
            deadline = min(deadline, time.monotonic() + _TIME_TO_EXIT)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Ask first, so that a wrapper such as `uvx` can end the program that it started."""
    process.terminate()
    try:
        process.wait(_TIME_TO_EXIT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
