"""Finds a game in a frame, whether it is in play or dimmed behind its end panel."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import combinations

import cv2
import numpy as np

from bot.board import EASY, UNREAD, Position, State
from bot.devices import Frame, Rect
from bot.google.colours import PANEL_SHADE
from bot.vision.grid import Grid, Truths, smoothed
from bot.vision.locate import SMALLEST_PITCH, NoBoardError, by_shape, locate, outlines
from bot.vision.palette import Palette, fit_palette, is_grassy
from bot.vision.sighting import Sighting

# In page pixels.
_BUTTON = (300, 64)
_STRIP = (18, 26)  # above the button: the ground in the panel's picture
_SKY = (90, 200)  # above the button

_CLIPPED = 250


class GlareError(NoBoardError):
    cause = "the board is overexposed, so its colours run together"
    cure_for_screen = "Turn HDR off in the display's settings."
    cure_for_picture = "Turn HDR off in the display's settings, and take the screenshot again."


class Total(Enum):
    """Where a board's mine total comes from."""

    READ = "read"  # the header's counter, plus the flags
    ASSUMED = "assumed"  # what Google gives a board of this size
    UNKNOWN = "unknown"  # the board is given 0 mines


@dataclass(frozen=True)
class Panel:
    state: State
    button: tuple[float, float]  # its centre, in cells from the board's top left corner


@dataclass(frozen=True)
class Scene:
    grid: Grid
    palette: Palette
    panel: Panel | None = None
    total: Total = Total.ASSUMED
    touch: bool = False  # the layout of phones and tablets, where a tap opens a menu

    def ended(self) -> Sighting | None:
        """All that can be said of a board behind its panel."""
        board = self.grid.board
        return Sighting(Position(board, UNREAD * board.size), self.panel.state) if self.panel else None


def find_scene(frame: Frame) -> Scene:
    try:
        grid = locate(frame)
    except NoBoardError:
        if scene := _behind_panel(frame):
            return scene
        raise
    palette = fit_palette(grid, grid.grounds(frame))
    if palette.grass.max() >= _CLIPPED:
        raise GlareError
    return Scene(grid, palette)


def _behind_panel(frame: Frame) -> Scene | None:
    undimmed = np.asarray(cv2.convertScaleAbs(frame, alpha=1 / PANEL_SHADE), np.uint8)
    for grid in _likely_grids(undimmed):
        if panel := _panel(frame, grid):
            return Scene(grid, fit_palette(grid, grid.grounds(undimmed)), panel)
    return None


def _likely_grids(undimmed: Frame) -> Iterator[Grid]:
    """The panel leaves only narrow strips of a small board, and exploded mines may cut those apart or short."""
    pieces = []
    for piece in outlines(undimmed):
        pieces.append(piece)
        yield from filter(None, [by_shape(piece)])
    groups = {Rect.around(group): None for count in (2, 3) for group in combinations(pieces, count)}
    yield from filter(None, map(by_shape, groups))
    # On Easy the panel reaches the top edge, but the bottom row is always in view.
    for left, top, width, height in sorted(pieces, key=lambda piece: -piece.top - piece.height):
        whole = width * EASY.board.rows / EASY.board.columns
        if height < whole <= top + height + 1 and width >= SMALLEST_PITCH * EASY.board.columns:
            yield Grid(EASY, left, top + height - whole, width, whole)


def _panel(frame: Frame, grid: Grid) -> Panel | None:
    """The button is the dark green bar below a blue picture, whose ground is all grass after a win."""
    part, inside = grid.cut_out(frame)
    centre, half = inside.left + inside.width / 2, _BUTTON[0] * grid.scale / 2
    colours = smoothed(part, 3)[..., :3].astype(np.float32)
    across = np.abs(np.arange(part.shape[1]) + 0.5 - centre) / half
    blue, green, red = np.moveaxis(colours, -1, 0)
    dark_green = (green > 80) & (green < 145) & (green > 1.15 * red) & (green > 1.5 * blue)
    bar = np.flatnonzero(dark_green[:, across < 0.9].mean(axis=1) > 0.45)
    if not 0.7 < len(bar) / (_BUTTON[1] * grid.scale) < 1.3:
        return None
    # The button will be clicked, so it must be just where this grid says, and of just the size.
    filled = dark_green[bar].mean(axis=0) > 0.25
    if not filled[across < 0.94].all() or filled[across > 1.06].mean() > 0.02:
        return None
    middle = float(bar[len(bar) // 2])

    def above(near: int, far: int) -> tuple[slice, Truths]:
        top = middle - _BUTTON[1] / 2 * grid.scale
        return slice(max(round(top - far * grid.scale), 0), max(round(top - near * grid.scale), 1)), across < 0.9

    if ((blue > 1.4 * red) & (green > 120))[above(*_SKY)].mean() < 0.3:
        return None
    grass = is_grassy(colours[above(*_STRIP)]).mean()
    button = grid.board.columns / 2, (middle - inside.top) / grid.pitch
    return Panel(State.WON if grass > 0.7 else State.LOST, button)
