"""Finds the board: a patch of the game's colours, with the checkers of one of its three difficulties."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board import DIFFICULTIES
from bot.devices import Frame, Rect
from bot.errors import BotError
from bot.google.colours import DIRT, GRASS, WATER
from bot.vision.grid import Colours, Grid, gap, smoothed
from bot.vision.palette import FAMILIAR, Rendering, is_grassy, is_watery

Mask = NDArray[np.uint8]
Masker = Callable[[Frame], Mask]

SMALLEST_PITCH = 12  # pixels; 67% zoom leaves Hard 16
_COARSE = 4  # the first search looks at one pixel in this many, each way
_NEAR = 12
_MOST_PATCHES = 6
_MOST_TINTS = 2
_SAME_GROUND = 24  # neighbouring cells further apart than this are not two shades of one colour
_MOST_CUT = 0.33  # of a cell, from any one side


class NoBoardError(BotError):
    cause = "no Minesweeper board is in view"
    cure_for_screen = "Open Google's Minesweeper in a browser, and bring it to the front."
    cure_for_picture = "Use a screenshot that shows the whole board of Google's Minesweeper."


class PartialBoardError(NoBoardError):
    cause = "only part of a board is in view"
    cure_for_screen = "Scroll, zoom out or move other windows until all of it shows."


def locate(frame: Frame) -> Grid:
    """The largest whole board in the frame."""
    in_part = False
    for outline in outlines(frame):
        if grid := _checkers(frame, outline) or _islands(frame, outline):
            return grid
        in_part = in_part or _has_checkers(frame, outline)
    raise PartialBoardError if in_part else NoBoardError


def outlines(frame: Frame) -> Iterator[Rect]:
    """The bounds of what might be a board, the likeliest first."""
    if min(frame.shape[:2]) < 8 * SMALLEST_PITCH:
        return
    coarse = _coarse(frame)
    tried = set()
    for masker in _maskers(coarse):
        for patch in _patches(masker(coarse)):
            outline = _outline(frame, patch, masker)
            if outline not in tried and min(outline.width, outline.height) >= 4 * SMALLEST_PITCH:
                tried.add(outline)
                yield outline


def by_shape(outline: Rect) -> Grid | None:
    """The grid that fills an outline, for when its checkers cannot be counted."""
    grid = min((Grid(difficulty, *outline) for difficulty in DIFFICULTIES.values()), key=_misshapen)
    return grid if grid.pitch >= SMALLEST_PITCH and _misshapen(grid) < 0.02 else None


def _misshapen(grid: Grid) -> float:
    return abs(grid.height / grid.board.rows / grid.pitch - 1)


def _coarse(frame: Frame) -> Frame:
    height, width = frame.shape[0] // _COARSE, frame.shape[1] // _COARSE
    whole_blocks = frame[: height * _COARSE, : width * _COARSE]
    return np.asarray(cv2.resize(whole_blocks, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _maskers(coarse: Frame) -> Iterator[Masker]:
    """Close matches come first, since they tell the board even from a green or sandy page that touches it."""
    yield partial(_close_to, FAMILIAR)
    greens = coarse[..., :3].reshape(-1, 3)[::3].astype(np.float32)
    greens = greens[is_grassy(greens) & (greens[:, 1] > 110)]
    for _ in range(_MOST_TINTS):
        if len(greens):
            bins = (greens // 8 @ (1, 32, 1024)).astype(np.intp)
            alike = gap(greens, greens[bins == np.bincount(bins).argmax()][0]) <= _NEAR
            yield partial(_close_to, [each.fitted(GRASS, greens[alike]) for each in FAMILIAR])
            greens = greens[~alike]
    yield _any_tint


def _close_to(renderings: Iterable[Rendering], frame: Frame) -> Mask:
    mask = np.zeros(frame.shape[:2], np.uint8)
    for rendering in renderings:
        light, dark = rendering.show(GRASS + DIRT + WATER).reshape(3, 2, 3).transpose(1, 0, 2)
        for low, high in zip((dark - _NEAR).tolist(), (light + _NEAR).tolist(), strict=True):
            mask |= np.asarray(cv2.inRange(frame, (*low, 0), (*high, 255)), np.uint8)
    return mask


def _any_tint(frame: Frame) -> Mask:
    blue, green, red = (frame[..., channel].astype(np.int16) for channel in range(3))
    land = (np.minimum(red, green) > 110) & (blue < green - 10) & (blue < red - 20)
    shallows = (red > 100) & (green > 130) & (blue > 140) & (green > red + 12)
    return (land | shallows).astype(np.uint8)


def _patches(mask: Mask) -> Iterator[Rect]:
    """The bounds of the largest patches, in the frame's own pixels. Gaps as thin as a rim do not part them."""
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    bounds = cv2.connectedComponentsWithStats(joined, connectivity=4)[2][1:, :4] * _COARSE
    bounds = bounds[bounds[:, 2:].min(axis=1) >= 6 * SMALLEST_PITCH]
    for patch in sorted(bounds.tolist(), key=lambda patch: -patch[2] * patch[3])[:_MOST_PATCHES]:
        yield Rect(*patch)


