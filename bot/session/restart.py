"""Starts the next game with the mouse alone: a key would go to whichever window has the focus.

Clicks on a finished board bring its end panel up early, and the panel's button restarts. This is only for a board that
has answered the pointer.
"""

from dataclasses import dataclass
from math import inf

from bot.board import State
from bot.devices import Devices
from bot.google.timing import TIMING
from bot.player.guard import LONGEST_KEY, Guard
from bot.player.hands import Hands
from bot.player.stops import Cause, StoppedError
from bot.tracker import Placement
from bot.watcher import Hindrance, WaitedInVainError, Watcher

# Seconds.
_BUTTON_PATIENCE = 1.5
_LONGEST = 10
_LONGEST_REST = 0.04

BUSY = Hindrance("you are using the mouse or the keyboard", grace=LONGEST_KEY)
_NOT_YET = Hindrance("the next game has not started")


@dataclass
class Restart:
    devices: Devices
    guard: Guard
    hands: Hands
    old: Placement
    _pressed_at: float = -inf  # the panel's button
    _fading: bool = False

    def run(self) -> Placement:
        """Returns the new game's board."""
        watcher = Watcher(self.devices.screen, self.devices.clock, self.old.tolerance, rest=self._rest, thin=True)
        try:
            return watcher.wait_for(_LONGEST, self.old.region, self._press_on)
        except WaitedInVainError:
            words = f"the next game did not start within {_LONGEST} s. Start it yourself, and run it again."
            raise StoppedError(Cause.NO_NEXT_GAME, words) from None

    def _rest(self, seconds: float) -> None:
        """No clock is running, so there is no need to leave the processor to the page."""
        self.guard.sleep(min(seconds, _LONGEST_REST))

    def _press_on(self, board: Placement) -> Hindrance | None:
        """Each click follows a new sight of the game, and of its having ended."""
        if not self.old.overlaps(board):
            return _NOT_YET
        if board.over:
            return BUSY if self.guard.check().busy else self._click(board)
        if self._fading:  # a fading panel still takes clicks, and its button would then close the game
            self._fading = False
            self.guard.sleep(TIMING.panel_fade)
            return _NOT_YET
        fresh = board.read(board.found_in).state is State.FRESH
        return None if fresh and (self.old.scene.panel or self.old.has_tint_of(board)) else _NOT_YET

    def _click(self, board: Placement) -> Hindrance:
        now, panel = self.devices.clock.now(), board.scene.panel
        if not board.shows_same_edges(board.found_in, self.devices.screen.grab(board.region, board.step)):
            return _NOT_YET
        if not panel and self._pressed_at == -inf:
            self.hands.press(board, board.centre(0))  # a corner, which the button never reaches
        # A press may be dropped, or only bring the window forward.
        elif (
            panel and now - self._pressed_at > _BUTTON_PATIENCE and self.hands.press(board, board.point(*panel.button))
        ):
            self._pressed_at, self._fading = now, True
        return _NOT_YET
