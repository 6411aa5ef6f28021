"""The devices of a computer in memory. With no setup and no faults, they behave as the product's plain desk."""

from collections.abc import Iterable
from functools import partial

from bot.board import Cell
from bot.devices import Box, Button, Devices, Frame, Point, Rect, thinned
from bot.errors import BotError
from bot.games.practice.game import PracticeGame, frame_at
from bot.games.practice.turf import FRAME_RATE
from tests.practice import faults as kinds
from tests.practice.faults import Fault, Restarted
from tests.practice.log import Fate, Press
from tests.practice.scenery import Setup, capture
from tests.practice.stage import Stage
from tests.practice.tabs import tab_picture

_SETTLING_STEP = 0.001
_SLOW_GRAB = 0.005  # seconds; a screen this slow grabs ahead when asked to


class Desk:
    """Hand `devices` to the player. Everything else is for whoever judges it."""

    def __init__(
        self, game: PracticeGame, setup: Setup | None = None, faults: Iterable[Fault] = (), seed: int = 0
    ) -> None:
        self._stage = stage = Stage(game, setup or Setup(), faults, seed)
        self._mouse = _Mouse(stage)
        self.game, self.setup = game, stage.setup
        self.log = stage.log
        self.devices = Devices(
            _Screen(stage),
            self._mouse,
            stage.clock,
            _StopKey(stage),
            close_menu=stage.close_menu,
            hears_keys=stage.setup.hears_keys,
            tap_ctrl=stage.tap_ctrl,
            button_held=self._mouse.button_held,
        )

    @property
    def time(self) -> float:
        return self._stage.clock.time

    @property
    def box(self) -> Box:
        """Where the cells are now, in points."""
        return self._stage.view.box

    def centre(self, cell: Cell) -> Point:
        left, top, width, height = self.box
        board = self.game.difficulty.board
        row, column = board.place(cell)
        return Point(
            round(left + (column + 0.5) * width / board.columns), round(top + (row + 0.5) * height / board.rows)
        )

    def add(self, fault: Fault) -> None:
        """Schedule one more fault."""
        self._stage.add(fault)

    def settle(self) -> None:
        """Let every click that is under way land and be answered, so that the log is complete."""
        self._stage.clock.sleep_until(self._mouse.landed_by)
        while self._stage.browser.inbox:
            self._stage.clock.sleep(_SETTLING_STEP)


class _Screen:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._ahead: tuple[Rect, Frame, float] | None = None  # the region, its pixels, and when they are ready
        self._last: tuple[object, Frame, Frame] | None = None  # what else a capture showed, its page, and itself

    def monitors(self) -> list[Rect]:
        return list(self._stage.setup.monitors)

    def grab(self, region: Rect, step: int = 1) -> Frame:
        ahead, self._ahead = self._ahead, None
        _, frame, ready = ahead if ahead and ahead[0] == region else self._start(region)
        self._stage.log.grabs += 1
        self._stage.clock.sleep_until(ready)
        return frame if step == 1 else thinned(frame, step)

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        if self._cost() >= _SLOW_GRAB:
            self._ahead = self._start(region)

    def why_blind(self) -> str | None:
        fault = self._stage.active(kinds.WallpaperOnly)
        return fault.why if fault else None

    def _cost(self) -> float:
        slow = self._stage.active(kinds.SlowGrabs)
        return slow.seconds if slow else self._stage.setup.grab_cost

    def _start(self, region: Rect) -> tuple[Rect, Frame, float]:
        """A grab shows the screen as it was when it began, however long it takes."""
        stage, setup = self._stage, self._stage.setup
        seen = sum(part.width * part.height for part in map(region.overlap, setup.monitors))
        if not seen or seen < region.width * region.height:
            raise BotError(f"cannot capture {tuple(region)}: it is not wholly on the screen. Bring the game into view.")
        page, pointer = stage.browser.picture(), stage.pointer if setup.pointer_drawn else None
        view = stage.shown.at(frame_at(stage.clock.time) / FRAME_RATE)
        if view.other_tab:
            page = tab_picture(stage.game.difficulty, view.other_tab, stage.clock.time)
        scene = (view, region, pointer)
        if not (self._last and self._last[0] == scene and self._last[1] is page):
            frame = capture(setup, view, page, stage.game.untouched_picture(), region, pointer)
            frame.flags.writeable = False
            self._last = scene, page, frame
        return region, self._last[2], stage.clock.time + self._cost()


