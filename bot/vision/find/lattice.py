"""Counts the rows and columns in an outline."""

from dataclasses import replace
from math import ceil, floor, gcd, pi
from typing import NamedTuple

import numpy as np

from bot.board import Board, difficulty_sized
from bot.devices import Frame, Rect
from bot.vision.cells.scan import SHAKE
from bot.vision.find.outlines import FEWEST_CELLS, is_land, is_shallows
from bot.vision.grid import SMALLEST_PITCH, Grid
from bot.vision.palette import is_grassy, is_watery
from bot.vision.pixels import Colours, Truths, cropped, gap, shrunk

MOST_CELLS = 100  # along a side
MOST_CUT = 0.33  # of a cell, if it is still to count
_MOST_COVERED = 0.2  # likewise, if a page covers its right side, where its ground is measured
_LONGEST = 700  # pixels; an outline of several times this is thinned first
_BAND = 4  # rows of pixels that are averaged into one line
_SAME_GROUND = 24  # colours further apart than this are not two shades of one ground
_FINEST_PITCH = 6  # cells too small to read are still counted, so that the refusal can say so
_OVERSAMPLING = 4  # of the spectrum, so that its peak gives the pitch to a fraction of a pixel
_SLIDES = np.linspace(-0.3, 0.3, 31)  # in cells: how far the first and last edges may be from the first estimate
_MOST_STRETCH = 0.04  # of a cell's height over its width
_SMALL_CROP = 6  # cells along its shorter side
_SAME_PLACE = (0.75, 0.03)  # pixels or cells, whichever is more
_LIGHTER = 3  # the least that the light shade's channels sum to over the dark one's
_LEAST_ALTERNATING = 0.2  # of all pairs of neighbours
_MOST_LINES = 150
_LEAST_EDGE = 1  # level
_NOWHERE = Rect(0, 0, 0, 0)
_NEARLY = 0.5  # of the best score, which a count of cells must reach to be considered
_NEARLY_ALL = 0.9  # in place of _LEAST_ALTERNATING on a small patch of grass, which noise could imitate
_FEW_CELLS = 50
_CORNERS = (0.16, 0.84)
_FLOODED = 0.6  # of the samples: with more water than this, only water counts as open
_FEWEST_SHORES = 4
_MOST_SPLIT = 0.12  # cells that are part grass, for each shore


class _Edges(NamedTuple):
    """Along one axis, there is an edge at `start` and at every `pitch` from it."""

    start: float
    pitch: float
    score: float = 0  # the sum of the steps on those edges


