"""Measures where the edges between the light and dark cells really lie, against where a pose puts them.

Those edges are faint, but no digit or rim moves them, and they cross the whole board. The shade steps up at one and
down at the next, so when their signs are made alike they add up, while noise and moire cancel.
"""

from typing import NamedTuple

import cv2
import numpy as np

from bot.devices import Frame, Rect
from bot.vision.photo.views import Photo, Points, Pose, centres
from bot.vision.pixels import Levels, Truths, grown

PITCH = 16  # pixels to a cell, in the views that are measured
ON_EDGE = 0.1  # cells; a digit is still well inside the part of its cell that is read

_SPAN = 2  # pixels to each side, between which a step is measured
# As shares of the brightness. The two grasses differ by 0.03 and the two dirts by 0.06, but grass and its rim by 0.2.
_STRONG_EDGE = 0.12  # above both checkers and below the rim
_FULL_STEP = 0.05  # steps are cut off here, so that one sharp mark cannot outvote many faint edges
_LEAST_STEP = 0.004  # in the mean of nine edges, of which several may be hidden
_DARK = 20  # levels, added to the brightness so that noise in a dark surround makes no steps
_COARSE = 8  # samples to a cell, where grass is told from dirt
_CORNERS = [1, 6]  # of those: inside the rim, and beside the digit
_SHORE = 0.22  # a change in green's lead over blue, as a share of green. Grass has 0.62 and dirt 0.18
_STRAYS = 4  # a flag or the pointer may split a cell or two


class Checkers(NamedTuple):
    """Each field has an entry for each cell, by row and column, which speaks for the nine cells round it."""

    places: Points  # the cell's centre
    offsets: Points  # in cells, from where the edges should be to where they are
    found: Truths

    @property
    def aligned(self) -> Truths:
        return np.asarray(self.found & (np.abs(self.offsets).max(axis=-1) < ON_EDGE))


def inner(cells: Truths) -> Truths:
    """Those amid others. A cell's measure speaks for its neighbours too, so only these are surely checkered."""
    return ~grown(~cells, 1)


def shade_steps(view: Frame) -> tuple[Levels, Levels]:
    """How much lighter it gets at each pixel, across and then down. It is 0 near any stronger edge."""
    colours = cv2.GaussianBlur(view, (3, 3), 0)
    grey = cv2.cvtColor(colours, cv2.COLOR_BGRA2GRAY).astype(np.float32) + _DARK
    across = np.zeros((1, 2 * _SPAN + 1), np.float32)
    across[0, [0, -1]] = -1, 1
    steps = []
    for kernel in (across, across.T):
        blue, green, red, _ = cv2.split(cv2.convertScaleAbs(cv2.filter2D(colours, cv2.CV_16S, kernel)))
        strong = grown(np.maximum(np.maximum(blue, green), red) > _STRONG_EDGE * grey, 1)
        steps.append((cv2.filter2D(grey, -1, kernel) / grey).clip(-_FULL_STEP, _FULL_STEP) * ~strong)
    return steps[0], steps[1]


def edge_profiles(view: Frame, cells: Rect) -> tuple[Levels, Levels]:
    """For each cell's left edge, and then for its top edge: the step at each pixel across it, with the sign made +."""
    across, down = shade_steps(view)
    signs = 1 - 2 * (centres(cells).sum(axis=-1, keepdims=True).astype(np.intp) % 2 == 0)
    return (_profiles(across) * signs).astype(np.float32), (_profiles(down.T).swapaxes(0, 1) * signs).astype(np.float32)


def _profiles(steps: Levels) -> Levels:
    lines = steps.reshape(-1, PITCH, steps.shape[1]).mean(axis=1)
    # An edge is sharp. Taking off the wider slope leaves out uneven light and broad moire.
    sharp = cv2.blur(lines, (3, 1)) - cv2.blur(lines, (PITCH // 2 + 3, 1))
    return np.asarray(np.roll(sharp, PITCH // 2, axis=1).reshape(len(lines), -1, PITCH), np.float32)


def measure(photo: Photo, pose: Pose, cells: Rect) -> Checkers:
    profiles = edge_profiles(photo.view(pose, cells, PITCH), cells)
    offsets, strengths = zip(*map(_peaks, profiles), strict=True)
    found = (np.minimum(*strengths) > _LEAST_STEP) & photo.shows(pose, centres(cells))
    return Checkers(centres(cells), np.dstack(offsets), found)


def _peaks(profiles: Levels) -> tuple[Levels, Levels]:
    """Where the pooled profiles are highest, to a fraction of a pixel, and how high."""
    # Weighted 1, 2, 1, the two signs count equally, so stripes of moire that run along the edges cancel.
    pooled = np.asarray(cv2.GaussianBlur(np.ascontiguousarray(profiles), (3, 3), 0, borderType=cv2.BORDER_CONSTANT))
    best = pooled[..., 1:-1].argmax(axis=-1)[..., None] + 1
    before, peak, after = (np.take_along_axis(pooled, best + step, -1)[..., 0] for step in (-1, 0, 1))
    fraction = ((after - before) / np.maximum(2 * (2 * peak - before - after), 1e-6)).clip(-1, 1)
    return (best[..., 0] + fraction + 0.5) / PITCH - 0.5, peak.astype(np.float32)


def split_share(photo: Photo, pose: Pose, cells: Rect, among: Truths | bool = True) -> float:
    """How often the ground changes within a cell, over how often between two. By chance it is 1.5, and truly 0.

    This is a second witness to a pose, since moire can pass for checkers.
    """
    samples = photo.view(pose, cells, _COARSE).reshape(cells.height, _COARSE, cells.width, _COARSE, 4)
    corners = samples[:, _CORNERS][:, :, :, _CORNERS].reshape(2 * cells.height, 2 * cells.width, 4).astype(np.float32)
    lead = (1 - corners[..., 0] / np.maximum(corners[..., 1], 1)).clip(0, 1)
    shown = (photo.shows(pose, centres(cells)) & among).repeat(2, axis=0).repeat(2, axis=1)
    between = within = 0
    for values, seen in ((lead, shown), (lead.T, shown.T)):
        changes = (np.abs(np.diff(values, axis=0)) > _SHORE) & seen[1:] & seen[:-1]
        between, within = between + int(changes[1::2].sum()), within + int(changes[::2].sum())
    return within / (between + _STRAYS)
