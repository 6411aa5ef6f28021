"""Watches for the user: the stop key, the pointer in a corner, and a hand on the mouse."""

from collections import deque
from math import inf

from bot.devices import Devices, Point, Rect
from bot.player.stops import Cause, StoppedError

# Seconds.
_POINTER_INTERVAL = 0.008
_FIRST_REST = 0.025  # a mouse in a hand reports at least once in this time
_HAND_AT_REST = 0.2
_LATEST_REPORT = 0.4  # of a move of ours
_LONGEST_HOLD = 1.5
_LONGEST_WAIT_FOR_REST = 30

_REMEMBERED_POINTS = 256  # the pointer may still be reported at any of our latest moves
_JITTER = 2


class Guard:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._monitors = devices.screen.monitors()
        self._sent: deque[Point] = deque(maxlen=_REMEMBERED_POINTS)
        self._checked_at = self._held_since = self._sent_at = -inf
        self._board: Rect | None = None
        self._pointer: Point | None = None
        self.resting_from = -inf  # when the user's hand will count as off the mouse, if it moves no more

    @property
    def pointer_stuck(self) -> bool:
        """It is not where we last sent it, though it has had time to be reported there."""
        overdue = self._checked_at - self._sent_at > _LATEST_REPORT
        return bool(overdue and self._sent and self._pointer and not _near(self._pointer, self._sent[-1]))

    def expect(self, point: Point, board: Rect) -> None:
        """Note that we are sending the pointer there. From now on the user may not take it off the board."""
        self._sent.append(point)
        self._board, self._sent_at = board, self._checked_at

    def hand_on_mouse(self) -> bool:
        return self._checked_at < self.resting_from

    def check(self) -> None:
        """Raise if the user wants us to stop."""
        if self._devices.stop_key.pressed():
            raise StoppedError(Cause.ESC)
        now = self._devices.clock.now()
        if now - self._checked_at < _POINTER_INTERVAL:
            return
        before, pointer = self._pointer, self._devices.mouse.position()
        was_held, self._checked_at = self.hand_on_mouse(), now
        ours = any(_near(pointer, point) for point in reversed(self._sent))
        if not ours and any(_in_corner(pointer, monitor) for monitor in self._monitors):
            raise StoppedError(Cause.CORNER)
        if before is None:
            self._pointer, self._held_since, self.resting_from = pointer, now, now + _FIRST_REST
        elif ours:
            self._pointer = pointer
        elif not _near(pointer, before) or (pointer != before and not self._board):
            self._pointer, self.resting_from = pointer, now + _HAND_AT_REST
            self._held_since = self._held_since if was_held else now
            longest = _LONGEST_HOLD if self._board else _LONGEST_WAIT_FOR_REST
            if now - self._held_since > longest or (self._board and not self._board.holds(pointer)):
                raise StoppedError(Cause.MOUSE_TAKEN)

    def sleep(self, seconds: float) -> None:
        """Wait, but not through a wish to stop."""
        clock = self._devices.clock
        end = clock.now() + seconds
        while (left := end - clock.now()) > 0:
            clock.sleep(min(left, 0.02))
            self.check()


def _near(one: Point, other: Point) -> bool:
    return abs(one.x - other.x) <= _JITTER and abs(one.y - other.y) <= _JITTER


def _in_corner(pointer: Point, monitor: Rect) -> bool:
    xs, ys = (monitor.left, monitor.left + monitor.width - 1), (monitor.top, monitor.top + monitor.height - 1)
    return any(_near(pointer, Point(x, y)) for x in xs for y in ys)
