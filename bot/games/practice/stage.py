"""The world behind the in-memory devices: the page, its place, the pointer, and the faults that befall them."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from math import dist, inf
from random import Random
from typing import TypeVar

from bot.board import NUMBERS, State
from bot.devices import Button, Frame, Point, Rect
from bot.games.practice import faults as kinds
from bot.games.practice.clock import VirtualClock
from bot.games.practice.game import PracticeGame, frame_at
from bot.games.practice.judge import Fate, Incident, Log, Press
from bot.games.practice.panels import canvas_size
from bot.games.practice.scenery import Setup, View
from bot.games.practice.turf import FRAME_RATE
from bot.games.practice.workload import Workload

Kind = TypeVar("Kind", bound=kinds.Fault)

_SWAPPED = {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT, Button.MIDDLE: Button.MIDDLE}
_OFF_THE_PAGE = (-1, -1)
_HAND_INTERVAL = 0.008  # between the reports of a mouse in a hand
_PARKED = 30  # the pointer starts this far inside the first monitor's corner


class Stage:
    def __init__(self, game: PracticeGame, setup: Setup, faults: Iterable[kinds.Fault], seed: int) -> None:
        self.game = game
        self.setup = setup
        self.clock = VirtualClock(setup.time_limit)
        self.log = Log(game.results)
        self.random = Random(seed)
        first = setup.monitors[0]
        self.view = self._home()  # what a click meets
        self.shown = self.view  # what a grab meets, which is up to a frame behind
        self.pointer = Point(first.left + _PARKED, first.top + _PARKED)
        self._trail = [(-inf, self.pointer)]  # when the pointer came to each of its places
        self._workload = Workload()
        self.escaped = False
        self.inbox: deque[tuple[float, Callable[[], None]]] = deque()  # the page's input, and when each is due
        self._active: list[kinds.Fault] = []
        self._focused = True
        self._frozen_page: Frame | None = None
        for fault in faults:
            self.add(fault)

    def add(self, fault: kinds.Fault) -> None:
        if fault.at <= self.clock.time:
            self._begin(fault)
        else:
            self.clock.call_at(fault.at, partial(self._begin, fault))

    def active(self, kind: type[Kind]) -> Kind | None:
        """The latest fault of this kind that still lasts."""
        return next(reversed(self.all_active(kind)), None)

    def all_active(self, kind: type[Kind]) -> list[Kind]:
        return [fault for fault in self._active if isinstance(fault, kind)]

    def page(self) -> Frame:
        if self._frozen_page is not None:
            return self._frozen_page
        self.game.advance(self._workload.last_drawn(frame_at(self.clock.time)) / FRAME_RATE)
        return self.game.picture()

    def put_pointer(self, point: Point) -> None:
        self.pointer = self._on_monitors(point)
        self._trail.append((self.clock.time, self.pointer))
        self._hover()

    def pointer_before(self, seconds: float) -> Point:
        return next(point for time, point in reversed(self._trail) if time <= self.clock.time - seconds)

    def land(self, click: Press) -> None:
        seen = self._as_seen(self._on_monitors(click.point))
        x, y = self.view.on_canvas(seen)
        click.landed, click.cell = self.clock.time, self.game.cell_at(x, y)
        if self.view.hides(seen):
            click.fate = Fate.ON_COVER
        elif click.cell is None and not self.game.on_menu(x, y):
            click.fate = Fate.OFF_BOARD
        elif not self._focused:
            click.fate, self._focused = Fate.ONLY_FOCUSED, True
        else:
            click.fate = Fate.ON_MENU if self.game.on_menu(x, y) else Fate.ON_BOARD
            button = self._as_heard(click.button)
            self._tell_page(partial(self._press, click, x, y, button), self.setup.page_cost, button is Button.LEFT)

    def _home(self) -> View:
        """The view when nothing is amiss."""
        setup, first, difficulty = self.setup, self.setup.monitors[0], self.game.difficulty
        size = canvas_size(difficulty)
        left, top = setup.origin or (
            first.left + round((first.width - size[0] * setup.scale) / 2),
            first.top + round((first.height - (size[1] - self.game.look.header_height) * setup.scale) / 2),
        )
        return View(left, top, setup.scale, size, difficulty.cell_size)

    def _as_heard(self, button: Button) -> Button:
        if self.active(kinds.MiddleAsLeft if button is Button.MIDDLE else kinds.RightAsLeft):
            return Button.LEFT
        return _SWAPPED[button] if self.active(kinds.SwappedButtons) else button

    def _press(self, click: Press, x: float, y: float, button: Button) -> None:
        click.shown, click.after_end, click.acted_as = self.clock.time, self.game.state.ended, button
        before = self._open_cells()
        self.game.press(x, y, button)
        click.opened = self._open_cells() - before
        difficulty, playing = self.game.difficulty, self.game.state is State.PLAYING
        self.game.release(x, y)
        if self.game.difficulty != difficulty:
            click.abandoned = playing
            self._rearrange()
            self.shown = self.view
            return
        click.dug_mine = not click.after_end and self.game.state is State.LOST
        click.restarted = click.after_end and not self.game.state.ended

    def _open_cells(self) -> int:
        return sum(map(self.game.position().marks.count, NUMBERS))

    def _hover(self) -> None:
        seen = self._as_seen(self.pointer)
        place = _OFF_THE_PAGE if self.view.hides(seen) else self.view.on_canvas(seen)
        self._tell_page(partial(self.game.point_at, *place))

    def _restart(self, incident: Incident) -> None:
        self.game.restart()
        incident.visible = self.clock.time

    def _tell_page(self, action: Callable[[], None], cost: float = 0, holds_frames: bool = False) -> None:
        """Queue input for the page, which takes it in order, at the start of a frame."""
        lag = self.active(kinds.Lagging)
        arrival = self.clock.time + self.setup.latency + (lag.seconds if lag else 0)
        due = _next_frame(self._workload.take(arrival, cost, holds_frames))
        self.inbox.append((due, action))
        self.clock.call_at(due, self._answer)

    def _answer(self) -> None:
        frame = frame_at(self.clock.time)
        if self._workload.last_drawn(frame) != frame:
            self.clock.call_at(_next_frame(self.clock.time), self._answer)
            return
        while self.inbox and self.inbox[0][0] <= self.clock.time and self._frozen_page is None:
            self.game.advance(self.clock.time)
            self.inbox.popleft()[1]()

    def _begin(self, fault: kinds.Fault) -> None:
        now = self.clock.time
        incident = Incident(fault, now)
        self.log.incidents.append(incident)
        self._active.append(fault)
        if fault.lasts < inf:
            self.clock.call_at(fault.at + fault.lasts, partial(self._end, fault))
        match fault:
            case kinds.ViewFault():
                incident.visible = self._rearrange()
            case kinds.Restarted():
                self._tell_page(partial(self._restart, incident))
            case kinds.Escaped():
                self.escaped, incident.visible = True, now
            case kinds.MouseTaken() | kinds.Cornered():
                incident.visible = now
                self._push_mouse(fault)
            case kinds.Frozen():
                self._frozen_page = self.page()
            case kinds.Unfocused():
                self._focused = False

    def _end(self, fault: kinds.Fault) -> None:
        self._active.remove(fault)
        if isinstance(fault, kinds.ViewFault):
            self._rearrange()
        elif isinstance(fault, kinds.Frozen) and not self.active(kinds.Frozen):
            self._frozen_page = None
            self.clock.call_at(_next_frame(self.clock.time), self._answer)

    def _rearrange(self) -> float:
        """Apply the faults that change the view. Returns the time of the frame that shows it."""
        view = self._home()
        monitor = min(self.setup.monitors, key=lambda monitor: _gap(monitor, Point(int(view.left), int(view.top))))
        for fault in self._active:
            if isinstance(fault, kinds.ViewFault):
                view = fault.alter(view, monitor)
        self.view = view
        self._hover()

        def show() -> None:
            self.shown = view

        if not self.clock.time:  # it was so before the player started
            show()
            return 0.0
        self.clock.call_at(visible := _next_frame(self.clock.time), show)
        return visible

    def _push_mouse(self, fault: kinds.MouseTaken | kinds.Cornered) -> None:
        if fault not in self._active:
            return
        if isinstance(fault, kinds.Cornered):
            self.put_pointer(Point(*self.setup.monitors[0][:2]))
        else:
            across, down = (round(speed * _HAND_INTERVAL) for speed in fault.speed)
            self.put_pointer(Point(self.pointer.x + across, self.pointer.y + down))
        self.clock.call_at(self.clock.time + _HAND_INTERVAL, partial(self._push_mouse, fault))

    def _as_seen(self, point: Point) -> Point:
        across, down = self.setup.pointer_offset
        return Point(point.x + across, point.y + down)

    def _on_monitors(self, point: Point) -> Point:
        """As on a real desktop, the pointer stops at the edge."""
        return _nearest(min(self.setup.monitors, key=lambda monitor: _gap(monitor, point)), point)


def _nearest(area: Rect, point: Point) -> Point:
    return Point(
        min(max(point.x, area.left), area.left + area.width - 1),
        min(max(point.y, area.top), area.top + area.height - 1),
    )


def _gap(area: Rect, point: Point) -> float:
    return dist(_nearest(area, point), point)


def _next_frame(time: float) -> float:
    return (frame_at(time) + 1) / FRAME_RATE
