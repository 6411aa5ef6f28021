"""Chooses the board to play. Looking like the game is not being the game, so a board must answer the pointer first.

A board in view is in the first of these states that holds:

    busy       the person is using the mouse or a key         wait
    ending     its game is over, and its panel is not up      wait, since a film of a game may look so
    over       its end panel is up                            press the panel's button, once in a run
    mute       it has lately failed the test                  keep looking for another
    untested                                                  test it, and play it if it answers
"""

from dataclasses import dataclass, field
from math import inf

from bot.board import Difficulty, has
from bot.devices import Devices, Point, Rect
from bot.formats.settings import Settings
from bot.google.timing import TIMING
from bot.invocation import command
from bot.player.guard import LONGEST_KEY, Guard
from bot.player.hands import Hands
from bot.player.stops import Cause, StoppedError
from bot.session.pointer_test import Miss, pointer_miss
from bot.tracker import Placement, lit_cells
from bot.watcher import Hindrance
from bot.wording import counted

# Seconds.
_SETTLING = 0.03  # the guard needs a moment to see that the pointer is at rest
_FAIR_CHANCE = 0.25  # a test that the person cuts short any sooner says nothing
_STEADY = 0.5  # an end panel must stay this long, and so must any board once we are wary
_RETEST = 3  # the game may have taken the very place of a picture of it, and lights no cell until the pointer moves
_LONGEST_SHOW = 15  # from a loss on Hard until its panel
_RESTART = 2  # from the panel's coming up until the next game has answered

_HAND = Hindrance("the mouse is moving", "Let go of it.", 30, Cause.MOUSE_TAKEN)
_KEY = Hindrance("Ctrl, Alt, Shift or the system key is held down", "Let go of it.", LONGEST_KEY, Cause.KEY_HELD)
_BUTTON = Hindrance("a mouse button is held down", "Let go of it, or click it if it is stuck.", 0, Cause.KEY_HELD)
_ENDING = Hindrance(
    "the game in view is over, and its end panel has not come up", "Press R in the game.", _LONGEST_SHOW
)
_NEW_IN_VIEW = Hindrance("the board in view has not yet stayed in one place", "Leave the page still.", _STEADY)
_ELSEWHERE = Hindrance("the board in view is not the practice game's")
_RESTARTING = Hindrance("the next game is starting", grace=_LONGEST_SHOW + _RESTART)
_NO_RESTART = Hindrance(
    "the finished game in view did not restart when its button was pressed, so it may be a picture",
    "Start a new game in the game's own tab. If the browser's menu opened, add --swap-buttons.",
    stop=Cause.NO_NEXT_GAME,
)


