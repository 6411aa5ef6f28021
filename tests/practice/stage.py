"""The world behind the in-memory devices: the page, its place, the pointer, and the faults that befall them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import dist, inf
from random import Random
from typing import TypeVar

from bot.board import COVERED, NUMBERS, State
from bot.devices import Button, Point, Rect
from bot.games.practice.clock import VirtualClock
from bot.games.practice.desk import PARKED, centred, next_frame
from bot.games.practice.game import PracticeGame
from bot.games.practice.panels import canvas_size
from tests.practice import faults as kinds
from tests.practice.browser import SlowBrowser
from tests.practice.log import Fate, Incident, Log, Press
from tests.practice.scenery import Setup, View

Kind = TypeVar("Kind", bound=kinds.Fault)

_SWAPPED = {Button.LEFT: Button.RIGHT, Button.RIGHT: Button.LEFT, Button.MIDDLE: Button.MIDDLE}
_OFF_THE_PAGE = (-1, -1)
_HAND_INTERVAL = 0.008  # between the reports of a mouse in a hand
_CONTEXT_MENU = (250, 300)  # its width and height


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
        self.pointer = Point(first.left + PARKED.x, first.top + PARKED.y)
        self._trail = [(-inf, self.pointer)]  # when the pointer came to each of its places
        self.browser = SlowBrowser(game, self.clock, self._latency)
        self.escaped = self.interrupted = False
        self._active: list[kinds.Fault] = []
        self._awaiting_clicks: list[kinds.Fault] = []
        self._slipping_keys: list[kinds.ModifierSlipsIn] = []
        self._clicks = self._new_games = 0
        self._unfocused: kinds.Unfocused | None = None
        for fault in faults:
            self.add(fault)

    def add(self, fault: kinds.Fault) -> None:
        begin = self._slipping_keys.append if isinstance(fault, kinds.ModifierSlipsIn) else self._begin
        if fault.after:
            self._awaiting_clicks.append(fault)
        elif fault.at <= self.clock.time:
            begin(fault)
        else:
            self.clock.call_at(fault.at, partial(begin, fault))

    def count_click(self) -> None:
        self._clicks += 1
        for fault in [fault for fault in self._awaiting_clicks if fault.after <= self._clicks]:
            self._awaiting_clicks.remove(fault)
            self.add(replace(fault, at=self.clock.time + fault.at, after=0))

    def slip_keys_in(self, before_press: bool) -> None:
        for fault in [fault for fault in self._slipping_keys if fault.before_press == before_press]:
            self._slipping_keys.remove(fault)
            self._begin(replace(fault, at=self.clock.time))

    def close_menu(self) -> None:
        if self.log.context_menu:
            self.log.context_menu = None
            self._rearrange()

    def tap_ctrl(self) -> bool:
        if self.setup.sends_keys:
            self.log.ctrl_taps += 1
            for fault in self.all_active(kinds.CtrlStuck):
                self.browser.send(partial(self._end, fault))
        return self.setup.sends_keys

    def active(self, kind: type[Kind]) -> Kind | None:
        """The latest fault of this kind that still lasts."""
        return next(reversed(self.all_active(kind)), None)

    def all_active(self, kind: type[Kind]) -> list[Kind]:
        return [fault for fault in self._active if isinstance(fault, kind)]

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
        button = self._as_heard(click.button)
        if click.keys & {"alt", "super"}:
            click.fate = Fate.SWALLOWED
        elif self.log.context_menu:
            click.fate = Fate.ON_CONTEXT_MENU
            self.close_menu()
        elif self.view.hides(seen) or (click.cell is None and not self.game.on_menu(x, y)):
            click.fate = Fate.ON_COVER if self.view.hides(seen) else Fate.OFF_BOARD
            if button is Button.RIGHT:
                self._open_menu(click)
        elif self._unfocused and (self.game.panel_shown or not self._unfocused.on_panel):
            click.fate, self._unfocused = Fate.ONLY_FOCUSED, None
        else:
            click.fate = Fate.ON_MENU if self.game.on_menu(x, y) else Fate.ON_BOARD
            self.browser.send(partial(self._press, click, x, y, button), self.setup.page_cost, button is Button.LEFT)

    def _latency(self) -> float:
        lag = self.active(kinds.Lagging)
        return self.setup.latency + (lag.seconds if lag else 0)

    def _home(self) -> View:
        """The view when nothing is amiss."""
        setup, difficulty = self.setup, self.game.difficulty
        left, top = setup.origin or centred(self.game, setup.monitors[0], setup.scale)
        return View(left, top, setup.scale, canvas_size(difficulty), difficulty.cell_size)

    def _open_menu(self, click: Press) -> None:
        click.opened_menu, self.log.context_menu = True, Rect(*click.point, *_CONTEXT_MENU)
        self._rearrange()

    def _as_heard(self, button: Button) -> Button:
        if self.active(kinds.MiddleAsLeft if button is Button.MIDDLE else kinds.RightAsLeft):
            return Button.LEFT
        return _SWAPPED[button] if self.active(kinds.SwappedButtons) else button

    def _press(self, click: Press, x: float, y: float, button: Button) -> None:
        # Only the canvas minds Ctrl, and only the canvas keeps the browser's menu from opening.
        if self.game.under_panel or self.game.on_menu(x, y):
            if button is Button.RIGHT:
                self._open_menu(click)
        elif button is Button.LEFT and ("ctrl" in click.keys or self.active(kinds.CtrlStuck)):
            button = Button.RIGHT
        click.shown, click.after_end, click.acted_as = self.clock.time, self.game.state.ended, button
        click.game, click.on_panel = self._new_games, self.game.panel_shown
        before = self._open_cells()
        self.game.press(x, y, button)
        click.opened = self._open_cells() - before
        difficulty, playing = self.game.difficulty, self.game.state is State.PLAYING
        self.game.release(x, y)
        if self.game.difficulty != difficulty:
            click.abandoned = playing
            self._new_games += 1
            self._rearrange()
            self.shown = self.view
            return
        click.dug_mine = not click.after_end and self.game.state is State.LOST
        click.restarted = click.after_end and not self.game.state.ended
        self._new_games += click.restarted

    def _open_cells(self) -> int:
        return sum(map(self.game.position().marks.count, NUMBERS))

    def _hover(self) -> None:
        seen = self._as_seen(self.pointer)
        place = _OFF_THE_PAGE if self.view.hides(seen) or self.active(kinds.ButtonHeld) else self.view.on_canvas(seen)
        self.browser.send(partial(self.game.point_at, *place))

    def _restart(self, incident: Incident) -> None:
        self.game.restart()
        self._new_games += 1
        incident.visible = self.clock.time

    def _plant(self, incident: Incident, cells: Iterable[int]) -> None:
        board, side = self.game.difficulty.board, self.game.difficulty.cell_size
        for cell in cells:
            if self.game.position().marks[cell] == COVERED and not self.game.state.ended:
                row, column = board.place(cell)
                self.game.press(column * side, row * side, Button.RIGHT)
        incident.visible = self.clock.time

    def _interrupt(self, incident: Incident) -> None:
        self.interrupted, incident.visible = True, self.clock.time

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
                self.browser.send(partial(self._restart, incident))
            case kinds.Flagged() if not now:
                self.game.resume(flags=fault.cells)
                incident.visible = now
            case kinds.Flagged():
                self.browser.send(partial(self._plant, incident, fault.cells))
            case kinds.CtrlC():
                self.clock.call_at(now + fault.c_after, partial(self._interrupt, incident))
            case kinds.ModifierHeld() if fault.reported:
                incident.visible = now
            case kinds.Escaped():
                self.escaped, incident.visible = True, now
            case kinds.MouseTaken() | kinds.Cornered():
                incident.visible = now
                self._push_mouse(fault)
            case kinds.Frozen():
                self.browser.freeze()
            case kinds.Unfocused():
                self._unfocused = fault

    def _end(self, fault: kinds.Fault) -> None:
        self._active = [other for other in self._active if other is not fault]
        if isinstance(fault, kinds.ViewFault):
            self._rearrange()
        elif isinstance(fault, kinds.Frozen) and not self.active(kinds.Frozen):
            self.browser.thaw()

    def _rearrange(self) -> float:
        """Apply the faults that change the view. Returns the time of the frame that shows it."""
        view = self._home()
        monitor = min(self.setup.monitors, key=lambda monitor: _gap(monitor, Point(int(view.left), int(view.top))))
        for fault in self._active:
            if isinstance(fault, kinds.ViewFault):
                view = fault.alter(view, monitor)
        board = Rect(*map(round, view.box))
        hidden = view.covers or view.veils or view.other_tab or view.wallpaper_only or board.overlap(monitor) != board
        self.log.hidden_since = min(self.log.hidden_since, self.clock.time) if hidden else inf
        if self.log.context_menu:
            view = replace(view, covers=(*view.covers, self.log.context_menu))
        self.view = view
        self._hover()

        def show() -> None:
            self.shown = view

        if not self.clock.time:  # it was so before the player started
            show()
            return 0.0
        self.clock.call_at(visible := next_frame(self.clock.time), show)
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
