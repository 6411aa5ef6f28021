"""Turns actions into moves and clicks of the mouse."""

from collections.abc import Callable, Sequence
from math import inf

from bot.devices import Button, Devices, Point
from bot.formats.settings import Settings
from bot.player.actions import Act, Action, UnderWay
from bot.player.guard import Guard
from bot.player.ledger import Buttons, Ledger
from bot.tracker import Observation, Placement

_PARKED = (0.02, 0.5)  # cells from the board's bottom right corner
_MENU_INTERVAL = 0.1  # seconds; a menu may take a while to open, and each right click on its way opens another
_LONGEST_STEP = 0.02  # seconds of a glide, so that one that starts late does not start with a jump


class Hands:
    """One for a whole run, since what it learns about the mouse holds for the next game."""

    def __init__(self, devices: Devices, guard: Guard, settings: Settings) -> None:
        self._mouse, self._clock = devices.mouse, devices.clock
        self._devices, self._guard = devices, guard
        self._menu_sought_at = -inf
        self._pixel_fix = settings.pixel_fix
        self._buttons = Buttons(swapped=settings.swap_buttons)
        self._parked = False
        self._place: tuple[float, float, float] | None = None  # where we last put the pointer, and when
        self.ledger = Ledger(self._buttons)

    def new_game(self) -> None:
        self.ledger = Ledger(self._buttons)

    def under_way(self, seen: Observation) -> UnderWay:
        """What is still unanswered, now that this has been seen."""
        self._guard.check()
        self.ledger.see(seen)
        if self._guard.hand_on_mouse():
            self.ledger.disturbed(until=self._guard.resting_from)
        return self.ledger.under_way(seen.time, self._parked, self._guard.pointer_stuck)

    def carry_out(
        self, actions: Sequence[Action], placement: Placement, is_fresh: Callable[[], bool]
    ) -> list[tuple[float, Action]]:
        """Returns the clicks that were sent, with their times. It stops short once the frame is stale."""
        sent: list[tuple[float, Action]] = []
        for action in actions:
            if not (sent and sent[-1][1].cell == action.cell):  # one cell's clicks go together
                self._guard.check()
                if self._guard.hand_on_mouse() or (action.act.clicks and not is_fresh()):
                    break
            if action.act.clicks:
                time = self._clock.now()
                self._click(placement, placement.centre(action.cell), self._button(action.act))
                self.ledger.sent(action, time)
                sent.append((time, action))
            elif action.act is Act.CLOSE_MENU:
                self._close_menu()
            else:
                self._move(placement, action)
        return sent

    def press(self, placement: Placement, point: Point) -> None:
        """A plain click that expects no cell to open."""
        self._click(placement, point, self._button(Act.PROVED))

    def swap_buttons(self) -> None:
        """Unless they have already been seen to work."""
        self._buttons.swapped ^= not self._buttons.digs_work

    def _button(self, act: Act) -> Button:
        if act is Act.CHORD:
            return Button.MIDDLE
        return Button.LEFT if act.digs != self._buttons.swapped else Button.RIGHT

    def _close_menu(self) -> None:
        if self._clock.now() - self._menu_sought_at > _MENU_INTERVAL:
            self._menu_sought_at = self._clock.now()
            self._devices.close_menu()

    def _move(self, placement: Placement, action: Action) -> None:
        board = placement.board
        if action.act is Act.PARK:
            x, y = map(float, placement.point(board.columns - _PARKED[0], board.rows - _PARKED[1]))
        else:
            x, y = map(float, placement.centre(action.cell))
            if self._place and action.within:
                from_x, from_y, since = self._place
                step = min(self._clock.now() - since, _LONGEST_STEP)
                share = step / (step + action.within)
                x, y = from_x + (x - from_x) * share, from_y + (y - from_y) * share
        self._mouse.move(self._aim(placement, x, y))
        self._parked = action.act is Act.PARK

    def _click(self, placement: Placement, point: Point, button: Button) -> None:
        self._mouse.click(self._aim(placement, *point), button)
        self._parked = False

    def _aim(self, placement: Placement, x: float, y: float) -> Point:
        self._place = x, y, self._clock.now()
        point = Point(round(x) + self._pixel_fix[0], round(y) + self._pixel_fix[1])
        self._guard.expect(point, placement.region)
        return point