@dataclass
class Start:
    devices: Devices
    guard: Guard
    hands: Hands
    settings: Settings
    difficulty: Difficulty | None  # no other will do
    within: Rect | None = None  # nor will a board that is anywhere else
    _mute: list[Placement] = field(default_factory=list)
    _arrivals: list[tuple[Placement, float]] = field(default_factory=list)  # when each board was first seen
    _pressed_at: float = inf
    _tested_at: float = -inf
    _wary: bool = False  # a board has failed its test, or a panel may be fading

    def objection(self, board: Placement) -> Hindrance | None:
        """None once the board has answered. Raises if it is the game, but cannot be played."""
        if self.within and not self.within.holds(board.centre(0)):
            return _ELSEWHERE
        refuse_touch(board)
        if busy := self._busy():
            return busy
        if board.scene.panel:
            return self._restart(board, board.point(*board.scene.panel.button))
        if board.over:
            self.guard.sleep(TIMING.panel_fade)  # a look at confetti is costly, and nothing changes sooner
            return _ENDING if self._pressed_at == inf else self._after_press()
        if any(map(board.resembles, self._mute)) and not self._may_test_again(board):
            return self._why_mute(board)
        if self._wary and not self._has_stayed(board):
            just_pressed = 0 <= self.devices.clock.now() - self._pressed_at < _RESTART
            return _RESTARTING if just_pressed else _NEW_IN_VIEW
        return self._test(board)

    def _busy(self) -> Hindrance | None:
        self.guard.sleep(min(self.guard.check().resting_from - self.devices.clock.now(), _SETTLING))
        person = self.guard.check()
        if person.busy:
            return _KEY if person.holds_key else _HAND
        return _BUTTON if self.devices.button_held() else None

    def _restart(self, board: Placement, button: Point) -> Hindrance:
        if self._pressed_at == inf:
            if not (self._has_stayed(board) and self._is_still_there(board)):
                return _RESTARTING
            refuse_other(board, self.difficulty)
            self.devices.bring_forward(button)
            if self.hands.press(board, button):
                self._pressed_at, self._mute, self._wary = self.devices.clock.now(), [], True
        return self._after_press()

    def _after_press(self) -> Hindrance:
        if self.devices.clock.now() - self._pressed_at < TIMING.slowest_answer + TIMING.panel_fade:
            return _RESTARTING
        self.hands.close_menu()  # with swapped buttons, the press was a right click
        return _NO_RESTART

    def _test(self, board: Placement) -> Hindrance | None:
        self.devices.bring_forward(board.centre(0))
        self._tested_at = self.devices.clock.now()
        miss = pointer_miss(self.devices, self.guard, self.hands, board)
        if miss is None:
            if self.guard.person.busy and self.devices.clock.now() - self._tested_at < _FAIR_CHANCE:
                return _HAND
            if not self.guard.person.busy and self.guard.pointer_stuck:
                cure = self.devices.mouse.why_ignored() or f"Run {command('calibrate')} to find out why."
                raise StoppedError(Cause.NO_EFFECT, f"The pointer does not go where it is sent. {cure}")
            first_failure, self._wary = not self._wary, True
            if first_failure and not self._is_still_there(board):
                return _NEW_IN_VIEW
            self._mute.append(board)
            return self._why_mute(board)
        refuse_other(board, self.difficulty)
        if any(miss):
            raise StoppedError(Cause.MISAIMED, _how_it_misses(miss, self.settings))
        return None

    def _may_test_again(self, board: Placement) -> bool:
        """Only if that takes the pointer from nobody: it is still where we left it, or it has lit a cell."""
        if self.devices.clock.now() - self._tested_at > _RETEST and not self.guard.pointer_stuck:
            return True
        (x, y), (across, down) = self.devices.mouse.position(), self.settings.pixel_fix
        cell = board.cell_at(Point(x - across, y - down))
        return cell is not None and has(lit_cells(board, board.found_in), cell)

    def _is_still_there(self, board: Placement) -> bool:
        return board.shows_same_edges(board.found_in, self.devices.screen.grab(board.region, board.step))

    def _has_stayed(self, board: Placement) -> bool:
        now = self.devices.clock.now()
        since = next((since for other, since in self._arrivals if board.resembles(other)), None)
        if since is None:
            self._arrivals = [*self._arrivals[-1:], (board, now)]
        return since is not None and now - since >= _STEADY

    def _why_mute(self, board: Placement) -> Hindrance:
        cures = (
            "The page looks dimmed or tinted: if a dialog is open, close it." if board.scene.palette.tinted else "",
            "Switch to the game's own tab. If this is it, click the browser's title bar, and point at a covered cell.",
            pixel_fix_cure(self.settings),
        )
        cause = "the board in view does not light up under the pointer, so it may be a picture of the game"
        return Hindrance(cause, " ".join(filter(None, cures)))


def refuse_touch(board: Placement) -> None:
    if board.scene.touch:
        raise StoppedError(
            Cause.WRONG_BOARD,
            "this is the game's layout for phones and tablets, where a tap opens a menu and not the cell. "
            f"Ask the browser for the desktop site, or get a move with {command('hint')}.",
        )


def refuse_other(board: Placement, wanted: Difficulty | None) -> None:
    if wanted and not board.has_size_of(wanted.board):
        raise StoppedError(
            Cause.WRONG_BOARD,
            f"the board on screen is {board.name}, not {wanted.name}. "
            f"Add --switch to have {wanted.name.title()} picked in the game's menu, or leave --difficulty out.",
        )


def pixel_fix_cure(settings: Settings) -> str:
    across, down = settings.pixel_fix
    cure = f"Try --pixel-fix 0 0, or run {command('calibrate')} again."
    return f"Every click is moved by pixelFix = [{across}, {down}]. {cure}" if across or down else ""


def _how_it_misses(miss: Miss, settings: Settings) -> str:
    rows, columns = miss
    ways = [
        f"{counted(abs(cells), 'cell')} {back if cells < 0 else forth}"
        for cells, back, forth in ((rows, "higher", "lower"), (columns, "further left", "further right"))
        if cells
    ]
    cure = pixel_fix_cure(settings) or f"Run {command('calibrate')} to measure pixelFix, which makes up for that."
    return f"It lands {' and '.join(ways)}. {cure}"
