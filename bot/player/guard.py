"""Watches for the user: the stop key, the pointer in a corner, and a hand on the mouse."""

from collections import deque
from math import inf

from bot.devices import Devices, Point, Rect
from bot.errors import BotError

# Seconds.
_POINTER_INTERVAL = 0.008
_HAND_AT_REST = 0.2
_LONGEST_HOLD = 1.5

_REMEMBERED_POINTS = 64  # the pointer may still be reported at any of our latest moves
_JITTER = 2


class Guard:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._monitors = devices.screen.monitors()
        self._sent: deque[Point] = deque(maxlen=_REMEMBERED_POINTS)
        self._checked_at = self._moved_at = self._held_since = -inf
        self._board: Rect | None = None
        self.pointer: Point | None = None

    def expect(self, point: Point, board: Rect) -> None:
        """Note that we are sending the pointer there. From now on the user may not take it off the board."""
        self._sent.append(point)
        self._board = board

    def hand_on_mouse(self) -> bool:
        return self._checked_at - self._moved_at < _HAND_AT_REST

    def check(self) -> None:
        """Raise if the user wants us to stop."""
        if self._devices.stop_key.pressed():
            raise BotError("stopped by Esc.")
        now = self._devices.clock.now()
        if now - self._checked_at < _POINTER_INTERVAL:
            return
        before, pointer = self.pointer, self._devices.mouse.position()
        was_held, self._checked_at = self.hand_on_mouse(), now
        ours = any(_near(pointer, point) for point in reversed(self._sent))
        if not ours and any(_in_corner(pointer, monitor) for monitor in self._monitors):
            raise BotError("stopped by the pointer in a corner of the screen. Move it away before starting again.")
        if before is None or ours:
            self.pointer = pointer
        elif not _near(pointer, before):
            self.pointer, self._moved_at = pointer, now
            self._held_since = self._held_since if was_held else now
            if self._board and (not self._board.holds(pointer) or now - self._held_since > _LONGEST_HOLD):
                raise BotError("stopped because you took the mouse. Run it again to go on with the game.")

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
