"""Keeps our own marks from changing what is read.

They show in our captures, so each frame has them painted over with the colour of grass. To the reader that is turf,
which can hide a number but never shows a false one. Captures may lag, so a mark that has been taken down is still
painted over for as long as its black shows.
"""

from dataclasses import dataclass, field
from math import inf

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Clock, Frame, Rect, Screen

Mask = NDArray[np.uint8]

LONGEST_LAG = 3.0  # seconds from taking a mark down to the last capture that shows it
_BLUR = 1  # units by which scaling may smear or shift a mark
_BLACK = 0.5  # of the grass's brightness. Of the game's own colours only a 7 and some mines are darker.
_REACH = 0.2  # of a cell: no part of a mark is further from its black


@dataclass
class _Pane:
    """The marks that have lately been drawn in one region."""

    grass: tuple[int, ...]  # blue, green and red
    reach: int
    shown: Mask  # those that are up now
    until: NDArray[np.float64]  # for each pixel, the last time at which a mark that was taken down may show there
    black: Mask = field(init=False)  # the solid black of those that are up


class Eraser:
    """The screen as it would be without our marks."""

    def __init__(self, screen: Screen, clock: Clock) -> None:
        self._screen, self._clock = screen, clock
        self._panes: dict[Rect, _Pane] = {}
        self.has_seen_marks = False  # in a capture, just where they were drawn

    def monitors(self) -> list[Rect]:
        return self._screen.monitors()

    def grab(self, region: Rect) -> Frame:
        return self.erase(self._screen.grab(region), region)

    def grab_ahead(self, region: Rect) -> None:
        self._screen.grab_ahead(region)

    def why_blind(self) -> str | None:
        return self._screen.why_blind()

    def note_shown(self, region: Rect, picture: Frame, grass: tuple[int, ...], pitch: float) -> None:
        self.note_hidden()
        shown = _grown(np.ascontiguousarray(picture[..., 3]), _BLUR)
        until = self._panes[region].until if region in self._panes else np.full(shown.shape, -inf)
        self._panes[region] = pane = _Pane(grass, round(_REACH * pitch) + _BLUR, shown, until)
        pane.black = np.asarray(cv2.inRange(picture, (0, 0, 0, 255), (0, 0, 0, 255)), np.uint8)

    def note_hidden(self) -> None:
        now = self._clock.now()
        for region, pane in list(self._panes.items()):
            pane.until[pane.shown != 0] = now + LONGEST_LAG
            pane.shown[:] = pane.black[:] = 0
            if pane.until.max() < now:
                del self._panes[region]

    def erase(self, frame: Frame, region: Rect) -> Frame:
        """For a frame of this region that has just been grabbed."""
        erased = frame.copy()
        density = frame.shape[1] / region.width
        for place, pane in self._panes.items():
            shared = region.overlap(place)
            if shared.width and shared.height:
                self._paint_over(erased[_within(region, shared, density)], pane, _within(place, shared, 1))
        return erased

    def _paint_over(self, pixels: Frame, pane: _Pane, part: tuple[slice, slice]) -> None:
        def fitted(mask: Mask) -> Mask:
            return np.asarray(cv2.resize(mask, pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8)

        shown = fitted(pane.shown[part])
        lately = fitted((pane.until[part] > self._clock.now()).view(np.uint8) * np.uint8(255))
        darkest = _BLACK * max(pane.grass)
        dark = np.asarray(cv2.inRange(pixels, (0, 0, 0, 0), (darkest, darkest, darkest, 255)), np.uint8)
        reach = round(pane.reach * shown.shape[1] / pane.shown[part].shape[1])
        pixels.view(np.uint32)[(shown | lately & _grown(dark & lately, reach)) != 0] = _packed(pane.grass)
        if not self.has_seen_marks:
            black = fitted(pane.black[part])
            self.has_seen_marks = bool(2 * np.count_nonzero(black & _grown(dark, _BLUR)) > np.count_nonzero(black))


def _within(whole: Rect, part: Rect, density: float) -> tuple[slice, slice]:
    x, y = part.left - whole.left, part.top - whole.top
    return (
        slice(round(y * density), round((y + part.height) * density)),
        slice(round(x * density), round((x + part.width) * density)),
    )


def _grown(mask: Mask, by: int) -> Mask:
    return np.asarray(cv2.dilate(mask, np.ones((2 * by + 1,) * 2, np.uint8)), np.uint8)


def _packed(colour: tuple[int, ...]) -> int:
    return int.from_bytes(bytes((*colour, 255)), "little")
