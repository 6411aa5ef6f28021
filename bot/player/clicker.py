"""Sends clicks, and keeps count of those that the screen has not yet answered."""

from collections import deque
from dataclasses import dataclass
from math import inf

from bot.board import Cell
from bot.devices import Button, Devices, Point
from bot.errors import BotError
from bot.formats.settings import Settings
from bot.player.guard import Guard
from bot.tracker.placement import Placement
from bot.vision.grid import Truths

MOST_UNANSWERED = 40  # sent clicks cannot be recalled
# Seconds.
_PATIENCE = 0.65  # a dig that is repeated sooner may come after the win, when clicks work the end panel
_QUICKEST_ANSWER = 0.06

_OTHER = {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT}
_ANSWERS_BEFORE_FLAGS = 3


@dataclass
class Dig:
    number: int  # among all digs
    button: Button
    unflagged: bool  # a flag was taken off first
    overtaken_at: float = inf  # when a later dig was answered


class Clicker:
    """One for a whole run, since what it learns about the mouse holds for the next game."""

    def __init__(self, devices: Devices, guard: Guard, settings: Settings) -> None:
        self._devices = devices
        self._guard = guard
        self._pixel_fix = settings.pixel_fix
        self._dig_button = Button.RIGHT if settings.swap_buttons else Button.LEFT
        self._answers = 0
        self._parked = False
        self.pending: dict[Cell, Dig] = {}
        self._latest: deque[tuple[float, Cell]] = deque(maxlen=MOST_UNANSWERED)
        self.clicks = 0
        self.last_click_at = -inf
        self._digs = self._answered_digs = 0

    @property
    def room(self) -> int:
        """How many more digs may be sent. Until the mouse has proved itself, they go one at a time."""
        room = MOST_UNANSWERED - (self._digs - self._answered_digs) if self._answers else not self.pending
        return max(room, self._devices.clock.now() - self.last_click_at > _PATIENCE)

    @property
    def untried(self) -> bool:
        """No dig has yet shown which button digs."""
        return not self._answers

    @property
    def may_flag(self) -> bool:
        """With the buttons the wrong way round, a flag would dig a mine."""
        return self._answers >= _ANSWERS_BEFORE_FLAGS

    def new_game(self) -> None:
        self.clicks = 0
        self.write_off()

    def write_off(self) -> None:
        """Expect no more answers to what has been sent."""
        self.pending.clear()
        self._answered_digs = self._digs

    def is_due(self, cell: Cell, now: float) -> bool:
        """Whether the cell has had no dig, or one that seems to be lost.

        While the page is silent only one is tried again at a time: it may be slow, and would get them all twice.
        """
        dig = self.pending.get(cell)
        return not dig or now - min(dig.overtaken_at, self.last_click_at) > _PATIENCE

    def under_way(self, now: float) -> list[Cell]:
        """The digs that the page may not have had yet, in order. A flood can open a cell before its own dig does."""
        return [
            cell
            for time, cell in self._latest
            if now - time < _QUICKEST_ANSWER or (cell in self.pending and not self.is_due(cell, now))
        ]

    def dig(self, view: Placement, cell: Cell, flagged: bool) -> None:
        point = view.centre(cell)
        if flagged:
            self._click(view, point, _OTHER[self._dig_button])
        self._click(view, point, self._dig_button)
        self._digs += 1
        self._latest.append((self.last_click_at, cell))
        self.pending[cell] = Dig(self._digs, self._dig_button, flagged)

    def flag(self, view: Placement, cell: Cell) -> None:
        self._click(view, view.centre(cell), _OTHER[self._dig_button])

    def press(self, view: Placement, point: Point) -> None:
        """A plain click that expects no cell to open."""
        self._click(view, point, self._dig_button)

    def swap_buttons(self) -> None:
        """Unless they have already been seen to work."""
        if not self._answers:
            self._dig_button = _OTHER[self._dig_button]

    def park(self, view: Placement) -> None:
        """Put the pointer where, if captures show it, it hides nothing."""
        if not self._parked:
            board = view.difficulty.board
            point = self._fixed(view.point(board.columns - 0.02, board.rows - 0.5))
            self._guard.expect(point, view.region)
            self._devices.mouse.move(point)
            self._parked = True

    def saw_open(self, cells: list[Cell], now: float) -> None:
        """The page takes clicks in order, so an answer to one also settles all before it."""
        for cell in cells:
            if dig := self.pending.pop(cell, None):
                self._answers += not dig.unflagged  # with both buttons pressed, either may have dug
                self._answered_digs = max(self._answered_digs, dig.number)
        for dig in self.pending.values():
            if dig.number < self._answered_digs:
                dig.overtaken_at = min(dig.overtaken_at, now)

    def saw_flags(self, flagged: Truths) -> None:
        """If a flag stands where we dug, and our own click put it there, the buttons are the other way round."""
        digs = (dig for cell, dig in self.pending.items() if flagged[cell])
        if any(not dig.unflagged and dig.button is self._dig_button for dig in digs):
            if self._answers:
                raise BotError("a dig placed a flag: the mouse's buttons have changed. Run it again to go on.")
            self.swap_buttons()
            self.write_off()
            self.last_click_at = -inf

    def why_unanswered(self) -> BotError | None:
        if not self.pending:
            return None
        cure = self._devices.mouse.why_ignored() or "Check that the game is in front, and run `calibrate`."
        return BotError(f"the clicks have no effect on the board. {cure}")

    def _click(self, view: Placement, point: Point, button: Button) -> None:
        point = self._fixed(point)
        self._guard.expect(point, view.region)
        self.last_click_at = self._devices.clock.now()
        self._devices.mouse.click(point, button)
        self._parked = False
        self.clicks += 1

    def _fixed(self, point: Point) -> Point:
        return Point(point.x + self._pixel_fix[0], point.y + self._pixel_fix[1])
