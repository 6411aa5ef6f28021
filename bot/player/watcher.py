"""Follows a game from frame to frame, and notices when the frames stop being that game."""

from dataclasses import replace

import numpy as np

from bot.board import NUMBERS, UNREAD, Cell, State
from bot.devices import Frame
from bot.errors import BotError
from bot.player.memory import Memory
from bot.tracker.placement import Placement
from bot.vision.glimpse import Glimpse
from bot.vision.palette import fit_palette
from bot.vision.table import FLAGGED, GROUND

_PLAIN_OPENING = 12  # numbers; until so many show, turf and the shake may hide most of the dirt for a frame


class RestartedError(BotError):
    def __init__(self) -> None:
        super().__init__("the game was restarted. Run it again to play the new one.")


class Watcher:
    def __init__(self, view: Placement) -> None:
        self.view = view
        self.memory = Memory(view.difficulty.board)
        self.glimpse: Glimpse | None = None  # of the latest frame, if it was a true sight of the board
        self.result: State | None = view.scene.panel.state if view.scene.panel else None
        self.card = np.zeros(view.difficulty.board.size, bool)  # the cells that the tutorial card touches
        self._card_to_fade = self.card  # those of them that have not yet been seen clear
        self._first_frame = True
        self._walls = np.zeros(4, bool)  # the sides where what lies beyond the board is unlike it
        self._dirt = np.zeros(view.difficulty.board.size, bool)

    def forget(self) -> None:
        """Always safe: all that is true can be read and proved again."""
        self.memory = Memory(self.memory.board)
        self._dirt[:] = False

    def see(self, frame: Frame) -> tuple[list[Cell], list[Cell]]:
        """Returns the cells that are newly open, and those that are newly read."""
        self.glimpse = None
        if self.result or frame.shape[:2] != self.view.shape:
            return [], []
        if not self.view.scene.palette.complete:
            self._refit(frame)
        reader = self.view.reader
        glimpse, spills = reader.glimpse(frame), reader.spills(frame)
        if self._first_frame:
            self._first_frame, self._walls, self.card = False, ~spills, reader.card(frame, glimpse)
            self._card_to_fade = self.card.copy()
        self._card_to_fade &= ~glimpse.clear
        if self._card_to_fade.any():
            # As it fades it tints what is under it, and a tinted rim is the colour of a 7.
            glimpse = glimpse.without(self.card)
        else:
            self.card = self._card_to_fade
        if glimpse.hidden.any() or (spills & self._walls).any():
            self.result = reader.ending(frame)
            return [], []
        # Turf cannot hide most of the dirt at once. A restart does, and a click under way may then start a new game.
        if 3 * np.count_nonzero(glimpse.dirty & self._dirt) < np.count_nonzero(self._dirt):
            if sum(mark in NUMBERS for mark in self.memory.marks) >= _PLAIN_OPENING:
                raise RestartedError
            self.forget()
        self._dirt = glimpse.dirty & (self.memory.opened | glimpse.opened)
        self.glimpse = glimpse
        if not self.view.scene.palette.complete:
            return [], []
        news = self.memory.absorb(glimpse)
        if self.memory.cleared:
            self.result = State.WON
        return news

    def study(self, frame: Frame, cells: list[Cell]) -> list[Cell]:
        """Try the patient reader on open cells that glimpses have left unread, such as an 8. Returns those it read."""
        memory, read = self.memory, []
        assert self.glimpse
        for cell in cells:
            possible = int(self.glimpse.possible[cell])
            if possible & FLAGGED and not possible & GROUND and self.glimpse.clear[cell]:
                continue
            number = self.view.reader.weigh(frame, cell, memory.mines_around[cell] + memory.undecided[cell], possible)
            if number != UNREAD:
                memory.learn(cell, number)
                read.append(cell)
        return read

    def _refit(self, frame: Frame) -> None:
        """On a tinted screen, an untouched board gives only a forecast of the other colours."""
        scene = self.view.scene
        palette = fit_palette(scene.grid, scene.grid.grounds(frame))
        if palette.complete and np.abs(palette.grass - scene.palette.grass).max() < 8:
            self.view = replace(self.view, scene=replace(scene, palette=palette))