def _outline(frame: Frame, patch: Rect, masker: Masker) -> Rect:
    """The patch's bounds to the pixel, without anything thin that sticks out of it."""
    left, top = max(patch.left - 2 * _COARSE, 0), max(patch.top - 2 * _COARSE, 0)
    part = frame[top : patch.top + patch.height + 2 * _COARSE, left : patch.left + patch.width + 2 * _COARSE]
    mask = masker(part) != 0
    columns, rows = (np.flatnonzero(fill >= 0.2 * fill.max()) for fill in (mask.sum(axis=0), mask.sum(axis=1)))
    x, y = int(columns[0]), int(rows[0])
    return Rect(left + x, top + y, int(columns[-1]) + 1 - x, int(rows[-1]) + 1 - y)


def _checkers(frame: Frame, outline: Rect) -> Grid | None:
    for difficulty in DIFFICULTIES.values():
        grid = Grid(difficulty, *outline)
        if grid.pitch >= SMALLEST_PITCH and _misshapen(grid) < 0.04 and _alternates(grid.grounds(frame), grid):
            return _aligned(frame, grid)
    return None


def _islands(frame: Frame, outline: Rect) -> Grid | None:
    """After a win the water's two shades come and go, but the mines stand out of it as whole cells of grass."""
    if grid := by_shape(outline):
        corners = grid.sample(frame, (0.15, 0.85), (0.15, 0.85)).reshape(4, -1, 3)
        water, grass = is_watery(corners), is_grassy(corners)
        islands = grass.all(axis=0).sum() / grid.board.mines
        shores = (water.any(axis=0) & grass.any(axis=0)).mean()
        if water.mean() > 0.3 and 0.3 < islands < 1.1 and shores < 0.1:
            return grid
    return None


def _alternates(grounds: Colours, grid: Grid) -> bool:
    """Whether, of neighbours with the same ground, the one that should be lighter nearly always is."""
    board = grid.board
    cells = grounds.reshape(board.rows, board.columns, 3)
    signs = 1 - 2 * grid.parity.reshape(board.rows, board.columns)
    for colours, sign in ((cells, signs), (cells.transpose(1, 0, 2), signs.T)):
        alike = gap(colours[:-1], colours[1:]) < _SAME_GROUND
        lead = (colours[:-1] - colours[1:]).sum(axis=-1) * sign[:-1] * alike
        right, wrong = (lead > 3).mean(), (lead < -3).mean()
        if right < 0.2 or wrong > right / 4:
            return False
    return True


def _aligned(frame: Frame, outline: Grid) -> Grid | None:
    """Correct the outline by the checkers' edges, where a crop has shaved it. None if much is missing."""
    board = outline.board
    part, _ = outline.cut_out(frame)
    left, right = _edges(part, board.rows, board.columns)
    top, bottom = _edges(np.ascontiguousarray(part.transpose(1, 0, 2)), board.columns, board.rows)
    grid = outline
    # A shaken board has its checkers off to one side but is the right size, and it is the outline that stays put.
    if abs(right - left - outline.width) > 1.5:
        grid = replace(grid, left=outline.left + left, width=right - left)
    if abs(bottom - top - outline.height) > 1.5:
        grid = replace(grid, top=outline.top + top, height=bottom - top)
    cut = max(
        abs(grid.left - outline.left),
        abs(grid.top - outline.top),
        abs(grid.left + grid.width - outline.left - outline.width),
        abs(grid.top + grid.height - outline.top - outline.height),
        abs(grid.height - grid.pitch * board.rows),
    )
    return grid if cut <= _MOST_CUT * grid.pitch else None


def _edges(part: Frame, rows: int, columns: int) -> tuple[float, float]:
    """The left and right edges that best explain the steps in shade along the rows."""
    height, width = part.shape[:2]
    band = max(round(height / rows / 6), 2)
    lines = (np.add.outer(np.arange(rows), (0.25, 0.5, 0.75)) * height / rows).astype(np.intp)
    steps = _steps(np.asarray(cv2.blur(part, (1, band)), np.uint8)[lines])
    profile = (steps.sum(axis=1) * (1 - 2 * (np.arange(rows) % 2))[:, None]).sum(axis=0)
    profile = np.convolve(profile, (1, 2, 1), "same")
    tries = np.linspace(-0.45, 0.45, 31) * width / columns
    lefts, rights = tries[:, None, None], width + tries[None, :, None]
    inner = np.arange(1, columns)
    crossings = lefts + (rights - lefts) * inner / columns
    scores = np.interp(crossings, np.arange(len(profile)) + 1.5, profile) @ (2 * (inner % 2) - 1)
    first, last = np.unravel_index(scores.argmax(), scores.shape)
    return float(tries[first]), float(width + tries[last])


def _steps(lines: Frame) -> Colours:
    """How much darker each line gets over two pixels, where that is only a change of shade."""
    colours = lines[..., :3].astype(np.float32)
    before, after = colours[..., :-2, :], colours[..., 2:, :]
    darkening: Colours = (before - after).sum(axis=-1) * (gap(before, after) < _SAME_GROUND)
    return darkening


def _has_checkers(frame: Frame, outline: Rect) -> bool:
    """Whether a patch has steps in shade that line up down its height, as part of a board would."""
    part = smoothed(frame[outline.top : outline.top + outline.height, outline.left : outline.left + outline.width], 2)
    steps = np.abs(_steps(part[::_COARSE]))
    lined_up = (steps > 10).mean(axis=0)
    return bool(0.01 < (lined_up > 0.4).mean() < 0.3)
