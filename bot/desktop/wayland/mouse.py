"""What the mice on Wayland share, and the one for desktops without libei, which works through the portal's calls."""

import itertools
import math
import time
from collections import deque

from bot.desktop.shared.mouse import Driver
from bot.desktop.wayland.pipewire import Stream
from bot.desktop.wayland.portal import Portal
from bot.devices import Button, Point, Rect
from bot.errors import BotError
from bot.signals import signals_held

PROBE_PATIENCE = 5  # seconds for the stream to show where moves land

BUTTON_CODES = {Button.LEFT: 0x110, Button.RIGHT: 0x111, Button.MIDDLE: 0x112}  # Linux's input event codes

_SAME_PLACE = 1.5  # pixels; reports are rounded
_REMEMBERED_WAYPOINTS = 256
_POLL, _REPORT_PATIENCE = 0.005, 1  # seconds
_UNIT_STEPS = 120  # Wayland's scales are whole 120ths


class StreamedMouse(Driver):
    """A mouse whose position comes with the frames of the shared monitor.

    This class moves nothing. It serves a desktop that shares only its screen, where a hint can still be given in words.
    """

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def position(self) -> Point:
        """As the stream last reported it, which is a frame or more late."""
        return self._stream.pointer

    def move(self, point: Point) -> None:
        """It goes nowhere, as `position` shows."""

    def click(self, point: Point, button: Button) -> bool:
        return False

    def tap_ctrl(self) -> bool:
        return False

    def why_ignored(self) -> str | None:
        return "This desktop lets no program move the pointer."

    def _nearest(self, point: Point) -> Point:
        _, _, width, height = self._stream.monitor
        return Point(int(_within(point.x, width)), int(_within(point.y, height)))

    def _check_target(self, point: Point) -> None:
        if not self._stream.monitor.holds(point):
            raise BotError("a click would land off the shared monitor. Move the game wholly onto it, or calibrate.")


class PortalMouse(StreamedMouse):
    """Each call awaits its reply. The portal gives each a thread of its own, so a press could overtake its move."""

    def __init__(self, portal: Portal, stream: Stream, layout: Rect) -> None:
        super().__init__(stream)
        self._portal, self._layout = portal, layout
        self._scale = self._stream.monitor.width / layout.width  # pixels to a logical unit
        self._unit: float | None = None  # pixels to a unit of an absolute move, once known
        # Where we have lately put the pointer, each with its goal: a stop on the way must not look like a hand's move.
        self._waypoints: deque[tuple[tuple[float, float], Point]] = deque(maxlen=_REMEMBERED_WAYPOINTS)

    def position(self) -> Point:
        seen = super().position()
        return self._goal_at(seen) or seen

    def move(self, point: Point) -> None:
        """The portal refuses an absolute move beyond the logical size, even where the compositor takes it in pixels.

        The rest of the way is then a relative move, which is in logical units everywhere.
        """
        x, y = goal = self._nearest(point)
        unit = self._unit = self._unit or self._learn_unit(goal)
        first_x, first_y = _within(x / unit, self._layout.width), _within(y / unit, self._layout.height)
        rest_x, rest_y = x - first_x * unit, y - first_y * unit
        self._waypoints.extend([((first_x * unit, first_y * unit), goal), (goal, goal)])
        self._portal.move_to(first_x, first_y)
        if math.hypot(rest_x, rest_y) > 0.5:
            self._portal.move_by(rest_x / self._scale, rest_y / self._scale)

    def click(self, point: Point, button: Button) -> bool:
        self._check_target(point)
        before = self._stream.pointer
        self.move(point)
        if (seen := self._stream.pointer) != before and not self._goal_at(seen):
            return False  # a hand has come between the move and its press, and would have the wrong cell dug
        with signals_held():
            self._portal.set_button(BUTTON_CODES[button], down=True)
            self._portal.set_button(BUTTON_CODES[button], down=False)
        return True

    def tap_ctrl(self) -> bool:
        with signals_held():
            return self._portal.tap_ctrl()

    def why_ignored(self) -> str | None:
        return None

    def _goal_at(self, seen: Point) -> Point | None:
        """Where we were sending the pointer, if it was we who put it there."""
        waypoints = reversed(self._waypoints.copy())
        return next((goal for place, goal in waypoints if math.dist(place, seen) < _SAME_PLACE), None)

    def _learn_unit(self, goal: Point) -> float:
        """See where moves land. GNOME takes them in pixels and KDE in logical units, whatever size they report.

        Two moves in a row must agree, so that neither a hand nor the pointer's old place can pass for an answer.
        """
        width, height = self._layout.width, self._layout.height
        probes = itertools.cycle([Point(width // 4, height // 8), Point(width // 8, height // 4)])
        deadline, earlier = time.perf_counter() + PROBE_PATIENCE, None
        while time.perf_counter() < deadline:
            probe = next(probes)
            self._portal.move_to(*probe)
            unit = self._await_unit(probe, min(time.perf_counter() + _REPORT_PATIENCE, deadline))
            if unit and unit == earlier:
                self._waypoints.append(((probe.x * unit, probe.y * unit), goal))
                return unit
            earlier = unit
        raise BotError("the pointer does not go where it is sent. Let go of the mouse, and start again.")

    def _await_unit(self, probe: Point, deadline: float) -> float | None:
        """The pointer comes to lie on the line from the monitor's corner through the probe."""
        while time.perf_counter() < deadline:
            seen = self._stream.pointer
            unit = round(_UNIT_STEPS * math.hypot(*seen) / math.hypot(*probe)) / _UNIT_STEPS
            if unit and math.dist((probe.x * unit, probe.y * unit), seen) < _SAME_PLACE:
                return unit
            time.sleep(_POLL)
        return None


def _within(value: float, size: int) -> float:
    return max(0, min(value, size - 1))
