"""A second witness to a pose, since moire can pass for checkers: grass must meet dirt between cells, never in one."""

import numpy as np

from bot.devices import Rect
from bot.vision.photo.views import Photo, Pose, centres
from bot.vision.pixels import Truths

_PITCH = 8  # samples to a cell
_CORNERS = [1, 6]  # of those: inside the rim, and beside the digit
_SHORE = 0.22  # a change in green's lead over blue, as a share of green. Grass has 0.62 and dirt 0.18
_STRAYS = 4  # a flag or the pointer may split a cell or two


def split_share(photo: Photo, pose: Pose, cells: Rect, among: Truths | bool = True) -> float:
    """How often the ground changes within a cell, over how often between two. By chance it is 1.5, and truly 0."""
    samples = photo.view(pose, cells, _PITCH).reshape(cells.height, _PITCH, cells.width, _PITCH, 4)
    corners = samples[:, _CORNERS][:, :, :, _CORNERS].reshape(2 * cells.height, 2 * cells.width, 4).astype(np.float32)
    lead = (1 - corners[..., 0] / np.maximum(corners[..., 1], 1)).clip(0, 1)
    shown = (photo.shows(pose, centres(cells)) & among).repeat(2, axis=0).repeat(2, axis=1)
    between = within = 0
    for values, seen in ((lead, shown), (lead.T, shown.T)):
        changes = (np.abs(np.diff(values, axis=0)) > _SHORE) & seen[1:] & seen[:-1]
        between, within = between + int(changes[1::2].sum()), within + int(changes[::2].sum())
    return within / (between + _STRAYS)
