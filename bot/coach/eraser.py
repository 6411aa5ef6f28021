"""Keeps our own marks from changing what is read.

They show in our captures, so each frame has them painted over with the colour of grass. To the reader that is turf,
which can hide a number but never shows a false one. Captures may lag, so a mark that has been taken down is still
painted over for as long as its black shows.
"""

from math import inf

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.devices import Clock, Frame, Rect, Screen, thinned
from bot.views.marks import smear
from bot.vision.pixels import grown

Mask = NDArray[np.bool_]
Part = tuple[slice, slice]

LONGEST_LAG = 3.0  # seconds from taking a mark down to the last capture that shows it
_BLACK = 0.5  # of the grass's brightness. Of the game's own colours only a 7 and a green mine are darker.
_GREEN = 0.15  # of the same: that mine has more green than red by this much, and black that blurs into grass has not
_REACH = 0.2  # of a cell: no part of a mark is further from its black


class _Pane:
    """The marks that have lately been drawn in one region."""

    def __init__(self, region: Rect) -> None:
        size = region.height, region.width
        self._until = np.full(size, -inf)  # for each pixel, the last time at which an old mark may show there
        self._shown = self._black = self._old = np.zeros(size, bool)
        self._grass: tuple[int, ...] = ()  # blue, green and red
        self._reach = 0

    @property
    def in_use(self) -> bool:
        return bool(self._shown.any())

    def put_up(self, picture: Frame, grass: tuple[int, ...], pitch: float) -> None:
        blur = smear(int(pitch))
        self._shown = grown(picture[..., 3] != 0, blur)
        self._black = np.asarray(cv2.inRange(picture, (0, 0, 0, 255), (0, 0, 0, 255)), bool)
        self._grass, self._reach = grass, round(_REACH * pitch) + blur

    def take_down(self, now: float) -> None:
        np.putmask(self._until, self._shown, now + LONGEST_LAG)
        self._old = self._until > now
        self._shown = self._black = np.zeros_like(self._shown)

    def forget_old(self) -> None:
        self._old = np.zeros_like(self._old)

    def paint_over(self, pixels: Frame, part: Part) -> None:
        reach = round(self._reach * pixels.shape[1] / self._old[part].shape[1])
        old, marked = _fitted(self._old[part], pixels), _fitted(self._shown[part], pixels)
        black = self._dark(pixels) & old
        # The black of a mark that is up does not show that an old one lingers. Erasing both could hide a whole cell.
        if (stray := black & ~marked).any():
            marked = marked | old & grown(black & grown(stray, 2 * reach), reach)
        np.putmask(pixels.view("<u4"), marked, int.from_bytes(bytes((*self._grass, 255)), "little"))

    def shows_in(self, pixels: Frame, part: Part) -> bool:
        black = _fitted(self._black[part], pixels)
        return bool(2 * np.count_nonzero(black & grown(self._dark(pixels), 1)) > np.count_nonzero(black))

    def _dark(self, pixels: Frame) -> Mask:
        level = _BLACK * max(self._grass)
        dark = np.asarray(cv2.inRange(pixels, (0, 0, 0, 0), (level, level, level, 255)), bool)
        greenness = cv2.subtract(cv2.extractChannel(pixels, 1), cv2.extractChannel(pixels, 2))
        return np.asarray(dark & (greenness < round(_GREEN * max(self._grass))), bool)


class Eraser:
    """The screen as it would be without our marks."""

    def __init__(self, screen: Screen, clock: Clock) -> None:
        self._screen, self._clock = screen, clock
        self._panes: dict[Rect, _Pane] = {}
        self._lingering = False
        self.clear_at = -inf  # from this time on, none that has been taken down can show
        self.has_seen_marks = False  # in a capture, just where they were drawn

    def monitors(self) -> list[Rect]:
        return self._screen.monitors()

    def grab(self, region: Rect, step: int = 1) -> Frame:
        return thinned(self.erase(self._screen.grab(region), region), step)

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        self._screen.grab_ahead(region)

    def why_blind(self) -> str | None:
        return self._screen.why_blind()

    def note_shown(self, region: Rect, picture: Frame, grass: tuple[int, ...], pitch: float) -> None:
        self.note_hidden()
        if region not in self._panes:
            self._panes[region] = _Pane(region)
        self._panes[region].put_up(picture, grass, pitch)

    def note_hidden(self) -> None:
        now = self._clock.now()
        self.clear_at, self._lingering = now + LONGEST_LAG, True
        for pane in self._panes.values():
            pane.take_down(now)

    def erase(self, frame: Frame, region: Rect) -> Frame:
        """Paint our marks out of a frame of this region that has just been grabbed."""
        if self._lingering and self._clock.now() > self.clear_at:
            self._panes, self._lingering = {place: pane for place, pane in self._panes.items() if pane.in_use}, False
            for pane in self._panes.values():
                pane.forget_old()
        erased = frame.copy() if self._panes else frame
        for place, pane in self._panes.items():
            shared = region.overlap(place)
            if shared.width and shared.height:
                pixels, part = erased[_within(region, shared, frame.shape[1] / region.width)], _within(place, shared, 1)
                self.has_seen_marks = self.has_seen_marks or pane.shows_in(pixels, part)
                pane.paint_over(pixels, part)
        return erased


def _within(whole: Rect, part: Rect, density: float) -> Part:
    x, y = part.left - whole.left, part.top - whole.top
    return (
        slice(round(y * density), round((y + part.height) * density)),
        slice(round(x * density), round((x + part.width) * density)),
    )


def _fitted(mask: Mask, pixels: Frame) -> Mask:
    if mask.shape == pixels.shape[:2]:
        return mask
    return np.asarray(cv2.resize(mask.view(np.uint8), pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST), bool)
