"""The game's colours as one screen shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.google.colours import DIRT, GRASS, HOVER_WHITE, LIGHT, RIM, TO_P3, WATER, Rgb
from bot.vision.grid import Grid
from bot.vision.pixels import Colours, Truths, gap, middle, nearest, nearest_range

_SAME = 3  # colours this close differ only by rounding
_MOST_DOUBT = 24  # levels by which an ink may be off on a tinted screen
_PALE = (0.1, 0.5)  # shares of the way to white
# Limits on a tint's gains.
_BRIGHTEST = 1.2  # a tint only takes light away, so much more than 1 is overexposure
_WARMEST, _BLUEST = 0.35, 1.35  # blue over red
_MOST_CAST = 0.14  # of green against red
_DIMMEST = 0.4
_LEAST_GREEN = 0.2  # over red; at 1000 K it is 0.27
_MOSTLY = 0.8  # of the cells
_OWN_COLOUR = 20  # levels
_FEWEST_CELLS = 2  # that must agree on a shade before it counts as measured
_LIGHT = np.array(LIGHT)


@dataclass(frozen=True)
class Rendering:
    """One account of how a screen changes colours: a wide gamut or not, and then a gain for each channel."""

    wide: bool
    gain: tuple[float, ...] = (1, 1, 1)

    def show(self, colours: Sequence[Rgb]) -> Colours:
        levels = np.array(colours)[:, ::-1]
        shown = np.interp(_LIGHT[levels] @ np.transpose(TO_P3), _LIGHT, np.arange(256)) if self.wide else levels
        return np.asarray(shown * self.gain, np.float32).clip(0, 255)

    def fitted(self, colours: Sequence[Rgb], measured: Colours) -> "Rendering":
        """With the gain that gives these colours the same average as was measured."""
        gain = measured.mean(axis=0) / self.show(colours).mean(axis=0)
        return Rendering(self.wide, tuple(gain.tolist()))


FAMILIAR = (Rendering(wide=False), Rendering(wide=True))


@dataclass(frozen=True, eq=False)
class Palette:
    renderings: tuple[Rendering, ...]  # every one that could be at work, the likeliest first
    grass: Colours  # the light shade, then the dark
    dirt: Colours
    doubt: float = 0  # how much further than usual an ink may be from where it is expected
    complete: bool = True  # if not, the dirt is only a forecast from the grass

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Palette) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[object, ...]:
        return self.renderings, self.grass.tobytes(), self.dirt.tobytes(), self.doubt, self.complete

    @property
    def tinted(self) -> bool:
        return self.renderings[0] not in FAMILIAR

    def show(self, colours: Sequence[Rgb]) -> Colours:
        """The colours by each rendering."""
        return np.stack([rendering.show(colours) for rendering in self.renderings])

    @cached_property
    def white(self) -> Colours:
        return np.asarray(self.show([(255, 255, 255)])[0, 0])

    @cached_property
    def greens(self) -> Colours:
        """The corners of the range of colours that turf and covered cells have."""
        return np.concatenate([self.grass, self.show([RIM])[0], self.whitened(self.grass, HOVER_WHITE)])

    @cached_property
    def browns(self) -> Colours:
        return np.concatenate([self.dirt, self.whitened(self.dirt, HOVER_WHITE)])

    def whitened(self, colours: Colours, share: float) -> Colours:
        return np.asarray(colours + (self.white - colours) * np.float32(share))


def fit_palette(grid: Grid, grounds: Colours) -> Palette:
    """From each cell's ground colour. Most screens are one of two kinds, which the grass alone tells apart."""
    blue, green, red = grounds.T
    grassy = is_grassy(grounds)
    sandy = (blue > 0.52 * green) & (blue < 0.95 * green) & (red > 1.08 * green)
    shades = [_shade(grounds, kind & (grid.parity == parity)) for kind in (grassy, sandy) for parity in (0, 1)]
    seen = [index for index, shade in enumerate(shades) if shade is not None]
    measured = np.array([shades[index] for index in seen], np.float32).reshape(-1, 3)
    for rendering in FAMILIAR:
        expected = rendering.show(GRASS + DIRT)
        errors = gap(expected[seen], measured)
        if seen[-2:] == [2, 3]:  # late in a game, most of the green may be flying turf, which lies over either shade
            errors[:-2] = nearest(measured[:-2], expected[:2])
        if (errors <= _SAME).all():
            return Palette((rendering,), expected[:2], expected[2:])
    if seen[-2:] == [2, 3] and sandy.sum() > grassy.sum():
        for rendering in FAMILIAR:
            # After a win the grass flashes pale, and the dirt stays as it was.
            palette = Palette((rendering,), rendering.show(GRASS), measured[-2:])
            pale = nearest_range(measured[:-2], *(palette.whitened(palette.grass, share) for share in _PALE))
            if max(*pale, *gap(rendering.show(DIRT), measured[-2:])) <= 2 * _SAME:
                return palette
    fits = []
    for rendering in FAMILIAR:
        fit = rendering.fitted([(GRASS + DIRT)[index] for index in seen], measured)
        fits.append((float(gap(fit.show(GRASS + DIRT)[seen], measured).max()), abs(fit.gain[0] - fit.gain[1]), fit))
    fits.sort(key=lambda fit: (round(fit[0] / _SAME), fit[1]))
    expected = fits[0][2].show(GRASS + DIRT)
    expected[seen] = measured
    misfit = fits[0][0]
    renderings = tuple(fit for error, _, fit in fits if error <= 2 * misfit + _SAME)
    return Palette(renderings, expected[:2], expected[2:], doubt=min(2 * misfit, _MOST_DOUBT), complete=seen[-1] >= 2)


