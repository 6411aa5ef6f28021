"""How long things take in Google's game, in seconds, each with its source.

"Read" is from the script of the October 2023 page, and "measured" is on that page in Chromium, on two cores.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    frame: float = 1 / 60  # read: it redraws every cell 20 ms after the last time; a display shows that at this pace
    click: float = 0.001  # measured: what any click costs the page, from 0.5 ms to 1.9 ms by the processor
    quickest_answer: float = 0.06  # measured: from a click to the first frame that shows its cell open
    slowest_answer: float = 0.65  # measured: the same, on a page that lags
    turf_shift: float = 0.3  # measured: by now nearly every open cell has shown some dirt, and most their ink
    turf_life: float = 1.0  # read: it shrinks away in 0.8 to 0.96
    shake: float = 1.0  # read: the first opening shakes the board, and so does a loss, less and less for this long
    flag_growth: float = 0.15  # read: a new flag grows for 0.12
    flag_flight: float = 1.6  # read: one that is taken off flies, and shrinks away in 1.2 to 1.6
    panel_fade: float = 0.35  # read: the end panel fades in or out for 0.3, and takes clicks meanwhile


TIMING = Timing()
