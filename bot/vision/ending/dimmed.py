"""Finds a game that has ended and been dimmed, behind its panel or while that fades in."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from bot.board import DIFFICULTIES, Board, State
from bot.devices import Frame, Rect
from bot.google.colours import PANEL_SHADE
from bot.google.layout import HEADER_HEIGHT, PANEL_WIDTH
from bot.vision.ending.panel import DIALOG_HEIGHT, Dialog, Panel, faint_panel_scale
from bot.vision.find.lattice import by_edges
from bot.vision.find.locate import reaches_edges
from bot.vision.find.outlines import Search
from bot.vision.grid import Grid
from bot.vision.palette import Palette, explained, fit_palette, is_grassy, is_watery
from bot.vision.pixels import Colours, brightened, cropped

_SHADES = (0.58, 0.42, PANEL_SHADE)  # each serves for a board that is somewhat darker or lighter
_EDGE_BLUR = 3  # pixels
_BESIDE = 8  # page pixels
_STRONGEST_CHANNEL = 225  # about the same in grass, dirt and water
_SAME_SHADE = 1.15
_SAME_SIZE = 0.03
_NEARBY = 0.25  # of the panel's size
_NARROWEST = 0.8  # of the panel: a small phone's board
_ASKEW = 10  # page pixels between the panel's centre and the game's
_LEAST_WATER = 0.25  # of the cells round the panel


class Ended(NamedTuple):
    grid: Grid
    palette: Palette  # as it would be undimmed
    state: State
    panel: Panel | None = None


def behind_panel(search: Search, dialog: Dialog) -> Ended | None:
    left, top, _, height = dialog.area
    shade = _shade(search.frame[max(top, 0) : top + height, max(left - round(_BESIDE * dialog.scale), 0)])
    for box in _boxes(search, dialog, shade):
        if found := _ended(search.frame, box, shade, dialog.scale):
            grid, palette, around = found
            state = State.WON if _is_flooded(around) else dialog.state  # a GIF can spoil the lawn's green
            x, y = dialog.button
            button = (x - grid.left) / grid.pitch, (y - grid.top) / grid.height * grid.board.rows
            return Ended(grid, palette, state, Panel(state, button))
    return None


def _shade(pixels: Frame) -> float:
    """The share of its brightness that a line of the board has, by each pixel's strongest channel."""
    strongest = np.sort(pixels[:, :3].max(axis=1))
    shade = float(strongest[len(strongest) * 2 // 3]) / _STRONGEST_CHANNEL
    return min(shade, 1) if shade > _SAME_SHADE * PANEL_SHADE else PANEL_SHADE


def _boxes(search: Search, dialog: Dialog, shade: float) -> Iterator[Rect]:
    """The panel leaves only strips of a small board, but it is centred, so a corner of one gives the other three."""
    left, top, width, height = dialog.area
    x, y = left + width / 2, top + height / 2 + HEADER_HEIGHT / 2 * dialog.scale
    picture = Rect(0, 0, *search.frame.shape[1::-1])
    guesses = set()
    for piece in search.outlines(shade):
        if not min(piece.overlap(dialog.widened(_NEARBY))[2:]):
            continue
        across = max(x - piece.left, piece.left + piece.width - x)
        down = max(y - piece.top, piece.top + piece.height - y)
        centred = Rect(round(x - across), round(y - down), round(2 * across), round(2 * down))
        if centred.width < _NARROWEST * width or centred.height < height + _ASKEW * dialog.scale:
            continue
        if np.abs(np.subtract(piece, centred)).max() < _ASKEW * dialog.scale:
            yield piece
        guesses.add(centred.overlap(picture))
    yield from sorted(guesses, key=lambda box: -box.width * box.height)


def _named(width: int, height: int, scale: float) -> Board | None:
    for difficulty in DIFFICULTIES.values():
        board, pitch = difficulty.board, difficulty.cell_size * scale
        if max(abs(width / board.columns / pitch - 1), abs(height / board.rows / pitch - 1)) < _SAME_SIZE:
            return board
    return None


def _ended(frame: Frame, box: Rect, shade: float, scale: float) -> tuple[Grid, Palette, Colours] | None:
    """The board that fills a box, with its colours undimmed, and the grounds that the panel leaves in view."""
    undimmed = brightened(cropped(frame, box), 1 / shade)
    whole = Rect(0, 0, box.width, box.height)
    width, height = PANEL_WIDTH * scale, DIALOG_HEIGHT * scale
    corner = (box.width - width) / 2, (box.height - height - HEADER_HEIGHT * scale) / 2
    panel = Rect(*(round(side) for side in (*corner, width, height))).overlap(whole)
    named = _named(box.width, box.height, scale)
    board = named or by_edges(undimmed, panel)
    if not board:
        return None
    grid = Grid.of(board, whole, scale)
    x, y = (np.indices((board.rows, board.columns)).reshape(2, -1)[::-1] + 0.5) * grid.pitch
    under = (np.abs(x - box.width / 2) < (width + grid.pitch) / 2) & (
        np.abs(y - corner[1] - height / 2) < (height + grid.pitch) / 2
    )
    grounds = grid.grounds(undimmed)
    palette = fit_palette(grid, grounds * ~under[:, None])
    if not named and (under.all() or not reaches_edges(grid, under | explained(palette, grounds))):
        return None
    return grid.shifted(box.left, box.top), palette, grounds[~under]


def while_fading(search: Search, bright: list[Rect]) -> Ended | None:
    """`bright` has the outlines that were found without undimming."""
    outlines = chain(bright, *map(search.outlines, _SHADES))
    return next(filter(None, (fading_over(search.frame, outline) for outline in outlines)), None)


def fading_over(frame: Frame, outline: Rect) -> Ended | None:
    """A faint panel's picture is mixed with the board's, so the result is told by the cells round it."""
    scale = faint_panel_scale(frame, outline)
    last_row = cropped(frame, outline)[-_EDGE_BLUR]
    found = _ended(frame, outline, _shade(last_row), scale) if scale else None
    if not found:
        return None
    grid, palette, around = found
    if is_grassy(around).all():
        return None  # it may be fading out, over a new game
    return Ended(grid, palette, State.WON if _is_flooded(around) else State.LOST)


def _is_flooded(grounds: Colours) -> bool:
    """Some mines are blue too, but they have less red than water has."""
    return bool(is_watery(grounds).sum() > _LEAST_WATER * len(grounds))
