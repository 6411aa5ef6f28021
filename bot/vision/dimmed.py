"""Finds a game that has ended and been dimmed, behind its panel or while that fades in."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.board import DIFFICULTIES, Board, State
from bot.devices import Frame, Rect
from bot.google.colours import PANEL_SHADE
from bot.google.layout import HEADER_HEIGHT, PANEL_WIDTH
from bot.vision.ending import ending
from bot.vision.grid import SMALLEST_PITCH, Grid
from bot.vision.imaging import brightened, cropped
from bot.vision.lattice import by_checkers, by_shores
from bot.vision.outlines import Search
from bot.vision.palette import Palette, explained, fit_palette, is_grassy
from bot.vision.panel import Dialog, Panel, faint_panel_scale, find_dialog

_SHADES = (PANEL_SHADE, 0.42, 0.58)  # each serves for a board that is somewhat darker or lighter
_BESIDE = 8  # page pixels
_STRONGEST_CHANNEL = 225  # about the same in grass, dirt and water
_SAME_SHADE = 1.15
_SAME_SIZE = 0.03
_LEAST_KNOWN = 0.4  # of the cells along each side; the panel may hide most of the top row
_ASKEW = 10  # page pixels between the panel's centre and the game's
_LEAST_WATER = 0.25  # of the cells round the panel


class Ended(NamedTuple):
    grid: Grid
    palette: Palette  # as it would be undimmed
    state: State
    panel: Panel | None = None


def behind_panel(search: Search) -> Ended | None:
    dialog = find_dialog(search)
    if not dialog:
        return None
    shade = _shade_beside(search.frame, dialog)
    for box in _boxes(search, dialog, shade):
        undimmed = brightened(cropped(search.frame, box), 1 / shade)
        if inside := _grid(undimmed, dialog.scale):
            grid = inside.shifted(box.left, box.top)
            x, y = dialog.button
            button = (x - grid.left) / grid.pitch, (y - grid.top) / grid.height * grid.board.rows
            palette = fit_palette(inside, inside.grounds(undimmed))
            return Ended(grid, palette, dialog.state, Panel(dialog.state, button))
    return None


def _shade_beside(frame: Frame, dialog: Dialog) -> float:
    """The share of its brightness that the board has, by the strongest channel of the pixels next to the panel."""
    left, top, _, height = dialog.area
    reach = max(round(_BESIDE * dialog.scale), 2)
    beside = frame[max(top, 0) : top + height, max(left - reach, 0), :3].max(axis=1)
    shade = float(np.sort(beside)[len(beside) * 2 // 3]) / _STRONGEST_CHANNEL
    return shade if shade > _SAME_SHADE * PANEL_SHADE else PANEL_SHADE


def _boxes(search: Search, dialog: Dialog, shade: float) -> Iterator[Rect]:
    """The panel leaves only strips of a small board, but it is centred, so a corner of one gives the other three."""
    left, top, width, height = dialog.area
    x, y = left + width / 2, top + height / 2 + HEADER_HEIGHT / 2 * dialog.scale
    picture = Rect(0, 0, *search.frame.shape[1::-1])
    guesses = set()
    for piece in search.outlines(shade):
        if not min(piece.overlap(_around(dialog))[2:]):
            continue
        across = max(x - piece.left, piece.left + piece.width - x)
        down = max(y - piece.top, piece.top + piece.height - y)
        centred = Rect(round(x - across), round(y - down), round(2 * across), round(2 * down))
        if centred.width < width + _ASKEW * dialog.scale:
            continue
        if np.abs(np.subtract(piece, centred)).max() < _ASKEW * dialog.scale:
            yield piece
        guesses.add(centred.overlap(picture))
    yield from sorted(guesses, key=lambda box: -box.width * box.height)


def _around(dialog: Dialog) -> Rect:
    left, top, width, height = dialog.area
    return Rect(left - width // 4, top - height // 4, width * 3 // 2, height * 3 // 2)


def _named(width: int, height: int, scale: float) -> Board | None:
    for difficulty in DIFFICULTIES.values():
        board, pitch = difficulty.board, difficulty.cell_size * scale
        if max(abs(width / board.columns / pitch - 1), abs(height / board.rows / pitch - 1)) < _SAME_SIZE:
            return board
    return None


def _grid(undimmed: Frame, scale: float) -> Grid | None:
    whole = Rect(0, 0, *undimmed.shape[1::-1])
    if board := _named(whole.width, whole.height, scale):
        return Grid.of(board, whole)
    for count in (by_checkers, by_shores):
        grid = count(undimmed, whole)
        if grid and grid.pitch >= SMALLEST_PITCH and max(np.abs(np.subtract(grid.box, whole))) < grid.pitch / 3:
            grounds = grid.grounds(undimmed)
            known = explained(fit_palette(grid, grounds), grounds).reshape(grid.board.rows, -1)
            if min(known[-1].mean(), known[:, 0].mean(), known[:, -1].mean(), 2 * known[0].mean()) > _LEAST_KNOWN:
                return Grid.of(grid.board, grid.box, scale)
    return None


def while_fading(search: Search) -> Ended | None:
    fades = (fading_over(search.frame, outline, shade) for shade in (1, *_SHADES) for outline in search.outlines(shade))
    return next(filter(None, fades), None)


def fading_over(frame: Frame, outline: Rect, shade: float) -> Ended | None:
    """A faint panel's picture is mixed with the board's, so the result is told by the cells round it."""
    scale = faint_panel_scale(frame, outline)
    if not scale:
        return None
    undimmed = brightened(cropped(frame, outline), 1 / shade)
    grid = _grid(undimmed, scale)
    if not grid:
        return None
    grounds = grid.grounds(undimmed)
    x, y = (np.indices((grid.board.rows, grid.board.columns)).reshape(2, -1)[::-1] + 0.5) * grid.pitch
    beside = np.abs(x - grid.width / 2) > (PANEL_WIDTH * scale + grid.pitch) / 2
    around = grounds[beside | (np.abs(y - grid.height / 2) > PANEL_WIDTH * scale * 0.6 + grid.pitch / 2)]
    if is_grassy(around).all() and not ending(undimmed, grid, fit_palette(grid, grounds)):
        return None  # the panel is fading out, over a new game
    state = State.WON if (around[:, 0] > around[:, 2]).mean() > _LEAST_WATER else State.LOST
    return Ended(grid.shifted(outline.left, outline.top), fit_palette(grid, grounds), state)
