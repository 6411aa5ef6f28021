"""The steps of `calibrate`, in order. Nothing here clicks."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.board import Difficulty
from bot.desktop.shared.platform import Keys
from bot.devices import Devices, Frame, Point
from bot.errors import BotError
from bot.formats.settings import MAX_PIXEL_FIX
from bot.google.timing import TIMING
from bot.recording.privacy import BLANK, only_the_game
from bot.tracker import Placement
from bot.views.picture import annotate
from bot.watcher import Hindrance, Objection, Watcher
from calibration.checks import (
    POLL,
    await_still_pointer,
    check_capture,
    check_mouse,
    check_stop_key,
    stop_if_asked,
    without_keys,
)
from calibration.hover import measure_pixel_fix, seen_at

NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
NUDGE_PATIENCE = 120  # seconds without a key
SCROLL_TIME = 0.4  # seconds after which a page that took the arrow key for itself has stopped moving
MARGIN = 12  # pixels round the board in the picture, for its outline

OVER = Hindrance("the game on screen is over, so its cells do not light up", "Start a new one.")
BEHIND = Hindrance("the browser is not in front, so the page does not notice the pointer", "Click its title bar.")


@dataclass(frozen=True)
class Calibration:
    pixel_fix: tuple[int, int]
    picture: Frame  # what the bot sees, and where its clicks will land


@dataclass(frozen=True)
class Wizard:
    devices: Devices
    keys: Keys
    say: Callable[[str], None]
    interactive: bool
    difficulty: Difficulty | None
    wait: float
    tolerance: int
    through_portal: bool = False  # it then sees one monitor, and hears only the keys of its own terminal
    # Activates the window at a point, and says whether it could.
    bring_forward: Callable[[Point], bool] = lambda _: True

    def run(self, pixel_fix: tuple[int, int] | None = None) -> Calibration:
        """Calibrate. A `pixel_fix` that is given takes the place of the measurement."""
        self._check_devices()
        self._find_board(self._why_not_measurable if pixel_fix is None else self._why_not_usable)
        self._rest(TIMING.panel_fade)  # a new game shows its true colours only once the end panel has gone
        view = self._find_board(self._why_not_usable)
        board = view.board
        left, top = view.point(0, 0)
        name = f"{view.difficulty.name}, " if view.difficulty else ""
        self.say(f"Board: {name}{board.columns} x {board.rows} cells, at {left}, {top}.")
        true_x, true_y = 0, 0  # unless it is measured, the picture takes the mouse to be true
        if pixel_fix is None:
            pixel_fix = true_x, true_y = self._measure(view)
        if self.interactive:
            pixel_fix, view = self._nudge(view, pixel_fix)
        self._park(view, pixel_fix)
        return Calibration(pixel_fix, self._picture(view, miss=(pixel_fix[0] - true_x, pixel_fix[1] - true_y)))

    def _check_devices(self) -> None:
        monitors = check_capture(self.devices)
        sizes = ", ".join(f"{monitor.width} x {monitor.height}" for monitor in monitors)
        doubt = not self.through_portal and self.devices.screen.why_blind()
        self.say(f"Capture: in doubt. {doubt}" if doubt else f"Capture: works ({sizes}).")
        await_still_pointer(self.devices)
        check_mouse(self.devices, monitors[0])
        self.say("Mouse: works.")
        if self.through_portal:
            self.say("Stop key: none on Wayland. To stop a game, move the mouse off the board.")
            if self.interactive:
                self.say("The wizard hears keys only while this terminal has the focus. Esc cancels.")
        elif self.interactive:
            self.say("Press Esc to try the stop key.")
            check_stop_key(self.devices, self.keys)
            self.say("Stop key: works. From now on Esc cancels.")
        elif trouble := self.keys.why_deaf():
            self.say(f"Stop key: in doubt. Moving the mouse off the board also stops the bot. {trouble}")
        else:
            self.say("Stop key: listening.")

    def _find_board(self, objection: Objection) -> Placement:
        watcher = Watcher(self.devices.screen, self.devices.clock, self.tolerance, self.say, self._rest)
        return watcher.wait_for(self.wait, objection=objection)

    def _why_not_usable(self, view: Placement) -> Hindrance | None:
        if (wanted := self.difficulty) and not view.has_size_of(wanted.board):
            cure = f"Pick {wanted.name.title()} in the game's menu, or leave --difficulty out."
            return Hindrance(f"the board on screen is {view.name}, not {wanted.name}", cure)
        return OVER if view.over else None

    def _why_not_measurable(self, view: Placement) -> Hindrance | None:
        """On macOS a page lights no cell while the terminal is in front, and that is where we were started."""
        return self._why_not_usable(view) or (None if self.bring_forward(_centre(view)) else BEHIND)

    def _rest(self, seconds: float) -> None:
        self.devices.clock.sleep(seconds)
        stop_if_asked(self.devices)

    def _measure(self, view: Placement) -> tuple[int, int]:
        self.say("Measuring pixelFix from the hover highlight. Keep your hand off the mouse.")
        await_still_pointer(self.devices)
        x, y = measure_pixel_fix(self.devices, view)
        if math.dist(_centre(view), _centre(self._find_board(self._why_not_usable))) > 1.5:
            raise BotError("the board moved while it was being measured. Keep it still, and calibrate again.")
        self.say(f"Measured pixelFix: {x} {y}")
        return x, y

    def _nudge(self, view: Placement, pixel_fix: tuple[int, int]) -> tuple[tuple[int, int], Placement]:
        clock = self.devices.clock
        self.keys.forget()
        self._park(view, pixel_fix)
        self.say("The pointer's tip should now be on the corner, shared by four cells, nearest the board's centre.")
        self.say("The arrow keys nudge it a pixel (+x is right, +y is down). Enter saves, Esc cancels.")
        last_key, may_have_scrolled = clock.now(), False
        while (key := self.keys.next_key()) != "enter":
            stop_if_asked(self.devices)
            idle = clock.now() - last_key
            if key is not None:
                x, y = (_within_limit(value + step) for value, step in zip(pixel_fix, NUDGES[key], strict=True))
                pixel_fix, last_key, may_have_scrolled = (x, y), clock.now(), True
                self._park(view, pixel_fix)
                self.say(f"pixelFix: {x} {y}")
            elif may_have_scrolled and idle > SCROLL_TIME:
                view, may_have_scrolled = self._find_board(self._why_not_usable), False
                self._park(view, pixel_fix)
            elif idle > NUDGE_PATIENCE:
                raise BotError(f"no key was pressed for {NUDGE_PATIENCE} s, so nothing was saved. {without_keys()}")
            else:
                clock.sleep(POLL)
        return pixel_fix, view

    def _park(self, view: Placement, pixel_fix: tuple[int, int]) -> None:
        centre = _centre(view)
        self.devices.mouse.move(Point(centre.x + pixel_fix[0], centre.y + pixel_fix[1]))

    def _picture(self, view: Placement, miss: tuple[int, int]) -> Frame:
        """`miss` is how far from a cell's centre a click will land, in mouse units."""
        frame = self.devices.screen.grab(view.region)
        density = frame.shape[1] / view.region.width
        board = view.board
        cells, _ = only_the_game(frame, view.scene.grid, view.scene.palette)
        picture = np.full((cells.shape[0] + 2 * MARGIN, cells.shape[1] + 2 * MARGIN, 4), BLANK, np.uint8)
        picture[MARGIN:-MARGIN, MARGIN:-MARGIN] = cells
        grid = view.scene.grid.on_its_own().shifted(MARGIN, MARGIN)
        centres = (grid.pixel(x + 0.5, y + 0.5) for y, x in map(board.place, range(board.size)))
        clicks = [(x + miss[0] * density, y + miss[1] * density) for x, y in centres]
        return annotate(picture, grid.box, view.read(frame).position, clicks=clicks)


def _centre(view: Placement) -> Point:
    board = view.board
    return Point(*map(round, seen_at(view, (board.rows // 2, board.columns // 2))))


def _within_limit(value: int) -> int:
    return max(-MAX_PIXEL_FIX, min(value, MAX_PIXEL_FIX))
