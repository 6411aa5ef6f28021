"""The patient reader, for a cell whose digit is mostly in view but whose pixels cannot be trusted one by one.

Compression smears a digit's colour over the dirt around it, but keeps the total. So this adds up how the cell
differs from bare dirt, and asks toward which ink that sum points.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board import NUMBERS, UNREAD, has
from bot.google.colours import INKS
from bot.vision.cells.colour_table import NUMBER
from bot.vision.cells.scan import within
from bot.vision.cells.shape import likeness
from bot.vision.cells.surface import DIRT_NOISE, GREEN_NOISE, pointer_in
from bot.vision.palette import Palette
from bot.vision.pixels import Colours, Truths, grown, middle, nearest, nearest_range

_INK = 40  # the least that a pixel of ink differs from the ground
_GREY_INK = 1.45  # every other ink is further from the dirt than this many times an 8's
_LEAST_INK = 0.025  # as a share of the cell; a whole serif 1 has about twice that
_LEAST_EIGHT = 0.08  # likewise; an 8 has two loops, and so more ink than any faint edge
# Doubt about a digit is counted in degrees between its colour and the cell's.
_MOST_DOUBT = 30  # beyond this, even the nearest ink is not believed
_LEAD = 7  # by which the best digit must beat the next
_GREYS, _GREY_LEAD = 6, 14  # 7 and 8 are rare, and grey is what compression makes of any small digit's colour
_ZERO_LEAD = 25  # bare dirt has no rival to measure; this ranks it with a fairly plain digit
_UNLIKELY = 16  # over twice _LEAD: a digit that does not fit must win on colour by a wide margin
_SHAPE_WEIGHT = 50  # degrees for each unit of likeness that a digit lacks
_FAR = 180  # for a digit that is ruled out
_FEWEST_INKED = 3  # samples
_SPECK = 0.012  # of the cell: so much may be stronger than the digit's own ink
_OTHER_INK = 30  # levels from every mixture of the digit's ink and the dirt
_MOST_OTHER_INK = 0.15  # of the strong samples
_BARE_ROWS = 3  # of the waist, to prove a zero; blur or noise can wipe out fewer
_WHOLE = 0.9  # of the digit's place
# Likeness to a digit's shape runs up to 1.
_NO_LIKENESS = 0.4  # below this, the ink is not that digit, whatever its colour
_LEAST_LIKENESS = 0.6  # needed wherever something other than the game may have drawn the ink
_PLAIN_LIKENESS = 0.75  # another digit with this much, and _PLAINLY_LESS more, overrules the colour
_PLAINLY_LESS = 0.3
_SLIGHTLY_LESS = 0.08


class Trust(Enum):
    """What may be in a cell."""

    GAME = auto()  # its digit and turf
    OCCLUDED = auto()  # anything drawn over those
    LOSSY = auto()  # and compression's noise
    PHOTO = auto()  # and a camera's blur
    RECOLOURED = auto()  # as LOSSY, and a digit in another's ink, where a GIF had no room for its own

    @property
    def lossy(self) -> bool:
        return self in (Trust.LOSSY, Trust.PHOTO, Trust.RECOLOURED)


class Match(NamedTuple):
    mark: str
    lead: float = 0  # how much more doubt there is about the next best digit


class _Ink(NamedTuple):
    dirt: Colours
    differences: Colours  # from the dirt; zero where turf, the rim or the pointer is
    strengths: Colours
    usable: Truths
    whole: bool  # next to nothing lies over the digit


class DigitMatcher:
    """Matches the ink in a cell with the digits. A cell is given as rows and columns of samples at `places`."""

    def __init__(self, palette: Palette, places: NDArray[np.float64]) -> None:
        self._inks = palette.show(INKS)
        self._palette = palette
        self._waist = within(places, 0.38), within(places, 0.2)
        self._digit = within(places, 0.22), within(places, 0.3)
        self._middle = np.zeros((len(places),) * 2, bool)
        self._middle[within(places, 0.14), within(places, 0.2)] = True
        self._margin = np.ones_like(self._middle)
        self._margin[within(places, 0.085), within(places, 0.15)] = False
        self._pitch = 1 / float(places[1] - places[0])
        self._fringe = max(round(len(places) / 14), 1)

    def number(self, cell: Colours, most: int, among: int = NUMBER, trust: Trust = Trust.GAME) -> str:
        return self.match(cell, most, among, trust).mark

    def match(self, cell: Colours, most: int, among: int = NUMBER, trust: Trust = Trust.GAME) -> Match:
        """An open cell's number, or UNREAD. `among` has a bit for each number that has not been ruled out, and one
        above `most` would not fit the cell's neighbours.
        """
        ink = self._ink(cell, trust)
        if ink is None:
            return Match(UNREAD)
        inked = np.count_nonzero(ink.strengths > _INK) >= _FEWEST_INKED
        if (self._is_bare(ink) and not (inked and trust.lossy)) or not (inked or most):
            return Match("0", _ZERO_LEAD) if among & 1 else Match(UNREAD)
        if not inked or (trust is not Trust.GAME and not ink.whole):
            return Match(UNREAD)
        total = ink.differences.sum(axis=(0, 1))
        ways = self._inks - ink.dirt
        lengths = np.linalg.norm(ways, axis=-1)
        cosines = ways @ total / (lengths * max(float(np.linalg.norm(total)), 1))
        doubts = np.degrees(np.arccos(cosines.clip(-1, 1))).min(axis=0)
        amounts = np.linalg.norm(total) / lengths[0] / ink.usable.size
        # Grey is the colour of every faint edge, so an 8 must be both faint and plentiful.
        faint = np.sort(ink.strengths, axis=None)[-3] < _GREY_INK * lengths[0, 7]
        if faint and amounts[7] < _LEAST_EIGHT:
            return Match(UNREAD)
        doubts[slice(7) if faint else 7] += _UNLIKELY
        doubts[most:] += _UNLIKELY
        unlike = np.zeros(len(doubts), bool)
        if ink.whole:
            shapes = likeness(ink.strengths, self._pitch)
            doubts += (shapes.max() - shapes) * _SHAPE_WEIGHT
            if trust is not Trust.GAME:
                unlike = shapes < max(_LEAST_LIKENESS, shapes.max() - _SLIGHTLY_LESS * (trust is not Trust.RECOLOURED))
        doubts[[not has(among, number) for number in range(1, 9)]] = _FAR
        best, second = np.argsort(doubts)[:2]
        lead = _LEAD if ink.whole or among != NUMBER else 2 * _LEAD
        if trust.lossy and best >= _GREYS:
            lead = _GREY_LEAD
        sure = doubts[best] < _MOST_DOUBT and doubts[second] - doubts[best] > lead and amounts[best] > _LEAST_INK
        if sure and trust is Trust.OCCLUDED:
            # Means of three, since text that is smoothed by subpixels has coloured edges.
            means = (cell[:, :-2] + cell[:, 1:-1] + cell[:, 2:]) / 3
            strong = means[ink.strengths[:, 1:-1] > ink.strengths.max() / 2]
            astray = nearest_range(strong, ink.dirt[None], self._inks[:, best]) > _OTHER_INK + self._palette.doubt
            sure = astray.sum() < _MOST_OTHER_INK * len(astray)
        ahead = float(doubts[second] - doubts[best])
        return Match(NUMBERS[best + 1], ahead) if sure and not unlike[best] else Match(UNREAD)

    def looks_unlike(self, cell: Colours, number: int) -> bool:
        """Whether a digit is in full view and plainly has another's shape, as when a GIF had no room for its colour."""
        ink = self._ink(cell, Trust.GAME)
        if not (ink and ink.whole and ink.strengths.any()):
            return False
        shapes = likeness(ink.strengths, self._pitch)
        own = shapes[number - 1]
        other = shapes.max() > _PLAIN_LIKENESS and shapes.max() - own > _PLAINLY_LESS
        return bool(other or self._is_bare(ink) or own < _NO_LIKENESS)

    def likeness_by_turn(self, cell: Colours) -> list[float] | None:
        """How like any digit a cell's ink is after each quarter turn anticlockwise. None if no whole digit shows."""
        inks = [self._ink(np.rot90(cell, turns), Trust.LOSSY) for turns in range(4)]
        whole = [ink for ink in inks if ink and ink.whole and (ink.strengths > _INK).mean() > _LEAST_INK]
        return [float(likeness(ink.strengths, self._pitch).max()) for ink in whole] if len(whole) == 4 else None

    def is_whole(self, cell: Colours) -> bool:
        ink = self._ink(cell, Trust.GAME)
        return bool(ink and ink.whole)

    def _is_bare(self, ink: _Ink) -> bool:
        """Every digit crosses every row of the waist."""
        return bool((ink.usable & (ink.strengths < _INK))[self._waist].all(axis=1).sum() >= _BARE_ROWS)

    def _ink(self, cell: Colours, trust: Trust) -> _Ink | None:
        turf = nearest(cell, self._palette.greens) < GREEN_NOISE
        digit = self._middle if trust.lossy else self._digit
        turf[digit] = nearest(cell[digit], self._palette.grass) < GREEN_NOISE  # a smeared 2 is the rim's green
        pointer = pointer_in(cell, self._palette, self._fringe)
        usable = ~pointer & ~grown(turf, self._fringe)
        brown = usable & (nearest(cell, self._palette.browns) < DIRT_NOISE)
        if not brown.any():
            return None
        dirt = middle(cell[brown])
        if trust is not Trust.GAME:
            from_dirt = np.linalg.norm(cell - dirt, axis=-1)
            # Blur joins a digit to the rim by a faint bridge. Half of the digit's strength is its true outline.
            outline = max(_INK, from_dirt[self._digit].max() / 2) if trust is Trust.PHOTO else _INK
            usable &= ~self._occlusions(usable & (from_dirt > outline))
        differences = (cell - dirt) * (usable & self._middle)[..., None]
        whole = bool((usable[self._digit]).mean() > _WHOLE)
        strengths = np.linalg.norm(differences, axis=-1)
        if trust is Trust.OCCLUDED:
            strengths = np.minimum(strengths, np.sort(strengths, axis=None)[-1 - int(_SPECK * strengths.size)])
        return _Ink(dirt, differences, strengths, usable, whole)

    def _occlusions(self, inked: Truths) -> Truths:
        """Ink that reaches out of the digit's place belongs to something else: a ring, confetti, the tutorial card."""
        reached = inked & self._margin
        while reached.any() and ((further := grown(reached, 1) & inked) != reached).any():
            reached = further
        return reached