class _Mouse:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._moved_by = 0.0
        self.landed_by = 0.0

    def position(self) -> Point:
        self._stage.clock.sleep(0)
        late = self._stage.active(kinds.LatePointer)
        return self._stage.pointer_before(late.seconds) if late else self._stage.pointer

    def move(self, point: Point) -> None:
        self._stage.log.moves.append(self._stage.clock.time)
        self._send_move(point)
        self._stage.clock.sleep(0)

    def click(self, point: Point, button: Button) -> bool:
        stage = self._stage
        click = Press(stage.clock.time, point, button)
        stage.log.clicks.append(click)
        dead = stage.active(kinds.DeadMouse)
        if self._key_reported() or self.button_held() or (dead and dead.noticed):
            click.fate = Fate.WITHHELD
        else:
            self._press(click)
        stage.clock.sleep(stage.setup.click_cost)
        if click.fate is not Fate.WITHHELD:
            stage.count_click()
        return click.fate is not Fate.WITHHELD

    def button_held(self) -> bool:
        return bool(self._stage.active(kinds.ButtonHeld))

    def modifier_held(self) -> bool:
        self._stage.clock.sleep(0)
        return self._key_reported()

    def why_ignored(self) -> str | None:
        fault = self._stage.active(kinds.DeadMouse)
        return fault.why if fault else None

    def _key_reported(self) -> bool:
        return any(held.reported for held in self._stage.all_active(kinds.ModifierHeld))

    def _press(self, click: Press) -> None:
        stage = self._stage
        self._send_move(click.point)
        stage.slip_keys_in(before_press=True)
        click.keys = frozenset(held.key for held in stage.all_active(kinds.ModifierHeld))
        stage.slip_keys_in(before_press=False)
        if self._is_dropped(click):
            click.fate = Fate.DROPPED
        else:
            late = stage.active(kinds.LateClicks)
            self.landed_by = max(self.landed_by, self._moved_by + (late.seconds if late else 0))
            stage.clock.call_at(self.landed_by, partial(stage.land, click))

    def _is_dropped(self, click: Press) -> bool:
        stage = self._stage
        dropping = stage.active(kinds.DroppedClicks)
        return bool(
            stage.active(kinds.DeadMouse)
            or any(dead.button is click.button for dead in stage.all_active(kinds.DeadButton))
            or any(self._is_nth(click, fault) for fault in stage.all_active(kinds.NthClickDropped))
            or (dropping and stage.random.random() < dropping.share)
        )

    def _is_nth(self, click: Press, fault: kinds.NthClickDropped) -> bool:
        pressed = (each for each in self._stage.log.clicks if each.sent >= fault.at and each.fate is not Fate.WITHHELD)
        return click.button is fault.button and sum(each.button is fault.button for each in pressed) == fault.nth

    def _send_move(self, point: Point) -> None:
        stage = self._stage
        if not stage.active(kinds.DeadMouse):
            late = stage.active(kinds.LateMoves)
            delay = late.seconds * stage.random.uniform(0.5, 1) if late else 0
            self._moved_by = max(self._moved_by, stage.clock.time + delay)
            stage.clock.call_at(self._moved_by, partial(stage.put_pointer, point))


class _StopKey:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def pressed(self) -> bool:
        self._stage.clock.sleep(0)
        return self._stage.escaped

    def restart_presses(self) -> int:
        troubles = (incident.fault for incident in self._stage.log.incidents)
        return sum(isinstance(fault, Restarted) and fault.heard for fault in troubles)

    def interrupted(self) -> bool:
        self._stage.clock.sleep(0)
        return self._stage.interrupted