def untinted_palette(grounds: Colours) -> Palette | None:
    """That of a familiar screen, if some of these cells have exactly its two greens."""
    for rendering in FAMILIAR:
        grass = rendering.show(GRASS)
        if all((gap(grounds, shade) <= _SAME).sum() >= _FEWEST_CELLS for shade in grass):
            return Palette((rendering,), grass, rendering.show(DIRT))
    return None


def explained(palette: Palette, grounds: Colours) -> Truths:
    """Which cells have the game's own colours, under a tint at most. A theme's do not."""
    water = palette.show(WATER)[0]
    starts = np.concatenate([palette.grass, palette.dirt])
    ends = np.concatenate([palette.whitened(palette.grass, 0.5), water])
    known = (nearest_range(grounds, starts, ends) < _OWN_COLOUR) | is_watery(grounds) & (not palette.complete)
    return np.asarray(known)


def is_tint(palette: Palette, brightest: float = _BRIGHTEST) -> bool:
    """Whether a screen or a video could have done this to the colours: a little to each, or more to make them warm."""
    blue, green, red = palette.renderings[0].gain
    balanced = _WARMEST < blue / red < _BLUEST and min(blue / red, 1) - _MOST_CAST < green / red < 1 + _MOST_CAST
    return balanced and max(green, red) < brightest and (palette.doubt < _MOST_DOUBT or brightest > _BRIGHTEST)


def is_night_tint(grounds: Colours) -> bool:
    """Whether these are grass and dirt under a tint like a night light's, but one too deep to read through."""
    land, usual = FAMILIAR[0].show(GRASS + DIRT), grounds[np.argsort(grounds[:, 2])[len(grounds) // 2]]
    for gain in usual / land:  # the middling cell is one of the four
        blue, green, red = gain
        warm = blue <= green + _MOST_CAST / 2 and _LEAST_GREEN * red < green < red and _DIMMEST < red < _BRIGHTEST
        if warm and blue < _WARMEST * red and (nearest(grounds, land * gain) < _OWN_COLOUR).mean() > _MOSTLY:
            return True
    return False


def is_grassy(colours: Colours) -> Truths:
    """By hue alone, for when no palette has been fitted yet."""
    blue, green, red = np.moveaxis(colours, -1, 0)
    return np.asarray((blue < 0.55 * green) & (red < 1.12 * green) & (red > 0.6 * green))


def is_watery(colours: Colours) -> Truths:
    blue, green, red = np.moveaxis(colours, -1, 0)
    return np.asarray((green > red + 10) & (blue > 0.8 * green) & (red > 0.55 * green) & (green > 120))


def _shade(grounds: Colours, chosen: Truths) -> Colours | None:
    if not chosen.any():
        return None
    shade = middle(grounds[chosen])
    return shade if (gap(grounds[chosen], shade) <= 2 * _SAME).sum() >= _FEWEST_CELLS else None
