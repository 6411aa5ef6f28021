"""The first search: patches of a frame that have the game's colours."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import isqrt

import numpy as np

from bot.devices import Frame, Rect
from bot.google.colours import DIRT, GRASS, RIM, WATER
from bot.vision.grid import SMALLEST_PITCH
from bot.vision.palette import FAMILIAR, Rendering, is_grassy
from bot.vision.pixels import Truths, brightened, cropped, gap, grown, packed, patches, runs, shrunk

Masker = Callable[[Frame], Truths]

FEWEST_CELLS = 3  # along a side
_COARSE, _COARSEST = 4, 16  # the search looks at blocks of this many pixels each way, more in a huge picture
_MOST_BLOCKS = 400_000
_NEAR = 12  # levels from a ground's colour
_SMALLEST = FEWEST_CELLS * SMALLEST_PITCH  # pixels along a side
_MOST_PATCHES, _MOST_PIECES = 6, 2
_MOST_TINTS = 2
_DARKEST = 100  # the red and green of any ground, under any tint; the header has less red
_MOST_LINES = 60  # that are looked at each way, to bound a patch
_LEAST_FILL = 0.2  # of the fullest line; an emptier one only sticks out of the board
_SHADE_STEP = (4, 10)  # levels between the two greens in each channel, on any screen
_FEWEST_EDGES = 12  # blocks
_FLOOD_STAGES = (0, 0.2, 0.4, 0.6, 0.8, 1)


class Search:
    """Holds the coarse copy of a frame, which every pass over it shares."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.step = min(max(isqrt(frame.shape[0] * frame.shape[1] // _MOST_BLOCKS), _COARSE), _COARSEST)
        self.coarse = shrunk(frame, self.step, self.step)

    def outlines(self, shade: float = 1) -> Iterator[Rect]:
        """The bounds of what might be a board dimmed to this share of its brightness, the likeliest first."""
        coarse, tried = _undimmed(self.coarse, shade), set()
        if not (is_land(coarse[::2, ::2]).any() or _close_to(FAMILIAR, (0, 1))(coarse[::2, ::2]).any()):
            return
        for masker in _maskers(coarse):
            for outline in self.bounds(masker(coarse), masker, shade):
                if outline not in tried:
                    tried.add(outline)
                    yield outline

    def bounds(self, mask: Truths, masker: Masker, shade: float = 1) -> Iterator[Rect]:
        """Of the largest patches in a coarse mask, to the pixel. Gaps as thin as a rim do not part them."""
        joined = ~grown(~grown(mask, 1), 1)
        for patch, _ in patches(joined, max(_SMALLEST // self.step - 1, 2))[:_MOST_PATCHES]:
            loose = Rect(patch.left - 2, patch.top - 2, patch.width + 4, patch.height + 4)
            area = Rect(*(side * self.step for side in loose)).overlap(Rect(0, 0, *self.frame.shape[1::-1]))
            yield from self._trimmed(area, masker, shade)

    def _trimmed(self, area: Rect, masker: Masker, shade: float) -> Iterator[Rect]:
        """What the mask fills of an area, and then each piece if clear lines part it, as between two boards."""
        part = cropped(self.frame, area)
        rows, columns = part[:: max(area.height // _MOST_LINES, 1)], part[:, :: max(area.width // _MOST_LINES, 1)]
        across, down = masker(_undimmed(rows, shade)).sum(axis=0), masker(_undimmed(columns, shade)).sum(axis=1)
        (left, width), (top, height) = _extent(across), _extent(down)
        if min(width, height) < _SMALLEST:
            return
        yield Rect(area.left + left, area.top + top, width, height)
        pieces = [
            Rect(area.left + left, area.top + top, right - left, bottom - top)
            for (left, right), (top, bottom) in product(runs(across > 0), runs(down > 0))
            if min(right - left, bottom - top) >= _SMALLEST
        ]
        if len(pieces) > 1:
            for piece in sorted(pieces, key=lambda piece: -piece.width * piece.height)[:_MOST_PIECES]:
                yield next(self._trimmed(piece, masker, shade), piece)

    def shows_grass(self) -> bool:
        """Whether Google's two greens meet anywhere, each perfectly flat, as on any scrap of a board."""
        blocks = packed(self.coarse).reshape(self.coarse.shape[:2])
        first = blocks[:-1, :-1]
        flat = (first == blocks[1:, :-1]) & (first == blocks[:-1, 1:]) & (first == blocks[1:, 1:])
        edges = 0
        # Between two flat patches lies one block for the edge, which may be blurred.
        for one, other in ((np.s_[:, :-3], np.s_[:, 3:]), (np.s_[:-3], np.s_[3:])):
            differ = flat[one] & flat[other] & (first[one] != first[other])
            before, after = (self.coarse[:-1, :-1][side][differ][:, :3].astype(np.float32) for side in (one, other))
            step = np.abs(before - after)
            shades = (step.min(axis=-1) >= _SHADE_STEP[0]) & (step.max(axis=-1) <= _SHADE_STEP[1])
            edges += int((shades & is_grassy(before) & (before[:, 2] > _DARKEST)).sum())
        return edges >= _FEWEST_EDGES


def _undimmed(frame: Frame, shade: float) -> Frame:
    return brightened(frame, 1 / shade) if shade < 1 else frame


def _extent(fills: np.typing.NDArray[np.intp]) -> tuple[int, int]:
    lines = np.flatnonzero(fills >= _LEAST_FILL * fills.max())
    return int(lines[0]), int(lines[-1] + 1 - lines[0]) if fills.any() else 0


def _maskers(coarse: Frame) -> Iterator[Masker]:
    """Close matches come first, since they tell the board even from a green or sandy page that touches it."""
    yield _close_to(FAMILIAR, (0, 1))
    yield _close_to(FAMILIAR, _FLOOD_STAGES)
    greens = coarse[::3, ::3, :3].reshape(-1, 3).astype(np.float32)
    greens = greens[is_grassy(greens) & (greens[:, 2] > _DARKEST)]
    for _ in range(_MOST_TINTS):
        if len(greens):
            bins = (greens // 8 @ (1, 32, 1024)).astype(np.intp)
            alike = gap(greens, greens[bins == np.bincount(bins).argmax()][0]) <= _NEAR
            yield _close_to(tuple(each.fitted(GRASS, greens[alike]) for each in FAMILIAR), _FLOOD_STAGES)
            greens = greens[~alike]
    yield is_land
    yield lambda frame: is_land(frame) | is_shallows(frame)


@lru_cache(maxsize=8)
def _close_to(renderings: tuple[Rendering, ...], floods: tuple[float, ...]) -> Masker:
    """Grass, its rim, and dirt that has gone each of these shares of the way to water. They may make 16 ranges."""
    ranges = []
    for rendering in renderings:
        grass, rim, dirt, water = rendering.show((*GRASS, RIM, RIM, *DIRT, *WATER)).reshape(4, 2, 3)
        ranges += [grass, rim, *(dirt + (water - dirt) * share for share in floods)]
    lights, darks = np.array(ranges).round().transpose(1, 2, 0)[:, :, None]
    levels = np.arange(256)[:, None]
    # For each channel and level, a bit for each range that holds it.
    held = ((darks - _NEAR <= levels) & (levels <= lights + _NEAR)) @ (1 << np.arange(len(ranges), dtype=np.uint16))
    blues, greens, reds = held

    def mask(frame: Frame) -> Truths:
        return np.asarray(blues.take(frame[..., 0]) & greens.take(frame[..., 1]) & reds.take(frame[..., 2]) != 0)

    return mask


def is_land(frame: Frame) -> Truths:
    """Grass, dirt or water, by hue alone."""
    blue, green, red = (frame[..., channel].astype(np.int16) for channel in range(3))
    dry = (np.minimum(red, green) > _DARKEST) & (blue < green - 10) & (blue < red - 20)
    return np.asarray(dry | (red > 100) & (green > 130) & (blue > 140) & (green > red + 12))


def is_shallows(frame: Frame) -> Truths:
    """The grey that dirt passes through on its way to water. Pages have it too."""
    blue, green, red = (frame[..., channel].astype(np.int16) for channel in range(3))
    return np.asarray((green > 165) & (green < 210) & (np.abs(red + blue - 2 * green) < 30) & (blue > 140))
