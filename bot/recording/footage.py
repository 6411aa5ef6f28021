"""Holds a frame of the screen in memory during play, and gives back only the game's own pixels."""

import numpy as np

from bot.board import State
from bot.devices import Frame
from bot.recording.privacy import only_the_game
from bot.tracker import Placement
from bot.vision.pixels import Truths, packed

ENDING_LAG = 0.5  # seconds for which a win or a loss may show before the tracker is sure of it


class Footage:
    """The frame is kept as runs of one colour. Unlike a PNG they take under a millisecond, and are still small."""

    def __init__(self, frame: Frame, placement: Placement) -> None:
        self.grid, self._palette, self._shape = placement.scene.grid, placement.scene.palette, placement.found_in.shape
        if frame.shape != self._shape:  # the screen's scaling has changed, so nothing in it is known
            frame = np.zeros(self._shape, np.uint8)
        pixels = packed(frame)
        self._ends = np.append(np.flatnonzero(pixels[1:] != pixels[:-1]), len(pixels) - 1).astype(np.uint32)
        self._colours = pixels.take(self._ends)
        self.nbytes = self._ends.nbytes + self._colours.nbytes

    def board(self, ending: State | None) -> tuple[Frame, Truths]:
        """The board with whatever is not the game's blanked, and the blanked pixels."""
        pixels = np.repeat(self._colours, np.diff(self._ends, prepend=-1))
        return only_the_game(pixels.view(np.uint8).reshape(self._shape), self.grid, self._palette, ending)
