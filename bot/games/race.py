"""Races two players on the same deals, and says how much faster one is, and how sure that figure is."""

import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import mean, stdev
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, NamedTuple

from bot.devices import StopKey
from bot.errors import BotError

if TYPE_CHECKING:
    from bot.games.saved_page import SavedPage

# Seconds.
_LONGEST_GAME = 120
_TIME_TO_EXIT = 3
_GLANCE = 0.25  # between looks at the page, which must not be slowed


@dataclass(frozen=True)
class Lap:
    """One game, by the game's own account."""

    seconds: float | None  # from the first dig to the win; None if it was not won
    fair: bool = True  # logic alone could finish the deal
    ended: bool = True
    first_dig_at: float | None = None  # by `time.time`, where the game tells


class Estimate(NamedTuple):
    """A value between the ends of its 95% interval."""

    low: float
    value: float
    high: float


def paired_speed(laps: Iterable[tuple[Lap, Lap]]) -> Estimate | None:
    """The geometric mean of the rival's time over ours, on the fair deals that both won. It needs two of them.

    Deals differ far more than players do, so this is steadier than a ratio of medians.
    """
    logs = [
        log(rival.seconds / ours.seconds)
        for ours, rival in laps
        if ours.seconds and rival.seconds and ours.fair and rival.fair
    ]
    if len(logs) < 2:
        return None
    middle, margin = mean(logs), 2 * stdev(logs) / sqrt(len(logs))
    return Estimate(exp(middle - margin), exp(middle), exp(middle + margin))


def launch(command: Sequence[str], page: "SavedPage", stop_key: StopKey) -> tuple[Lap, float]:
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


def _watch(process: "subprocess.Popen[bytes]", page: "SavedPage", stop_key: StopKey) -> None:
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
