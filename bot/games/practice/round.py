"""One game on the practice page: the rules, and the times at which its animations start."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from random import Random

from bot.board import COVERED, FLAG, MINE, Cell, Difficulty, State
from bot.games.practice.turf import Air, blown_turf, confetti, flying_flag, turf
from bot.games.rules import Dealer, Game
from bot.google.colours import BLASTS, Rgb

WIN_FLASH = 0.8  # seconds
WIN_PANEL_DELAY = 6.3
_BLAST_GAP = (0.03, 0.2)
_LOSS_PANEL_DELAY = 3.0  # after the last blast
_SHOW = 2.0  # for this long after the end, a click does not bring up the panel
_SHOW_CUT = 1.0  # but shortens the wait by this much
_LONGEST_TIME = 999


@dataclass(frozen=True)
class FinishedRound:
    """A finished game, with all that is needed to play the same one again."""

    difficulty: Difficulty
    won: bool
    seconds: float  # from the first dig to the last
    first: Cell
    mines: frozenset[Cell]
    turf_seed: int


class Round:
    def __init__(self, difficulty: Difficulty, dealer: Dealer, seed: int, touched: bool = False) -> None:
        self.difficulty = difficulty
        self.seed = seed
        self.game = Game(difficulty.board, dealer)
        self.marks = self.game.position().marks
        self.air = Air()
        self.flagged_at: dict[Cell, float] = {}
        self.blasts: dict[Cell, tuple[float, Rgb]] = {}  # when each mine goes off, and its colour
        self.started_at = self.ended_at = self.panel_at = inf
        self.shaken_at = -inf
        self.touched = touched
        self._first = 0
        self._show_left = _SHOW

    def dig(self, cell: Cell, time: float) -> None:
        if self.game.state is State.FRESH and self.marks[cell] == COVERED:
            for flagged in list(self.flagged_at):
                self.toggle_flag(flagged, time)
            self._first, self.touched = cell, True
            self.started_at = self.shaken_at = time
        self._uncover(self.game.dig(cell), time)

    def chord(self, cell: Cell, time: float) -> None:
        self._uncover(self.game.chord(cell), time)

    def toggle_flag(self, cell: Cell, time: float) -> None:
        self.touched = True
        self.game.toggle_flag(cell)
        self.marks = self.game.position().marks
        if self.marks[cell] == FLAG:
            self.flagged_at[cell] = time
        else:
            self._throw_flags([cell], time)

    def hurry(self, time: float, left_button: bool) -> None:
        """A click after the end cuts the show short. Once none of it is left, a left click brings up the panel."""
        if time < self.ended_at + self._show_left:
            self._show_left -= _SHOW_CUT
        elif left_button:
            self.panel_at = min(self.panel_at, time)

    def timer(self, time: float) -> int:
        """The whole seconds that the header shows."""
        return min(int(max(min(time, self.ended_at) - self.started_at, 0)), _LONGEST_TIME)

    def result(self) -> FinishedRound:
        won = self.game.state is State.WON
        return FinishedRound(
            self.difficulty, won, self.ended_at - self.started_at, self._first, self.game.mines, self.seed
        )

    def _uncover(self, opened: list[Cell], time: float) -> None:
        if not opened:
            return
        self.marks = self.game.position().marks
        self.air.throw(turf(self.difficulty, self.seed, each, time) for each in opened if each not in self.game.mines)
        if self.game.state is State.WON:
            self.ended_at, self.panel_at = time, time + WIN_PANEL_DELAY
            self._throw_flags(list(self.flagged_at), time + WIN_FLASH)
        elif self.game.state is State.LOST:
            self.ended_at = self.shaken_at = time
            self._set_off_mines(self.marks.index(MINE), time)

    def _throw_flags(self, cells: Iterable[Cell], time: float) -> None:
        flagged = [cell for cell in cells if self.flagged_at.pop(cell, None) is not None]
        self.air.throw(flying_flag(self.difficulty, self.seed, cell, time) for cell in flagged)

    def _set_off_mines(self, dug: Cell, time: float) -> None:
        """The dug mine goes first, then the unflagged ones, outward from it."""
        random = Random(f"blasts {self.seed}")
        place = self.difficulty.board.place
        row, column = place(dug)
        mines = [cell for cell in sorted(self.game.mines) if self.marks[cell] in (COVERED, MINE)]
        pieces = []
        for cell in sorted(mines, key=lambda cell: abs(place(cell)[0] - row) + abs(place(cell)[1] - column)):
            colour = random.choice(BLASTS)
            self.blasts[cell] = time, colour
            pieces.append(blown_turf(self.difficulty, self.seed, cell, time))
            pieces.extend(confetti(self.difficulty, self.seed, cell, time, colour))
            self.panel_at = time + _LOSS_PANEL_DELAY
            time += random.uniform(*_BLAST_GAP)
        self.air.throw(pieces)
