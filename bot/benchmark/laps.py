"""Timed games, and how much faster one player was than another on the same deals."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import mean, stdev
from typing import NamedTuple

_STUDENTS_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}  # by degrees of freedom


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
    middle, margin = mean(logs), _students_t(len(logs) - 1) * stdev(logs) / sqrt(len(logs))
    return Estimate(exp(middle - margin), exp(middle), exp(middle + margin))


def _students_t(freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side. Past the table, the series is within 0.005."""
    return _STUDENTS_T.get(freedom, 1.96 + 2.37 / freedom + 3.3 / freedom**2)
