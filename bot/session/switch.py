"""Picks another difficulty in the game's own menu. Each click follows a steady sight of what it is for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

from bot.board import DIFFICULTIES, Difficulty, State
from bot.devices import Devices
from bot.player.guard import Guard
from bot.player.hands import Hands
from bot.player.stops import Cause, StoppedError
from bot.session.restart import BUSY, Restart
from bot.tracker import Placement
from bot.tracker.page_region import PageRegion
from bot.vision.header.menu import ABOVE, Menu, find_menu, header_colour
from bot.vision.pixels import gap
from bot.watcher import Hindrance, WaitedInVainError, Watcher

# Seconds.
_STEP = 0.05
_END_SHOWS = 2  # a game that has just ended can pass for one in progress, but not for this long
_BUTTON_PATIENCE = 1.5
_LONGEST = 4  # for the list to open, and for the new board to show

_PRESSES = 2  # the first may only bring the window to the front
_SAME_SHADE = 3  # levels of colour

_UNSUITABLE = Hindrance("the board is not yet as it should be")
_UNCONFIRMED = Hindrance("the board has been seen only once", grace=1)

_BY_HAND = "Choose {} in the game yourself, and run it again."
_HIDDEN = "the difficulty menu is not in view. Bring the game's whole header onto the screen, or choose {} yourself."
_SHUT = f"the difficulty menu did not open as expected. {_BY_HAND} If the browser's menu opened, add --swap-buttons."
_UNCHANGED = "{} was picked in the menu, but no whole board of that size showed. If it does not fit, zoom out."


@dataclass(frozen=True)
class Switch:
    devices: Devices
    guard: Guard
    hands: Hands

    def to(self, wanted: Difficulty, board: Placement) -> Placement:
        """Returns the new, untouched board. It leaves a game in progress alone."""
        if not (idle := self._steady(board, _END_SHOWS, lambda _, state: state is not State.PLAYING)):
            if not self._steady(board, 0, lambda *_: True):
                raise StoppedError(Cause.COVERED)
            raise StoppedError(
                Cause.WRONG_BOARD,
                f"a game is in progress on the {board.name} board, and {wanted.name.title()} would end it. "
                "Finish it, or press R in the game to give it up, and run it again.",
            )
        trouble = _HIDDEN if idle.scene.panel else self._pick(idle, wanted)
        if trouble and (ended := self._steady(idle, 0, lambda new, _: bool(new.scene.panel))):
            # The end panel blocks the menu, and it may have come up meanwhile.
            trouble = self._pick(Restart(self.devices, self.guard, self.hands, ended).run(), wanted)

        def has_switched(new: Placement, state: State) -> bool:
            return new.difficulty is wanted and state is State.FRESH

        if not trouble and (new := self._steady(idle, _LONGEST, has_switched)):
            return new
        raise StoppedError(Cause.NO_SWITCH, (trouble or _UNCHANGED).format(wanted.name.title()))

    def _steady(self, old: Placement, seconds: float, suits: Callable[[Placement, State], bool]) -> Placement | None:
        """The board in the old one's place, once two looks in a row find that it suits. A new one takes some frames."""
        before: Placement | None = None

        def objection(new: Placement) -> Hindrance | None:
            nonlocal before
            if not old.overlaps(new):
                return _UNSUITABLE
            earlier, before = before, new if suits(new, new.read(new.found_in).state) else None
            if self.guard.person.busy:
                return BUSY
            return _UNSUITABLE if not before else None if earlier and new.resembles(earlier) else _UNCONFIRMED

        watcher = Watcher(self.devices.screen, self.devices.clock, old.tolerance, rest=self.guard.sleep, thin=True)
        try:
            return watcher.wait_for(seconds, old.region, objection)
        except WaitedInVainError:
            return None

    def _pick(self, placement: Placement, wanted: Difficulty) -> str | None:
        """Open the list and click its item. Returns what went wrong, if anything."""
        presses, pressed_at, before = 0, -inf, None
        for now, menu in self._sights_of_menu(placement):
            steady, before = menu == before, menu
            if not (menu and steady) or self.guard.person.busy:
                continue
            if menu.items:
                if self.hands.press(placement, placement.point(*menu.items[list(DIFFICULTIES).index(wanted.name)])):
                    return None
            elif presses < _PRESSES and now - pressed_at > _BUTTON_PATIENCE:
                if not self.hands.press(placement, placement.point(*menu.button)):
                    continue
                presses, pressed_at = presses + 1, now
        return _SHUT if presses else _HIDDEN

    def _sights_of_menu(self, placement: Placement) -> Iterator[tuple[float, Menu | None]]:
        """A menu under a dialog's backdrop is not seen, however well it shows through."""
        screen = self.devices.screen
        page = PageRegion.over(placement, screen.monitors(), ABOVE)
        plain = None
        for now in self._steps(_LONGEST):
            frame = screen.grab(page.region, placement.step)
            grid = page.grid_in(frame)
            shade = header_colour(frame, grid)
            plain = shade if plain is None else plain
            clear = shade is not None and plain is not None and gap(shade, plain) <= _SAME_SHADE
            yield now, find_menu(frame, grid) if clear else None

    def _steps(self, seconds: float) -> Iterator[float]:
        """The time of each look. The wait for a hand to leave the mouse does not count."""
        clock = self.devices.clock
        start = clock.now()
        while clock.now() < max(start, self.guard.person.resting_from) + seconds:
            yield clock.now()
            self.guard.sleep(_STEP)
