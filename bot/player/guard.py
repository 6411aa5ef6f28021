"""Watches for the person at the computer: their stop keys, the pointer in a corner, and their hands."""

from collections import deque
from math import inf
from typing import NamedTuple

from bot.devices import Devices, Point, Rect
from bot.player.stops import Cause, StoppedError

# Seconds.
_POINTER_INTERVAL = 0.008
_FIRST_REST = 0.025  # a mouse in a hand reports at least once in this time
_HAND_AT_REST = 0.2
_LATEST_REPORT = 0.4  # of a move of ours
_LONGEST_HOLD = 1.5
_KEY_AT_REST = 0.05  # the page hears of a release a little later than we do
LONGEST_KEY = 15
_RESTART_SHOWS = 0.65  # if R went to the game; until then, a click would be a blind one on the new board

_REMEMBERED_POINTS = 256  # the pointer may still be reported at any of our latest moves
_JITTER = 2


class Person(NamedTuple):
    busy: bool = False  # with the mouse, or with a key that changes what a click does: no click may go out
    resting_from: float = -inf  # when they will count as done, if they do no more
    holds_key: bool = False
    restart_presses: int = 0


class Guard:
    def __init__(self, devices: Devices) -> None:
        self.playing = False  # until then the pointer is the person's, who may take it anywhere
        self._devices = devices
        self._monitors = devices.screen.monitors()
        self._sent: deque[Point] = deque(maxlen=_REMEMBERED_POINTS)
        self._checked_at = self._held_since = self._sent_at = -inf
        self._hand_rests_at = self._keys_rest_at = -inf
        self._key_held_since = inf
        self._restart_presses = 0
        self._board: Rect | None = None
        self._pointer: Point | None = None

    @property
    def person(self) -> Person:
        """As of the latest check."""
        resting_from = max(self._hand_rests_at, self._keys_rest_at)
        return Person(self._checked_at < resting_from, resting_from, self._key_held_since < inf, self._restart_presses)

    @property
    def pointer_stuck(self) -> bool:
        """Whether it is not where it was last sent, although it has had time to be reported there."""
        overdue = self._checked_at - self._sent_at > _LATEST_REPORT
        return bool(overdue and self._sent and self._pointer and not _near(self._pointer, self._sent[-1]))

    def expect(self, point: Point, board: Rect) -> None:
        """Note that we are sending the pointer there. In play, the person may not then take it off the board."""
        self._sent.append(point)
        self._board, self._sent_at = board if self.playing else None, self._checked_at

    def check(self) -> Person:
        """Look at the keys and the pointer. Raises if the user wants us to stop."""
        if self._devices.stop_key.pressed():
            raise StoppedError(Cause.ESC)
        if self._devices.stop_key.interrupted():
            raise KeyboardInterrupt
        now = self._devices.clock.now()
        if (presses := self._devices.stop_key.restart_presses()) > self._restart_presses:
            self._restart_presses, self._keys_rest_at = presses, now + _RESTART_SHOWS
        if now - self._checked_at >= _POINTER_INTERVAL:
            self._check_modifiers(now)
            self._check_pointer(now)
            self._checked_at = now
        return self.person

    def sleep(self, seconds: float) -> None:
        """Wait, but not through a wish to stop."""
        clock = self._devices.clock
        end = clock.now() + seconds
        self.check()
        while (left := end - clock.now()) > 0:
            clock.sleep(min(left, 0.02))
            self.check()

    def _check_modifiers(self, now: float) -> None:
        if not self._devices.mouse.modifier_held():
            self._key_held_since = inf
            return
        self._key_held_since = min(self._key_held_since, now)
        self._keys_rest_at = max(self._keys_rest_at, now + _KEY_AT_REST)
        if now - self._key_held_since > LONGEST_KEY:
            raise StoppedError(Cause.KEY_HELD)

    def _check_pointer(self, now: float) -> None:
        before, pointer = self._pointer, self._devices.mouse.position()
        was_held = self._checked_at < self._hand_rests_at
        ours = any(_near(pointer, point) for point in reversed(self._sent))
        if not ours and any(_in_corner(pointer, monitor) for monitor in self._monitors):
            raise StoppedError(Cause.CORNER)
        if before is None:
            self._pointer, self._held_since, self._hand_rests_at = pointer, now, now + _FIRST_REST
        elif ours:
            self._pointer = pointer
        elif not _near(pointer, before) or (pointer != before and not self._board):
            self._pointer, self._hand_rests_at = pointer, now + _HAND_AT_REST
            self._held_since = self._held_since if was_held else now
            if self._board and (now - self._held_since > _LONGEST_HOLD or not self._board.holds(pointer)):
                raise StoppedError(Cause.MOUSE_TAKEN)


def _near(one: Point, other: Point) -> bool:
    return abs(one.x - other.x) <= _JITTER and abs(one.y - other.y) <= _JITTER


def _in_corner(pointer: Point, monitor: Rect) -> bool:
    xs, ys = (monitor.left, monitor.left + monitor.width - 1), (monitor.top, monitor.top + monitor.height - 1)
    return any(_near(pointer, Point(x, y)) for x in xs for y in ys)
