"""The end panel: a picture of sky over a strip of ground, with a dark green button below it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board import State
from bot.devices import Frame, Rect
from bot.google.layout import BUTTON_GAP, BUTTON_HEIGHT, PANEL_HEIGHT, PANEL_WIDTH
from bot.vision.find.outlines import Search
from bot.vision.palette import is_grassy
from bot.vision.pixels import Truths, cropped, runs, smoothed

DIALOG_HEIGHT = PANEL_HEIGHT + BUTTON_GAP + BUTTON_HEIGHT

_STRIP = (6, 14)  # page pixels above the picture's lower edge, where its ground is
_LEAST_LAWN = 0.7  # of that strip, after a win
_LEAST_BUTTON = 0.45  # of a row through it; the rest is its label
_SIZE_SLACK = 0.2
_NARROWEST = 120  # pixels
_SIDE_ROWS = np.linspace(-165, 5, 24)  # page pixels below the board's centre, all beside the panel's sky
_STEP_REACH = 3  # pixels to each side of an edge
_LEAST_STEP = 10  # levels; the checkers differ by less
_LEAST_STEPPING = 0.4  # of the rows; a side may run along the cells' own edges
_STEP_SLACK = 0.03


@dataclass(frozen=True)
class Panel:
    state: State
    button: tuple[float, float]  # its centre, in cells from the board's top left corner


class Dialog(NamedTuple):
    """A panel whose board has not been found yet."""

    state: State
    area: Rect  # the picture and the button
    scale: float

    @property
    def button(self) -> tuple[float, float]:
        left, top, width, height = self.area
        return left + width / 2, top + height - BUTTON_HEIGHT * self.scale / 2

    def widened(self, share: float) -> Rect:
        left, top, width, height = self.area
        margin = round(share * width)
        return Rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin)


def find_dialog(search: Search) -> Dialog | None:
    skies = search.bounds(_is_sky(search.coarse), _is_sky)
    return next(filter(None, (_under(search.frame, sky) for sky in skies)), None)


def _under(frame: Frame, sky: Rect) -> Dialog | None:
    """The button will be clicked, so it must be just where this sky says, and of just the size."""
    scale = sky.width / PANEL_WIDTH
    margin = round(sky.width * 0.05)
    reach = round(DIALOG_HEIGHT * scale * (1 + _SIZE_SLACK))
    area = Rect(sky.left - margin, sky.top, sky.width + 2 * margin, reach).overlap(Rect(0, 0, *frame.shape[1::-1]))
    if not 0.4 < sky.height / sky.width < 0.8:
        return None
    part = smoothed(cropped(frame, area), 3)
    across = np.abs(np.arange(area.width) + area.left + 0.5 - sky.left - sky.width / 2) / (sky.width / 2)
    green = _is_button(part)
    bars = runs(green[:, across < 0.9].mean(axis=1) > _LEAST_BUTTON)
    top, bottom = max(bars, key=lambda bar: bar[1] - bar[0], default=(0, 0))
    if abs((bottom - top) / (BUTTON_HEIGHT * scale) - 1) > _SIZE_SLACK or top < sky.height:
        return None
    filled = green[top:bottom].mean(axis=0) > 0.25
    if not filled[across < 0.94].all() or filled[across > 1.04].sum() > margin:
        return None
    far, near = (round(top - (BUTTON_GAP + rise) * scale) for rise in _STRIP[::-1])
    lawn = is_grassy(part[far:near, across < 0.9, :3].astype(np.float32)).mean()
    height = round(DIALOG_HEIGHT * scale)
    whole = Rect(sky.left, area.top + bottom - height, sky.width, height)
    return Dialog(State.WON if lawn > _LEAST_LAWN else State.LOST, whole, scale)


def faint_panel_scale(frame: Frame, board: Rect) -> float | None:
    """The page's scale, if a panel is fading over this board: both of its sides are then a step toward sky.

    No step between grass, dirt and water adds both blue and green, and little red.
    """
    halves = np.arange(max(board.width // 12, _NARROWEST // 2), board.width // 2 - _STEP_REACH)
    if not len(halves):
        return None
    scales = halves / (PANEL_WIDTH / 2)
    ys = (board.top + board.height / 2 + np.outer(_SIDE_ROWS, scales)).astype(np.intp).clip(0, len(frame) - 1)
    centre = board.left + board.width // 2

    def colours(reach: int) -> NDArray[np.int16]:
        return np.concatenate([frame[ys, centre + way * (halves + reach), :3] for way in (-1, 1)]).astype(np.int16)

    outside = colours(_STEP_REACH)
    blue, green, red = np.moveaxis(colours(-_STEP_REACH) - outside, -1, 0)
    from_ground = 4 * outside[..., 1] > 3 * outside[..., 2]  # not from a red or purple digit
    shares = (from_ground & (blue > _LEAST_STEP) & (5 * green > 2 * blue) & (red < green / 2)).mean(axis=0)
    best = np.flatnonzero(shares >= shares.max() - _STEP_SLACK)
    return float(scales[best[len(best) // 2]]) if shares.max() > _LEAST_STEPPING else None


def _is_sky(frame: Frame) -> Truths:
    """A warm tint takes from the blue and green, and leaves the red."""
    blue, green, red = (frame[..., channel].astype(np.int16) for channel in range(3))
    return np.asarray((red < 135) & (green > 125) & (4 * green > 5 * red) & (blue > red + 20) & (3 * blue > 2 * green))


def _is_button(frame: Frame) -> Truths:
    blue, green, red = (frame[..., channel].astype(np.int16) for channel in range(3))
    return np.asarray((green > 76) & (green < 145) & (red > 55) & (red < 105) & (green > red) & (2 * green > 3 * blue))