def by_checkers(frame: Frame, outline: Rect) -> Grid | None:
    """The cells that best explain the steps in shade. Whether they explain them well is for `alternates` to say."""
    shrink = max(max(outline[2:]) // _LONGEST, 1)
    part = cropped(frame, outline)[shrink // 2 :: shrink, shrink // 2 :: shrink]
    along, downward = _steps(shrunk(part, _BAND, 1)), _steps(shrunk(part, 1, _BAND).swapaxes(0, 1))
    if not (along.any() and downward.any() and (edges := _square_edges(along, downward))):
        return None
    across, down = (_Edges(each.start * shrink, each.pitch * shrink) for each in edges)
    last_cut = _MOST_COVERED if outline.left + outline.width < frame.shape[1] else MOST_CUT
    first_column, columns, left, width = _span(across, outline.width, last_cut)
    first_row, rows, top, height = _span(down, outline.height, MOST_CUT)
    if not FEWEST_CELLS <= min(rows, columns) <= max(rows, columns) <= MOST_CELLS:
        return None
    named = difficulty_sized(Board(rows, columns, 0))
    shake = SHAKE / named.cell_size * width / columns if named else 0
    left, width = _settled(left, width, outline.width, width / columns, shake)
    top, height = _settled(top, height, outline.height, height / rows, shake)
    grid = Grid.of(Board(rows, columns, 0), (outline.left + left, outline.top + top, width, height))
    return replace(grid, dark_corner=bool((first_column + first_row) % 2))


def _steps(lines: Frame) -> Colours:
    """How much darker each line gets across each pixel, where that is only a change of shade."""
    colours = lines[..., :3].astype(np.float32)
    before, after = colours[:, :-2], colours[:, 2:]
    inked = np.pad(gap(before, after) >= _SAME_GROUND, ((0, 0), (1, 1)))
    beside_ink = inked[:, :-2] | inked[:, 1:-1] | inked[:, 2:]
    change = before - after
    return np.asarray(np.pad((change[..., 0] + change[..., 1] + change[..., 2]) * ~beside_ink, ((0, 0), (1, 1))))


def _strongest_checkers(steps: Colours) -> tuple[_Edges, _Edges] | None:
    """Checkers are two waves that run along the diagonals, and their phases give the corner of a light cell."""
    lines, length = steps.shape
    padded = 1 << (_OVERSAMPLING * max(length, lines * _BAND)).bit_length()
    widest = min(length, lines * _BAND) / (FEWEST_CELLS - 2 * MOST_CUT)
    bins = np.arange(ceil(padded / widest / 2), floor(padded / _FINEST_PITCH / 2))
    if not len(bins):
        return None
    rates = (2 * pi / padded * bins).astype(np.float32)
    waves = np.fft.rfft(steps, padded)[:, bins] * np.exp(-0.5j * rates)
    angles = np.outer((np.arange(lines, dtype=np.float32) + 0.5) * _BAND, rates)
    even, odd = (waves * np.cos(angles)).sum(axis=0), (waves * np.sin(angles)).sum(axis=0)
    falling, rising = even - 1j * odd, even + 1j * odd
    best = np.abs(falling * rising).argmax()
    total, difference = -np.angle([falling[best] / 1j, rising[best] * 1j]) / rates[best]
    pitch = pi / float(rates[best])
    return _Edges(float(total + difference) / 2, pitch), _Edges(float(total - difference) / 2, pitch)


def _square_edges(along: Colours, downward: Colours) -> tuple[_Edges, _Edges] | None:
    """The edges across and down. In a small crop one axis may have too few steps, so it takes the other's pitch."""
    fits = []
    for steps, order in ((along, 1), (downward, -1)):
        if not (rough := _strongest_checkers(steps)):
            return None
        x, y = rough[::order]
        across, down = _refined(along, x, y), _refined(downward, y, x)
        if abs(down.pitch / across.pitch - 1) <= _MOST_STRETCH:
            return across, down
        if min(along.shape[1], downward.shape[1]) < _SMALL_CROP * x.pitch:
            fits.append((across, _refined(downward, y._replace(pitch=across.pitch), across, rigid=True)))
            fits.append((_refined(along, x._replace(pitch=down.pitch), down, rigid=True), down))
    return max(fits, key=lambda fit: fit[0].score + fit[1].score, default=None)


def _refined(steps: Colours, edges: _Edges, crossing: _Edges, rigid: bool = False) -> _Edges:
    """Slide the first and last edges until all those between them fall on steps. If `rigid`, they slide together."""
    lines, length = steps.shape
    signs = 1 - 2 * (((np.arange(lines) + 0.5) * _BAND - crossing.start) // crossing.pitch % 2)
    profile = np.convolve((steps * signs[:, None]).sum(axis=0), (1, 2, 1), "same")
    numbers = np.arange(ceil(0.3 - edges.start / edges.pitch), floor((length - edges.start) / edges.pitch - 0.3) + 1)
    if len(numbers) < 2:
        return edges
    firsts, lasts = (edges.start + (numbers[end] + _SLIDES) * edges.pitch for end in (0, -1))
    shares = np.linspace(0, 1, len(numbers))
    places = firsts[:, None, None] * (1 - shares) + lasts[None, :, None] * shares
    scores = np.interp(places, np.arange(length) + 0.5, profile) @ (2 * (numbers % 2) - 1)
    first, last = [scores.diagonal().argmax()] * 2 if rigid else np.unravel_index(scores.argmax(), scores.shape)
    pitch = float(lasts[last] - firsts[first]) / (len(numbers) - 1)
    return _Edges(float(firsts[first] - numbers[0] * pitch), pitch, float(scores[first, last]))


def _span(edges: _Edges, length: int, last_cut: float) -> tuple[int, int, float, float]:
    """Of the cells that are mostly within a length: the first one's number, how many, their start and their length."""
    first = ceil(-edges.start / edges.pitch - MOST_CUT)
    count = floor((length - edges.start) / edges.pitch + last_cut) - first
    return first, count, edges.start + first * edges.pitch, count * edges.pitch


def _settled(start: float, length: float, whole: int, pitch: float, shake: float) -> tuple[float, float]:
    """The outline's own start and length, if the cells fill it.

    A shaken board has its checkers off to one side but is the right size, and it is the outline that stays put. A crop
    that ends near the lines between cells looks the same, so only a board of a named size may have a `shake`.
    """
    slack = max(_SAME_PLACE[0], _SAME_PLACE[1] * pitch)
    fills = max(abs(start), abs(start + length - whole)) <= shake + slack and abs(length - whole) <= 2 * slack
    return (0, whole) if fills else (start, length)


def alternates(grid: Grid, grounds: Colours, among: Truths | None = None) -> bool:
    """Whether, of neighbours with the same ground, the one that should be lighter nearly always is."""
    board = grid.board
    # A few cells of plain grass could be chance, unless all of them agree.
    least = _NEARLY_ALL if board.size < _FEW_CELLS and is_grassy(grounds).all() else _LEAST_ALTERNATING
    cells = grounds.reshape(board.rows, board.columns, 3)
    signs = 1 - 2 * grid.parity.reshape(board.rows, board.columns)
    counted = np.ones(signs.shape, bool) if among is None else among.reshape(signs.shape)
    agreeing = []
    for colours, sign, count in ((cells, signs, counted), (cells.transpose(1, 0, 2), signs.T, counted.T)):
        alike = (gap(colours[:-1], colours[1:]) < _SAME_GROUND) & count[:-1] & count[1:]
        lead = (colours[:-1] - colours[1:]).sum(axis=-1) * sign[:-1] * alike
        right, wrong = (lead > _LIGHTER).mean(), (lead < -_LIGHTER).mean()
        if not right or wrong > right / 4:
            return False
        agreeing.append(right)
    return bool(np.mean(agreeing) >= least * counted.mean())


def by_shores(frame: Frame, outline: Rect) -> Grid | None:
    """The largest cells that fill the outline and are each all grass or all not.

    This is for when the two shades tell nothing: the water's come and go, and a GIF may merge them.
    """
    for columns in range(2 * FEWEST_CELLS, min(outline.width // SMALLEST_PITCH, MOST_CELLS // 2) + 1):
        rows = round(outline.height / outline.width * columns)
        stretch = abs(outline.height * columns / outline.width / max(rows, 1) - 1)
        if not 2 * FEWEST_CELLS <= rows <= MOST_CELLS // 2 or stretch > _MOST_STRETCH / 2:
            continue
        grid = Grid.of(Board(rows, columns, 0), outline)
        corners = grid.sample(frame, _CORNERS, _CORNERS).reshape(4, rows, columns, 3)
        grass = is_grassy(corners)
        if grass.all() or not grass.any():
            return None
        levels = corners.astype(np.uint8)
        water = is_watery(corners)
        # Flowers grow on the grass once the water is in, and some have the hue of dirt.
        bare = water if water.mean() > _FLOODED else (is_land(levels) | is_shallows(levels)) & ~grass
        grassy, bared = np.asarray(grass.any(axis=0)), np.asarray(bare.any(axis=0))
        covered, opened = grassy & ~bared, bared & ~grassy
        level, upright = _shores(covered, opened), _shores(covered.T, opened.T)
        shores = min(len(level), len(upright))
        if shores >= _FEWEST_SHORES and (grassy & bared).sum() <= _MOST_SPLIT * shores:
            return grid if gcd(rows, columns, *level, *upright) == 1 else None  # else these are pieces of cells
    return None


def _shores(covered: Truths, opened: Truths) -> list[int]:
    """For each pair of a covered and an open cell, one above the other: the lower one's row."""
    return list((np.nonzero(covered[1:] & opened[:-1] | covered[:-1] & opened[1:])[0] + 1).tolist())


def by_edges(frame: Frame, hidden: Rect = _NOWHERE) -> Board | None:
    """The cells that fill a frame and have changes of colour along their edges, for when little of them shows."""
    height, width = frame.shape[:2]
    across, down = _changes(frame, hidden), _changes(frame.swapaxes(0, 1), Rect(*hidden[1::-1], *hidden[:1:-1]))
    scores = {}
    for columns in range(2 * FEWEST_CELLS, min(width // SMALLEST_PITCH, MOST_CELLS) + 1):
        rows = round(height / width * columns)
        if rows >= 2 * FEWEST_CELLS and abs(height / rows / (width / columns) - 1) < _MOST_STRETCH / 4:
            scores[Board(rows, columns, 0)] = min(_on_edges(across, columns), _on_edges(down, rows))
    best = max(scores.values(), default=0)
    # Cells that are several times too large score as well, so the smallest that do are taken.
    fitting = [board for board, score in scores.items() if score > max(_NEARLY * best, _LEAST_EDGE)]
    return fitting[-1] if fitting else None


def _changes(frame: Frame, hidden: Rect) -> Colours:
    """How much the colour changes across each column of pixels. A digit's edge counts no more than a checker's."""
    band = max(len(frame) // _MOST_LINES, _BAND)
    colours = frame[::band, :, :3].astype(np.float32)
    changes = np.pad(np.minimum(gap(colours[:, :-3], colours[:, 3:]), _SAME_GROUND / 2), ((0, 0), (2, 1)))
    shown = np.ones(changes.shape, np.float32)
    shown[hidden.top // band : (hidden.top + hidden.height) // band + 1, hidden.left :][:, : hidden.width] = 0
    return np.asarray((changes * shown).sum(axis=0) / np.maximum(shown.sum(axis=0), 1))


def _on_edges(changes: Colours, cells: int) -> float:
    """By how much the changes on the edges of so many cells exceed those just inside them.

    It takes only the edges that cells of twice the size would lack.
    """
    edges, inside = (
        ((np.arange(1, cells, 2) + shift) * len(changes) / cells).round().astype(np.intp) for shift in (0, 0.17)
    )
    return float(changes[edges].mean() - changes[inside].mean())
