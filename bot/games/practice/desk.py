"""A whole computer in memory, with the practice game on its screen."""

from collections.abc import Iterable
from functools import partial

from bot.board import Cell
from bot.devices import Box, Button, Devices, Frame, Point, Rect
from bot.errors import BotError
from bot.games.practice.faults import (
    DeadButton,
    DeadMouse,
    DroppedClicks,
    Fault,
    LateClicks,
    LateMoves,
    LatePointer,
    SlowGrabs,
    WallpaperOnly,
)
from bot.games.practice.game import PracticeGame, frame_at
from bot.games.practice.judge import Fate, Press
from bot.games.practice.scenery import Setup, capture
from bot.games.practice.stage import Stage
from bot.games.practice.turf import FRAME_RATE

_SETTLING_STEP = 0.001
_SLOW_GRAB = 0.005  # seconds; a screen this slow grabs ahead when asked to


class Desk:
    """Hand `devices` to the player. Everything else is for whoever judges it."""

    def __init__(
        self, game: PracticeGame, setup: Setup | None = None, faults: Iterable[Fault] = (), seed: int = 0
    ) -> None:
        self._stage = stage = Stage(game, setup or Setup(), faults, seed)
        self._mouse = _Mouse(stage)
        self.game = game
        self.log = stage.log
        self.devices = Devices(_Screen(stage), self._mouse, stage.clock, _StopKey(stage))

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
        while self._stage.inbox:
            self._stage.clock.sleep(_SETTLING_STEP)


class _Screen:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._ahead: tuple[Rect, Frame, float] | None = None  # the region, its pixels, and when they are ready
        self._last: tuple[object, Frame, Frame] | None = None  # what else a capture showed, its page, and itself

    def monitors(self) -> list[Rect]:
        return list(self._stage.setup.monitors)

    def grab(self, region: Rect) -> Frame:
        ahead, self._ahead = self._ahead, None
        _, frame, ready = ahead if ahead and ahead[0] == region else self._start(region)
        self._stage.log.grabs += 1
        self._stage.clock.sleep_until(ready)
        return frame

    def grab_ahead(self, region: Rect) -> None:
        if self._cost() >= _SLOW_GRAB:
            self._ahead = self._start(region)

    def why_blind(self) -> str | None:
        fault = self._stage.active(WallpaperOnly)
        return fault.why if fault else None

    def _cost(self) -> float:
        slow = self._stage.active(SlowGrabs)
        return slow.seconds if slow else self._stage.setup.grab_cost

    def _start(self, region: Rect) -> tuple[Rect, Frame, float]:
        """A grab shows the screen as it was when it began, however long it takes."""
        stage, setup = self._stage, self._stage.setup
        seen = sum(part.width * part.height for part in map(region.overlap, setup.monitors))
        if not seen or seen < region.width * region.height:
            raise BotError(f"cannot capture {tuple(region)}: it is not wholly on the screen. Bring the game into view.")
        page, pointer = stage.page(), stage.pointer if setup.pointer_drawn else None
        view = stage.shown.at(frame_at(stage.clock.time) / FRAME_RATE)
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
        late = self._stage.active(LatePointer)
        return self._stage.pointer_before(late.seconds) if late else self._stage.pointer

    def move(self, point: Point) -> None:
        self._send_move(point)
        self._stage.clock.sleep(0)

    def click(self, point: Point, button: Button) -> None:
        stage = self._stage
        click = Press(stage.clock.time, point, button)
        stage.log.clicks.append(click)
        self._send_move(point)
        dropping, late = stage.active(DroppedClicks), stage.active(LateClicks)
        dead = any(fault.button is button for fault in stage.all_active(DeadButton))
        if dead or stage.active(DeadMouse) or (dropping and stage.random.random() < dropping.share):
            click.fate = Fate.DROPPED
        else:
            self.landed_by = max(self.landed_by, self._moved_by + (late.seconds if late else 0))
            stage.clock.call_at(self.landed_by, partial(stage.land, click))
        stage.clock.sleep(stage.setup.click_cost)

    def why_ignored(self) -> str | None:
        fault = self._stage.active(DeadMouse)
        return fault.why if fault else None

    def _send_move(self, point: Point) -> None:
        stage = self._stage
        if not stage.active(DeadMouse):
            late = stage.active(LateMoves)
            delay = late.seconds * stage.random.uniform(0.5, 1) if late else 0
            self._moved_by = max(self._moved_by, stage.clock.time + delay)
            stage.clock.call_at(self._moved_by, partial(stage.put_pointer, point))


class _StopKey:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def pressed(self) -> bool:
        self._stage.clock.sleep(0)
        return self._stage.escaped
