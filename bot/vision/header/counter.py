"""Reads the number in the header."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.vision.cells.shape import centred, templates
from bot.vision.pixels import Colours, Levels, resampled, runs

# Patches to a digit: coarse enough that typefaces look alike, and that subpixel fringes average out.
_ACROSS, _DOWN = 7, 9
_WIDTH = 0.8  # of the part that is compared, as a share of the digits' height
_LUMA = np.array([0.1, 0.6, 0.3], np.float32)  # compression keeps brightness sharper than colour
_FAINTEST = 50  # levels over the header
# In shares of the brightest ink.
_NOISE = 0.15  # a GIF's dither and a JPEG's ringing
_INKED = 0.22  # a column with more belongs to a digit
_EDGE = 0.3  # where a digit begins and ends
_SOLID = 0.8  # a thin stroke is never brighter, so more than this counts as full ink
_LEAST_HEIGHT = 7  # pixels
_TALLEST = 0.75  # of the flag's height
_WIDEST_DIGIT = 0.95  # as a share of its height; anything wider is digits that touch
_ADVANCE = 0.76  # from one digit to the next, likewise
_MINUS = 0.35  # its greatest height, likewise
_MINUS_WIDTH = 0.4  # likewise
_MOST_DIGITS = 4
_LEAST_LIKENESS = 0.8  # a correlation with the template, up to 1
_LEAD = 0.04  # over any other digit
_PLAIN_LIKENESS = 0.87  # needed to overrule the usual total, where a wrong digit would call mines safe
_NUDGES = (-0.4, 0, 0.4)  # pixels
# How much ink, from 0 to 9, the digits 0 to 9 have in each patch, row by row, in several faces.
_DIGITS = (
    "0288820 0841580 1910191 2910192 2910192 2910192 2910191 0851580 0288820",
    "0014720 0287920 0011820 0001820 0001820 0001820 0001820 0001820 0001820",
    "0488830 2931581 3500291 0000470 0002830 0018400 0175000 0671110 2988883",
    "0378730 1841481 1400191 0011570 0038930 0000381 1400182 1831381 0378730",
    "0001840 0006940 0037740 0172640 0550640 2821751 5877985 0111650 0000640",
    "0599981 0651110 0731000 0888830 0532681 0000192 1400192 1931481 0388830",
    "0047710 0373100 0731000 1867730 2941481 2800182 2810182 0751481 0277720",
    "4888894 0111292 0000470 0001830 0003800 0007400 0038100 0075000 0181000",
    "0378720 0841580 1920291 0752660 0398930 1830381 2810182 1931391 0388830",
    "0278720 1841570 2810181 2810182 1841492 0387681 0011270 0012740 0177400",
    "0389830 1941491 3910193 4800084 5700075 4800084 3910193 1941591 0389820",
    "0169200 1769200 0219200 0019200 0019200 0019200 0019200 0129210 2889882",
    "0388840 1941491 1300192 0000381 0002830 0038300 0382000 1831110 3988883",
    "0388840 1931491 1300192 0012571 0038940 0001392 2300084 2931392 0488850",
    "0002840 0006950 0047650 0182650 0640650 4711651 6888995 1111651 0000540",
    "1888871 1921110 1910000 2967730 2842592 0000084 1200084 3931492 0588830",
    "0168830 0651371 1810000 3846620 3942481 3810083 2810083 0751381 0278730",
    "3888894 0111282 0000650 0003810 0007400 0028100 0047000 0075000 0074000",
    "0488840 1931391 2910192 1752570 0497950 2920292 4800084 2921292 0488840",
    "0378720 1831470 3800182 3800083 1831493 0377583 0000181 1731560 0488610",
    "0289820 1851581 2910192 4800084 4800084 4800084 2910192 1851581 0289820",
    "1689200 1439200 0019200 0019200 0019200 0019200 0019200 0129310 0789881",
    "1688730 1421581 0000192 0000391 0001840 0017500 0176000 1771110 2988882",
    "1788830 0211591 0000291 0023760 0057940 0000292 0000093 1211491 2788730",
    "0004940 0017840 0064740 0361740 1720740 5622751 5877985 0000740 0000640",
    "1898850 1931110 1921000 1988720 0311681 0000192 0000193 1311691 2888720",
    "0157760 0661120 2811000 3857730 4951381 3810073 2810073 0741381 0277730",
    "3888892 0111491 0000760 0001920 0004800 0008500 0029200 0057000 0083000",
    "0488840 1931491 2910192 0753570 0487840 2810182 4800084 2931392 0488840",
    "0377720 1831470 3700182 3700183 1831594 0377583 0000181 0211660 0677510",
    "0265620 0730470 1910191 2910192 3910193 2910192 1910191 0730470 0265620",
    "0037100 0349100 0019100 0019100 0019100 0019100 0019100 0019100 0249420",
    "0666730 0500480 0100391 0000480 0001730 0005400 0054000 0541110 2998882",
    "0666720 1400570 0000470 0011740 0036720 0000381 0000192 2400381 1655630",
    "0000640 0004940 0025740 0151740 0430740 2511740 5877984 1111751 0000640",
    "0788840 0611110 0500000 0633200 0434750 0000291 0000192 2400381 1655620",
    "0155660 0650040 1820000 2924410 3943571 2810192 1910183 0740281 0164640",
    "2999992 2411270 0100430 0001610 0004400 0017100 0045000 0171000 0350000",
    "0365730 1830381 1920291 0651560 0486840 1920291 3910193 2910292 0465640",
    "0364620 1820370 3810192 2910183 0763493 0134392 0000281 1300560 1655510",
    "0388830 1941491 3900093 5700075 6700076 5700075 4900094 1941491 0388830",
    "0016930 0286930 0231830 0000830 0000830 0000830 0000830 0000830 0000730",
    "0277850 0741292 1710084 0100292 0001760 0016710 0067100 0571100 3988883",
    "0277840 1840292 1500192 0001571 0007950 0000283 3500075 2820283 0487740",
    "0001760 0005970 0028570 0173470 0650470 3832582 5777895 0000470 0000460",
    "0788871 1821110 1811100 2977840 3920392 1100085 3400074 3921392 0487730",
    "0167740 0641282 2811132 4867740 4930282 4800074 3800074 1830382 0377730",
    "5888895 0111292 0000660 0002820 0006600 0028100 0065000 0281000 0650000",
    "0387840 1940392 2910193 0752471 0597950 3810183 5700075 3920293 0587740",
    "0377730 2830381 4700083 4700084 2920395 0477684 2311182 2821470 0477610",
)
_TEMPLATES = templates(_DIGITS)


class Counter(NamedTuple):
    number: int
    plain: bool  # every digit is so like its template that the number may overrule a board's usual total


def read_counter(over_bar: Colours) -> Counter | None:
    """From how much brighter than the header each pixel between the icons is. None unless every digit is legible."""
    ink = (over_bar @ _LUMA).clip(0)
    if not ink.size or ink.max() < _FAINTEST:
        return None
    ink = (ink / ink.max() - _NOISE).clip(0) / np.float32(1 - _NOISE)
    top, bottom = _extent(ink.max(axis=1))
    height = bottom - top
    if not _LEAST_HEIGHT <= height < _TALLEST * len(ink):
        return None
    text, likeness = _text(ink, top, height)
    if "?" in text:  # a minus may touch the bar of a 4 or the stem of a 7
        cut = runs(ink.max(axis=0) > _INKED)[0][0] + round(_MINUS_WIDTH * height)
        if _text(ink[:, : cut - 1], top, height)[0] == "-":
            rest, likeness = _text(ink[:, cut:], top, height)
            text = "-" + rest
    digits = text.removeprefix("-")
    legible = digits.isdigit() and len(digits) <= _MOST_DIGITS and str(int(text)) == text
    return Counter(int(text), likeness > _PLAIN_LIKENESS) if legible else None


def _text(ink: Levels, top: float, height: float) -> tuple[str, float]:
    """With the likeness of its worst digit."""
    text, worst = "", 1.0
    for start, stop in _glyphs(ink, height):
        glyph = ink[:, start:stop]
        upper, lower = _extent(glyph.max(axis=1))
        sign, likeness = ("-", 1.0) if lower - upper < _MINUS * height else _digit(glyph, top, height)
        text, worst = text + sign, min(worst, likeness)
    return text, worst


def _extent(levels: Levels) -> tuple[float, float]:
    """Where the ink begins and ends, to a fraction of a pixel."""
    levels = (levels / levels.max() / _SOLID).clip(0, 1)
    first, last = np.flatnonzero(levels > _EDGE)[[0, -1]]
    return float(first + 1 - levels[max(first - 1, 0) : first + 1].sum()), float(last + levels[last : last + 2].sum())


def _glyphs(ink: Levels, height: float) -> list[tuple[int, int]]:
    glyphs: list[tuple[int, int]] = []
    columns = ink.sum(axis=0)
    for start, stop in runs(ink.max(axis=0) > _INKED):
        count = max(round((stop - start) / height / _ADVANCE), 2) if stop - start > _WIDEST_DIGIT * height + 1 else 1
        guesses = (round(start + (stop - start) * part / count) for part in range(1, count))
        cuts = [guess - 1 + int(columns[guess - 1 : guess + 2].argmin()) for guess in guesses]
        glyphs += pairwise([start, *cuts, stop])
    return glyphs


def _digit(glyph: Levels, top: float, height: float) -> tuple[str, float]:
    width = _WIDTH * height
    left = (sum(_extent(glyph.max(axis=0))) - width) / 2
    boxes = ((left + nudge, top, width, height) for nudge in _NUDGES)
    shapes = np.array([centred(resampled(glyph, box, _DOWN, _ACROSS).ravel()) for box in boxes])
    scores = (shapes @ _TEMPLATES.T).reshape(-1, 10).max(axis=0)
    second, best = scores.argsort()[-2:]
    legible = scores[best] > _LEAST_LIKENESS and scores[best] - scores[second] > _LEAD
    return str(best) if legible else "?", float(scores[best])
