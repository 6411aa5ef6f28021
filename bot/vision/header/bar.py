"""The bar above the board: it gives the page's scale, and its counter shows the mines less the flags."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import floor

import numpy as np

from bot.devices import Frame, Rect
from bot.google.layout import FLAG_ICON_HEIGHT, FLAG_ICON_LEFT, HEADER_HEIGHT, MENU_SPAN
from bot.vision.grid import Grid
from bot.vision.header.counter import Counter, read_counter
from bot.vision.pixels import Colours, Truths, cropped, gap, grown, middle, patches, runs, shrunk

_REACH = (9, 5)  # cells: how far to each side of the centre, and how far above the board, the icons may be
_FINEST_PITCH = 60  # pixels; a board with cells of several times this has its header shrunk first
_LEAST_FLAG = 10  # pixels high
_FLAG_SHAPE = (0.55, 1.3)  # width over height
_MOST_BESIDE_POLE = 0.15  # of the corner below the cloth that is red; Snake's apple fills it
_CLOCK_REACH = 6  # flags' heights from the flag
_LEAST_CLOCK = 0.7  # of the flag's height
_SAME_BAR = 13  # levels
_PLAIN = 40  # levels from the bar's colour, within which nothing is drawn on it
_BRIGHTEST_BAR = 170  # any ground of the board is brighter
_BESIDE_MENU = 108  # page pixels; on a narrow board the icons make way for the button
_HEIGHT_SLACK = 0.15  # edges that differ more from what the flag's size implies are something else's


@dataclass(frozen=True)
class Header:
    scale: float  # pixels to one of the page's own
    counter: Counter | None
    astray: float  # page pixels by which the icons are to the right of where a whole board of this width has them
    gap: float  # page pixels between it and the cells
    menu: bool  # the difficulty's button shows at the board's left end


def find_header(frame: Frame, grid: Grid) -> Header | None:
    """By its icons, which no theme recolours: a red flag, then the counter, then a yellow clock."""
    reach = grid.width / 2 + _REACH[0] * grid.pitch * (grid.board.columns < 2 * _REACH[0])
    corner = floor(grid.left + grid.width / 2 - reach), floor(grid.top - _REACH[1] * grid.pitch)
    area = Rect(*corner, round(2 * reach), round(grid.top) - corner[1]).overlap(Rect(0, 0, *frame.shape[1::-1]))
    shrink = min(max(int(grid.pitch // _FINEST_PITCH), 1), 16)
    if min(area[2:]) < _LEAST_FLAG * shrink:
        return None
    strip = shrunk(cropped(frame, area), shrink, shrink)
    for flag, clock in _icons(strip):
        margin = max(flag.height // 12, 1)
        between = strip[:, flag.left + flag.width + margin : clock - margin, :3].astype(np.float32)
        bar = middle(between[flag.top : flag.top + flag.height].reshape(-1, 3))
        if bar.max() > _BRIGHTEST_BAR:
            continue
        scale = _height(gap(middle(between.swapaxes(0, 1)), bar) < _SAME_BAR, flag) / HEADER_HEIGHT
        start, stop = (round((grid.left - area.left) / shrink + side * scale) for side in MENU_SPAN)
        row = strip[flag.top + flag.height // 6, max(start, 0) : max(stop, 1), :3].astype(np.float32)
        share, pixels = FLAG_ICON_LEFT
        offset, menu = (area.left + flag.left * shrink - grid.left) / (scale * shrink), _starts_button(row, bar)
        return Header(
            scale * shrink,
            read_counter(between[flag.top : flag.top + flag.height] - bar),
            0 if menu and offset < _BESIDE_MENU else offset - share * grid.width / (scale * shrink) - pixels,
            (len(strip) - flag.top - flag.height / 2) / scale - HEADER_HEIGHT / 2,
            menu,
        )
    return None


def _icons(strip: Frame) -> Iterator[tuple[Rect, int]]:
    """The bounds of each red patch like a flag that has a clock to its right, and where that starts."""
    blue, green, red = (strip[..., channel].astype(np.int16) for channel in range(3))
    reds = (red > 140) & (red > 2 * green) & (red > 2 * blue)
    for (left, top, width, height), _ in patches(grown(reds, 1), _LEAST_FLAG):
        flag = Rect(left + 1, top + 1, width - 2, height - 2)
        if not _FLAG_SHAPE[0] < flag.width / flag.height < _FLAG_SHAPE[1]:
            continue
        if cropped(reds, flag)[flag.height * 2 // 3 :, flag.width * 3 // 5 :].mean() > _MOST_BESIDE_POLE:
            continue
        beside = Rect(flag.left + flag.width, flag.top, _CLOCK_REACH * flag.height, flag.height)
        b, g, r = (cropped(channel, beside) for channel in (blue, green, red))
        clock = _clock_in((r > 180) & (2 * g > r) & (r > g + 15) & (2 * b < g))
        if clock > flag.height / 2:
            yield flag, beside.left + clock


def _clock_in(yellows: Truths) -> int:
    """The first column of the clock, or 0.

    Colour alone does not tell: where text is smoothed by subpixels, as on Windows, a white digit has a fringe of the
    clock's very orange. But a digit is half as tall as the flag, and the clock is as tall.
    """
    height = len(yellows)
    for start, stop in runs(grown(yellows, 1).sum(axis=0) > 0):
        rows = np.flatnonzero(yellows[:, start:stop].any(axis=1))
        solid = np.flatnonzero(yellows[:, start:stop].sum(axis=0) >= height / 6)
        if rows[-1] + 1 - rows[0] > _LEAST_CLOCK * height and len(solid):
            return start + int(solid[0])
    return 0


def _height(plain: Truths, flag: Rect) -> float:
    """The bar's, from its edges if both show, and else from the flag's."""
    likely = flag.height * HEADER_HEIGHT / FLAG_ICON_HEIGHT
    plain[flag.top : flag.top + flag.height] = True
    top, bottom = next(run for run in runs(plain) if run[1] > flag.top)
    below = 2 * (bottom - flag.top) - flag.height
    edges = bottom - top if abs(bottom - top - below) < below / 12 else below
    return edges if abs(edges / likely - 1) < _HEIGHT_SLACK else likely


def _starts_button(row: Colours, bar: Colours) -> bool:
    drawn = gap(row, bar) > _PLAIN
    return bool(len(drawn) and not drawn[0] and drawn.mean() > 0.5)
