"""Timed games, and how much faster one player was than another on the same deals."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import mean, stdev
from typing import NamedTuple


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
