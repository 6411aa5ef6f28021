"""Draws a round as it looks at a given time, repainting only the cells that have changed."""

from math import ceil
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from bot.board import FLAG, MEDIUM, NUMBERS, Cell, State
from bot.devices import Frame
from bot.games.practice import art, header, panels
from bot.games.practice.round import WIN_FLASH, Round
from bot.google.colours import HOVER_WHITE, PANEL_SHADE

# Seconds.
PANEL_FADE = 0.3
_SHAKE = 1.0
_FLAG_GROWTH = 0.12
_BLAST_FLASH = 0.5
_WATER_FALL = 1.0
_FLOWER_GROWTH = 3.0

_EASE = (0, 0.095, 0.295, 0.513, 0.683, 0.802, 0.885, 0.941, 0.976, 0.994, 1)  # the usual curve of CSS
_SHAKE_REACH = 4  # pixels
_WIN_PALENESS = 0.5
_FLOWER_KINDS = 12
_STEPS = 8  # a fade has this many stages, so that its tiles can be cached


class OldPanel(NamedTuple):
    """The last game's end panel, which fades after a restart."""

    won: bool
    seconds: int
    gone_at: float


class Painter:
    def __init__(self, round_: Round, look: art.Look, old_panel: OldPanel | None) -> None:
        self._old_panel = old_panel
        self._round = round_
        self._look = look
        self._board = round_.difficulty.board
        self._side = round_.difficulty.cell_size
        width, height = panels.canvas_size(round_.difficulty)
        self._ground = np.empty((height, width, 4), np.uint8)
        self._marks = round_.marks
        self._stale = set(range(self._board.size))
        self._wet_cells = 0  # after a win, water has reached this many
        self._scene: object = None
        self._page = self._ground

    def paint(self, time: float, hovered: Cell | None, menu: Frame | None) -> Frame:
        """The page. While nothing changes the same array comes back, so do not draw on it."""
        round_ = self._round
        seconds = round_.timer(time)
        fading = min(max(time - round_.panel_at, 0), PANEL_FADE)
        scene = (round_.marks, round_.touched, hovered, id(menu), seconds, fading, min(time, self._still_at()))
        if scene != self._scene:
            self._scene = scene
            self._repaint_cells(time, hovered)
            self._page = self._compose(time, seconds, menu)
        return self._page

    def _still_at(self) -> float:
        round_ = self._round
        ending = round_.ended_at + WIN_FLASH + _WATER_FALL + _FLOWER_GROWTH if round_.game.state.ended else 0
        flags = max(round_.flagged_at.values(), default=0) + _FLAG_GROWTH
        fade = self._old_panel.gone_at if self._old_panel else 0
        return max(round_.air.clear_at, round_.shaken_at + _SHAKE, flags, ending, fade)

    def _repaint_cells(self, time: float, hovered: Cell | None) -> None:
        round_, side = self._round, self._side
        stale = self._stale
        if round_.game.state.ended:
            stale.update(round_.game.mines)
        if round_.game.state is State.WON:
            fallen = min(max(time - round_.ended_at - WIN_FLASH, 0) / _WATER_FALL, 1)
            dry, self._wet_cells = self._wet_cells, ceil(fallen * self._board.rows) * self._board.columns
            stale.update(range(dry, self._wet_cells))
        if round_.marks != self._marks:
            before, after = (np.frombuffer(marks.encode(), np.uint8) for marks in (self._marks, round_.marks))
            for cell in np.flatnonzero(before != after).tolist():
                stale.update((cell, *self._board.neighbours[cell]))
        self._marks = round_.marks
        # These will look different next time, even if their marks do not.
        self._stale = {cell for cell, since in round_.flagged_at.items() if time < since + _FLAG_GROWTH}
        if hovered is not None:
            self._stale.add(hovered)
        for cell in stale | self._stale:
            row, column = self._board.place(cell)
            tile = self._tile(cell, (row + column) % 2, time, cell == hovered and not round_.game.state.ended)
            self._ground[row * side : (row + 1) * side, column * side : (column + 1) * side] = tile

    def _tile(self, cell: Cell, parity: int, time: float, hovered: bool) -> Frame:
        round_, side, mark = self._round, self._side, self._marks[cell]
        since_win = time - round_.ended_at if round_.game.state is State.WON else -1.0
        if mark in NUMBERS:
            if cell < self._wet_cells:
                return art.water_tile(side, parity, self._rim(cell))
            return art.dirt_tile(side, parity, self._rim(cell), int(mark), hovered, self._look)
        if cell in round_.blasts:
            blown_at, colour = round_.blasts[cell]
            if time >= blown_at:
                return art.mine_tile(side, colour, 1 - _stage((time - blown_at) / _BLAST_FLASH))
        if since_win > WIN_FLASH:
            growth = _stage((since_win - WIN_FLASH - _WATER_FALL) / _FLOWER_GROWTH)
            if growth:
                return art.flower_tile(side, parity, cell % _FLOWER_KINDS, growth)
            return art.grass_tile(side, parity, 0, 0)
        paleness = _WIN_PALENESS * (1 - _stage(since_win / WIN_FLASH)) if since_win >= 0 else HOVER_WHITE * hovered
        flag = _stage((time - round_.flagged_at[cell]) / _FLAG_GROWTH) if cell in round_.flagged_at else mark == FLAG
        return art.grass_tile(side, parity, paleness, flag)

    def _rim(self, cell: Cell) -> int:
        board = self._board
        row, column = board.place(cell)
        rim = 0
        for other in board.neighbours[cell]:
            if self._marks[other] not in NUMBERS:
                y, x = board.place(other)
                rim |= 1 << art.AROUND.index((y - row, x - column))
        return rim

    def _compose(self, time: float, seconds: int, menu: Frame | None) -> Frame:
        round_, difficulty, top = self._round, self._round.difficulty, self._look.header_height
        flags_left = self._board.mines - round_.marks.count(FLAG)
        page = np.concatenate([header.header(difficulty, self._look, flags_left, seconds), self._ground])
        canvas = page[top:]
        round_.air.draw(canvas, time)
        if (calm := (time - round_.shaken_at) / _SHAKE) < 1:
            random = Random(f"shake {round_.seed} {time:.3f}")
            x, y = (random.uniform(-_SHAKE_REACH, _SHAKE_REACH) * (1 - calm) for _ in range(2))
            shift = np.array([[1, 0, x], [0, 1, y]])
            # The canvas is drawn over itself, so the strip that the shift leaves bare shows the unshifted picture.
            cv2.warpAffine(canvas.copy(), shift, canvas.shape[1::-1], canvas, borderMode=cv2.BORDER_TRANSPARENT)
        if difficulty == MEDIUM and not round_.touched:
            panels.lay(canvas, panels.card_area(difficulty), panels.card())
        if menu is not None:
            area = header.menu_list(self._look)
            panels.lay(page, area._replace(top=area.top + top), menu)
        if time >= round_.panel_at:
            self._lay_panel(page, round_.game.state is State.WON, seconds, _eased(time - round_.panel_at))
        elif (old := self._old_panel) and time < old.gone_at:
            self._lay_panel(page, old.won, old.seconds, 1 - _eased(time - old.gone_at + PANEL_FADE))
        return page

    def _lay_panel(self, page: Frame, won: bool, seconds: int, opacity: float) -> None:
        dimmed = np.asarray(cv2.convertScaleAbs(page, alpha=PANEL_SHADE), np.uint8)
        canvas, difficulty = dimmed[self._look.header_height :], self._round.difficulty
        panels.lay(canvas, panels.panel_area(difficulty), panels.panel(won, seconds))
        panels.lay(canvas, panels.button_area(difficulty), panels.button(won))
        cv2.addWeighted(dimmed, opacity, page, 1 - opacity, 0, page)


def _eased(seconds: float) -> float:
    """How far the panel's fade has come."""
    return float(np.interp(seconds / PANEL_FADE, np.linspace(0, 1, len(_EASE)), _EASE))


def _stage(progress: float) -> float:
    return round(min(max(progress, 0), 1) * _STEPS) / _STEPS
