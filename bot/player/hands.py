"""Turns actions into moves and clicks of the mouse, and enters each click in the ledger."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.devices import Button, Devices, Point
from bot.formats.settings import Settings
from bot.player.actions import Act, Action, Phase
from bot.player.buttons import Buttons, Proof
from bot.player.guard import Guard
from bot.player.ledger import Ledger, UnderWay
from bot.player.page_speed import PageSpeed
from bot.player.pending import Pending
from bot.player.watchdog import Watchdog
from bot.tracker import Observation, Placement

_PARKED = (0.02, 0.5)  # cells from the board's bottom right corner
_MENU_INTERVAL = 0.1  # seconds; a menu may take a while to open, and each right click on its way opens another
_LONGEST_STEP = 0.02  # seconds of a glide, so that one that starts late does not start with a jump


class Click(NamedTuple):
    time: float
    action: Action


class Hands:
    """One for a whole run, since what it learns about the mouse and the page holds for the next game."""

    def __init__(self, devices: Devices, guard: Guard, settings: Settings) -> None:
        self._mouse, self._clock = devices.mouse, devices.clock
        self._devices, self._guard, self._settings = devices, guard, settings
        self._page = PageSpeed()
        self._menu_sought_at = -inf
        self._parked = self._withheld = False
        self.needs_ctrl_tapped = False  # by the person, since this desktop lets us send no key
        self._place: tuple[float, float, float] | None = None  # where we last put the pointer, and when
        self._begin_game(Buttons(swapped=settings.swap_buttons))

    def new_game(self) -> None:
        self._begin_game(self.ledger.buttons)

    def take_note(self, seen: Observation, phase: Phase) -> UnderWay:
        """Of what the screen shows, and of what the person is doing. Raises if they want us to stop.

        `phase` is the one that the game has been in since the last look.
        """
        self.ledger.see(seen, person := self._guard.check())
        self.needs_ctrl_tapped &= self.ledger.buttons.dig is not Proof.WORKS
        return replace(
            self.ledger.under_way(seen.time),
            fruitless=self._watchdog.see(seen, trying=not (person.busy or phase is Phase.RESTING)),
            restart_heard=person.restart_presses > self._earlier_restarts,
            pointer_stuck=self._withheld or self._guard.pointer_stuck,
            parked=self._parked,
        )

    def carry_out(
        self, actions: Sequence[Action], placement: Placement, is_fresh: Callable[[], bool]
    ) -> Iterator[Click]:
        """Yields each click that goes out. It stops short if the frame is stale, or the mouse withholds a click."""
        last = None
        for action in actions:
            # One cell's clicks go together.
            if action.cell != last and (self._guard.check().busy or (action.act.clicks and not is_fresh())):
                return
            if action.act is Act.CLOSE_MENU:
                self.close_menu()
            elif action.act is Act.TAP_CTRL:
                self.needs_ctrl_tapped = not self._devices.tap_ctrl() and self.ledger.buttons.ctrl_stuck
                self.ledger.ctrl_tapped()
            elif not action.act.clicks:
                self.move(placement, action)
            else:
                last, time = action.cell, self._clock.now()
                if not self._click(placement, placement.centre(action.cell), self._button(action.act)):
                    return
                self.ledger.sent(action, time)
                yield Click(time, action)

    def press(self, placement: Placement, point: Point) -> bool:
        """A plain click that expects no cell to open. Returns whether it went out."""
        return self._click(placement, point, self._button(Act.PROVED))

    def close_menu(self) -> None:
        if self._clock.now() - self._menu_sought_at > _MENU_INTERVAL:
            self._menu_sought_at = self._clock.now()
            self._devices.close_menu()

    def move(self, placement: Placement, action: Action) -> None:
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

    def _begin_game(self, buttons: Buttons) -> None:
        self.ledger = Ledger(buttons, self._page, self._devices.hears_keys)
        self._watchdog, self._earlier_restarts = Watchdog(), self._guard.person.restart_presses

    def _button(self, act: Act) -> Button:
        if act is Act.CHORD:
            return Button.MIDDLE
        return Button.LEFT if act.digs != self.ledger.buttons.swapped else Button.RIGHT

    def _click(self, placement: Placement, point: Point, button: Button) -> bool:
        sent = self._mouse.click(self._aim(placement, *point), button)
        self._parked, self._withheld = False, not sent
        return sent

    def _aim(self, placement: Placement, x: float, y: float) -> Point:
        self._place = x, y, self._clock.now()
        point = self._settings.fixed(Point(round(x), round(y)))
        self._guard.expect(point, placement.region)
        return point


class IdleHands(Hands):
    """For a dry run. They do nothing, and have room for every dig at once."""

    def take_note(self, seen: Observation, phase: Phase) -> UnderWay:
        fruitless = super().take_note(seen, phase).fruitless
        return UnderWay(Pending(room=sys.maxsize), Buttons(dig=Proof.WORKS), fruitless=fruitless)

    def carry_out(
        self, actions: Sequence[Action], placement: Placement, is_fresh: Callable[[], bool]
    ) -> Iterator[Click]:
        return iter(())
