"""Gives a photo the game's own colours back.

The camera sees `cast * (gain * colour + veil)`. The cast is one factor for each channel, the same everywhere. The gain
is uneven light, and the veil is white glare; both change slowly over the picture. Every cell of grass or dirt has a
known colour, so its three channels give the gain and the veil there, with one to spare as a check.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.devices import Frame, Rect
from bot.google.colours import DIRT, GRASS
from bot.vision.palette import FAMILIAR
from bot.vision.photo.views import centres
from bot.vision.pixels import Colours, Levels, Truths, cropped, gap, grown, middle

_GRASS, _DIRT = (FAMILIAR[0].show(shades) for shades in (GRASS, DIRT))
_WHITE = 255
# Red over green is 1.5 times as high in dirt as in grass. Half a veil of glare leaves dirt at 1.36 and grass at 1.14.
_REDDER = 1.24  # between those two
_SAME_REDNESS = 1.18  # so grass under that much glare still counts as grass
_DARK_SURROUND = 0.72  # of the board's brightness; the header has 0.58, and the touch layout's ground 0.68
_VEILS = np.linspace(-50, 200, 51, dtype=np.float32)  # levels; a camera that boosts colours gives a veil below 0
_FEWEST_SHORES = 4  # cells of dirt beside grass; with fewer, all cells are used
_MISFIT = 0.09  # of a cell's brightness
_LEAST_CONTRAST = 0.42  # that glare must leave; with less, a grey 8 or a thin 1 may be lost
_SPREADS = (0.7, 2, 6)  # cells over which the light is averaged: the least that has any ground within reach
_RIPPLE_SPREAD = 0.12  # likewise, for moire
_MOST_RIPPLE = 34  # levels; the faintest ink, an 8's, is 60 from the dirt


class Light(NamedTuple):
    """Each array but the cast has an entry for each of `cells`, by row and column."""

    cells: Rect
    cast: Colours
    colours: Colours  # the game's own, for the grass or dirt that the cell is nearest to
    gain: Levels
    veil: Levels
    clear: Truths  # glare has left enough of its colour
    ground: Truths  # it is grass or dirt, in some light

    def within(self, cells: Rect) -> Rect:
        return cells._replace(left=cells.left - self.cells.left, top=cells.top - self.cells.top)


def measure_light(grounds: Colours, cells: Rect, checkered: Truths) -> Light:
    """From each cell's ground. With no grass among the checkered cells, the cast comes out as no light's could."""
    grounds = np.maximum(grounds, 1)
    _, green, red = np.moveaxis(grounds, -1, 0)
    redness = red / green
    # Grass is the least red of the grounds, but for the header, which is much darker.
    bright = checkered & (green > _DARK_SURROUND * np.median(green[checkered]))
    grass = bright & (redness < np.sort(redness[bright])[1] * _SAME_REDNESS)
    cast = _cast(grounds, grass, checkered & (redness > np.median(redness[grass]) * _REDDER))
    seen = grounds / cast
    # With the cast gone, the hue tells the two apart under any veil: grass has more green than red.
    dirt = (seen[..., 2] > seen[..., 1])[..., None]
    light_cells = (centres(cells).sum(axis=-1) % 2 == 1)[..., None]
    colours = np.where(dirt, np.where(light_cells, *_DIRT), np.where(light_cells, *_GRASS))
    own, shown = (each - each.mean(axis=-1, keepdims=True) for each in (colours, seen))
    gain = (own * shown).sum(axis=-1) / (own * own).sum(axis=-1)
    veil = seen.mean(axis=-1) - gain * colours.mean(axis=-1)
    fits = gap(shown, gain[..., None] * own) < _MISFIT * seen.mean(axis=-1)
    clear = _contrast(gain, veil) > _LEAST_CONTRAST
    return Light(cells, cast, colours, gain, veil, clear, fits & clear)


def _cast(grounds: Colours, grass: Truths, dirt: Truths) -> Colours:
    """Grass alone cannot tell a blue cast from a veil. The true veil gives grass and dirt the same cast."""
    # Only neighbours are sure to be under the same veil.
    if (dirt & grown(grass, 1)).sum() >= _FEWEST_SHORES:
        grass, dirt = grass & grown(dirt, 1), dirt & grown(grass, 1)
    by_grass = middle(grounds[grass]) / (_GRASS.mean(axis=0) + _VEILS[:, None])
    if dirt.sum() < 2:
        return np.asarray(by_grass[np.abs(_VEILS).argmin()])
    by_dirt = middle(grounds[dirt]) / (_DIRT.mean(axis=0) + _VEILS[:, None])
    best = np.log(by_grass / by_dirt).std(axis=1).argmin()
    return np.asarray(np.sqrt(by_grass[best] * by_dirt[best]))


def _contrast(gain: Levels, veil: Levels) -> Levels:
    """The share of white's brightness that is the screen's own."""
    return np.asarray(gain * _WHITE / np.maximum(gain * _WHITE + veil, 1))


def levelled(view: Frame, cells: Rect, light: Light, board: Rect) -> Frame:
    """A view of some cells, in the game's own colours. The light round the board is taken from its nearest cells."""
    known = np.zeros_like(light.ground)
    cropped(known, light.within(board))[:] = cropped(light.ground, light.within(board))
    shown, size = light.within(cells), view.shape[1::-1]
    pitch = size[0] // cells.width
    gain, veil = (
        cv2.resize(cropped(_spread(each, known), shown), size, interpolation=cv2.INTER_LINEAR)[..., None]
        for each in (light.gain, light.veil)
    )
    colours = (view[..., :3] / light.cast - veil) / gain
    # What the grounds still differ by is moire, or a camera's own way with colours. It lies on the digits too.
    ripple = colours - cropped(light.colours, shown).repeat(pitch, axis=0).repeat(pitch, axis=1)
    bare = cropped(known, shown).repeat(pitch, axis=0).repeat(pitch, axis=1)
    bare &= ~grown(gap(np.asarray(cv2.blur(ripple, (3, 3))), np.zeros(3, np.float32)) > _MOST_RIPPLE, pitch // 20)
    weights = bare.astype(np.float32)
    sums, shares = (
        cv2.GaussianBlur(each, (0, 0), _RIPPLE_SPREAD * pitch) for each in (ripple * bare[..., None], weights)
    )
    colours -= sums / (shares[..., None] + 0.02)
    return np.asarray(cv2.cvtColor(colours.round().clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2BGRA), np.uint8)


def _spread(values: Levels, known: Truths) -> Levels:
    """Smoothed where it is known, and carried on from there to where it is not."""
    weights = known.astype(np.float32)
    result = np.full_like(weights, values[known].mean())
    for spread in reversed(_SPREADS):
        sums, shares = (cv2.GaussianBlur(each, (0, 0), spread) for each in (values * weights, weights))
        result = (sums + 0.01 * result) / (shares + 0.01)
    return result.astype(np.float32)
