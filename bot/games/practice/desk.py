"""A whole computer in memory, with the practice game on its screen, and on which nothing goes wrong."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bot.devices import Button, Devices, Frame, Point, Rect, thinned
from bot.games.practice.clock import VirtualClock
from bot.games.practice.game import PracticeGame, frame_at
from bot.games.practice.panels import canvas_size
from bot.games.practice.turf import FRAME_RATE

MONITOR = Rect(0, 0, 1280, 900)
PARKED = Point(30, 30)  # where the pointer starts
# Seconds.
GRAB_COST = 0.001
CLICK_COST = 0.0005
LATENCY = 0.027  # from input to the page; waiting for the next frame makes it 35 ms on average
_A_DAY = 86_400

Input = Callable[[], None]


def next_frame(time: float) -> float:
    return (frame_at(time) + 1) / FRAME_RATE


def centred(game: PracticeGame, monitor: Rect, scale: float = 1) -> Point:
    """The top left corner of the cells, when the page is in the middle of the monitor."""
    width, height = canvas_size(game.difficulty)
    return Point(
        monitor.left + round((monitor.width - width * scale) / 2),
        monitor.top + round((monitor.height - (height - game.look.header_height) * scale) / 2),
    )


def plain_desk(game: PracticeGame) -> Devices:
    browser = Browser(game, VirtualClock(_A_DAY))
    return Devices(_Screen(browser), _Mouse(browser), browser.clock, _Keys())


class Browser:
    """Runs the game by a virtual clock. Input reaches it a little later, at the start of a frame."""

    def __init__(self, game: PracticeGame, clock: VirtualClock) -> None:
        self.game, self.clock = game, clock

    def picture(self) -> Frame:
        self.game.advance(self.clock.time)
        return self.game.picture()

    def send(self, action: Input) -> None:
        self.clock.call_at(next_frame(self.clock.time + LATENCY), partial(self._act, action))

    def _act(self, action: Input) -> None:
        self.game.advance(self.clock.time)
        action()


class _Screen:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pixels = np.full((MONITOR.height, MONITOR.width, 4), 255, np.uint8)

    def monitors(self) -> list[Rect]:
        return [MONITOR]

    def grab(self, region: Rect, step: int = 1) -> Frame:
        game, page = self._browser.game, self._browser.picture()
        left, top = centred(game, MONITOR)
        self._part(Rect(left, top - game.look.header_height, page.shape[1], page.shape[0]))[:] = page
        self._browser.clock.sleep(GRAB_COST)
        return thinned(self._part(region), step)

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        """Grabs are quick here, so there is nothing to gain."""

    def why_blind(self) -> None:
        return None

    def _part(self, area: Rect) -> Frame:
        return self._pixels[area.top : area.top + area.height, area.left : area.left + area.width]


class _Mouse:
    def __init__(self, browser: Browser) -> None:
        self._browser, self._game = browser, browser.game
        self._pointer = PARKED

    def position(self) -> Point:
        return self._pointer

    def move(self, point: Point) -> None:
        self._pointer = point
        self._browser.send(partial(self._game.point_at, *self._on_canvas(point)))

    def click(self, point: Point, button: Button) -> bool:
        self.move(point)
        self._browser.send(partial(self._game.press, *self._on_canvas(point), button))
        self._browser.send(partial(self._game.release, *self._on_canvas(point)))
        self._browser.clock.sleep(CLICK_COST)
        return True

    def modifier_held(self) -> bool:
        return False

    def why_ignored(self) -> None:
        return None

    def _on_canvas(self, point: Point) -> tuple[int, int]:
        left, top = centred(self._game, MONITOR)
        return point.x - left, point.y - top


class _Keys:
    """Nobody sits at this keyboard."""

    def pressed(self) -> bool:
        return False

    def restart_presses(self) -> int:
        return 0

    def interrupted(self) -> bool:
        return False
