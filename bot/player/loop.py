"""Plays one game: look, take in, prove, click, and look again."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import numpy as np

from bot.board import Cell, Difficulty, Position, State
from bot.devices import Devices, Frame
from bot.errors import BotError
from bot.player.clicker import Clicker
from bot.player.guard import Guard
from bot.player.memory import MismatchError
from bot.player.recorder import Recorder
from bot.player.search import find_view
from bot.player.tactics import T, first_dig, order_digs
from bot.player.timings import Timings
from bot.player.view import View
from bot.player.watcher import Watcher
from bot.solver import Contradiction, Move, guess
from bot.vision import NoBoardError

# Seconds.
_POLL = T.get("poll", 0.001)
_FRAME_GAP = T.get("gap", 0.009)  # no new frame comes this soon after one, so the browser may have the processor
_FRESH = 0.03  # clicks go out only this long after a grab
_STALLED_GRAB = 0.25  # a grab that took longer may show the past
_FLICKER = 0.15  # a board that is out of sight for longer is searched for
_LOST_SIGHT = 1.5
_ANSWER_TIME = 0.7  # by when a lagging page has shown what a click did
_SLOW_READ = 0.3
_STALL = 2.5

_MOST_SURPRISES = 3


@dataclass(frozen=True)
class Style:
    """How the user wants it played."""

    delay: float = 0
    flags: bool = False
    guessing: bool = True


@dataclass(frozen=True)
class Outcome:
    difficulty: Difficulty
    result: State
    seconds: float  # from the first click until the end was seen
    clicks: int
    guesses: int
    fatal_guess: Move | None
    timings: Timings


class Play:
    def __init__(
        self,
        devices: Devices,
        guard: Guard,
        clicker: Clicker,
        view: View,
        style: Style,
        recorder: Recorder,
        show: Callable[[Position], None] | None = None,
    ) -> None:
        self._screen, self._clock = devices.screen, devices.clock
        self._guard, self._clicker, self._style, self._recorder, self._show = guard, clicker, style, recorder, show
        self._watcher = Watcher(view)
        self._timings = Timings()
        self._frame: Frame | None = None
        self._now = self._grabbed_at = self._changed_at = self._progress_at = self._sighted_at = self._clock.now()
        self._started_at = inf
        self._hold_until = -inf
        self._guess: Move | None = None
        self._guessed: set[Cell] = set()
        self._flags_placed: set[Cell] = set()
        self._surprises = 0
        self._pointer_shows = False

    @property
    def view(self) -> View:
        return self._watcher.view

    def run(self) -> Outcome:
        self._clicker.new_game()
        while True:
            self._guard.check()
            try:
                self._look()
                if self._watcher.result:
                    return self._outcome(self._watcher.result)
                self._clear_pointer()
                if self._watcher.glimpse:
                    self._act()
                else:
                    self._regain_sight()
            except (MismatchError, Contradiction) as surprise:
                self._recover(surprise)
            self._rest()

    def _look(self) -> None:
        asked_at = self._clock.now()
        frame = self._screen.grab(self.view.region)
        self._grabbed_at = self._spent("grab")
        self._timings.grabs += 1
        if self._grabbed_at - asked_at > _STALLED_GRAB:
            self._grabbed_at = -inf
        self._screen.grab_ahead(self.view.region)
        if self._frame is not None and _same(frame, self._frame):
            return
        self._frame, self._changed_at = frame, self._now
        self._timings.frames += 1
        self._recorder.add_frame(self._now, frame, self.view.scene.grid)
        opened, read = self._watcher.see(frame)
        self._took_in(opened, read)
        self._spent("classify")

    def _took_in(self, opened: list[Cell], read: list[Cell]) -> None:
        if not (opened or read):
            return
        # The first dig's own cell may stay under turf for longer than the rest of its opening.
        first = not self._timings.stages["open"]
        self._clicker.saw_open([*opened, *self._clicker.pending] if first else opened, self._now)
        self._timings.note("open", opened, self._now)
        self._timings.note("read", read, self._now)
        self._progress_at = self._now
        position = self._watcher.memory.seen()
        self._recorder.add_reading(position)
        if self._show:
            self._show(position)

    def _act(self) -> None:
        memory, clicker = self._watcher.memory, self._clicker
        self._sighted_at = self._now
        for cell in [cell for cell in clicker.pending if memory.flagged[cell]]:
            clicker.saw_flag(cell)
        resting = self._now < clicker.last_click_at + self._style.delay
        if memory.news and not resting:
            self._timings.note("proved", memory.deduce(), self._spent("solve"))
        if self._guard.hand_on_mouse() or self._now < self._hold_until:
            self._progress_at = self._now
            return
        clicker.check(self._now)
        if not memory.opened.any():
            self._open_board()
        elif self._click_proved() or resting:
            self._progress_at = self._now
        elif awaited := memory.awaited():
            self._await(awaited)
        elif not memory.to_dig:
            self._take_a_chance()
        if self._now - self._progress_at > _STALL:
            raise BotError("the board cannot be read. Check the screen with `calibrate`, or raise --tolerance.")

    def _open_board(self) -> None:
        if not self._timings.stages["open"]:
            self._dig([first_dig(self.view.difficulty)], "first")
        elif self._now - self._progress_at > _ANSWER_TIME:
            raise BotError("the game was restarted. Run it again to play the new one.")

    def _click_proved(self) -> bool:
        memory, clicker, now = self._watcher.memory, self._clicker, self._now
        # A flood stops at a flag, so a cell beside a blank may need a dig after all.
        flooding = memory.beside_blank if now - self._progress_at < _SLOW_READ else ()
        ready = [cell for cell in memory.to_dig if clicker.is_due(cell, now) and cell not in flooding]
        finishing = len(memory.mines) == memory.board.mines
        if self._style.flags and clicker.may_flag and (finishing or not ready or self._style.delay) and self._flag():
            return True
        under_way = [cell for cell in clicker.pending if not clicker.is_due(cell, now)]
        return bool(ready) and self._dig(order_digs(memory, ready, under_way), "proved")

    def _await(self, awaited: list[Cell]) -> None:
        opened_at = self._timings.stages["open"]
        slow = [cell for cell in awaited if self._now - opened_at.get(cell, inf) > _SLOW_READ]
        if (
            slow
            and self._frame is not None
            and self._changed_at >= self._studied_at
            and self._now - self._progress_at > 0.1
        ):
            self._studied_at = self._now + 1e-6
            self._took_in([], self._watcher.study(self._frame, slow))
            self._spent("classify")

    _studied_at = -inf

    def _take_a_chance(self) -> None:
        memory = self._watcher.memory
        if self._guess and not memory.opened[self._guess.cell]:
            if self._dig([self._guess.cell], "guess"):
                self._guessed.add(self._guess.cell)
        elif not memory.news and (self._clicker.clicks or self._now - self._progress_at > _SLOW_READ):
            move = guess(memory.position())
            self._progress_at = self._spent("solve")
            if move.risk == 0:
                memory.mark_safe(move.cell)
            elif self._style.guessing:
                self._guess = move
            else:
                row, column = memory.board.place(move.cell)
                raise BotError(
                    f"no cell is certain, so the game is yours. The best guess is row {row}, column {column} "
                    f"(from 0), with a {move.risk:.0%} chance of a mine."
                )

    def _dig(self, cells: list[Cell], why: str) -> bool:
        memory, glimpse, clicker = self._watcher.memory, self._watcher.glimpse, self._clicker
        assert glimpse
        before = clicker.clicks
        for cell in cells:
            if not self._may_click() or not clicker.room:
                break
            if clicker.is_due(cell, self._now) and (glimpse.grassy[cell] or glimpse.flagged[cell]):
                clicker.dig(self.view, cell, flagged=bool(memory.flagged[cell]))
                memory.flagged[cell] = False
                self._clicked(cell, why)
        self._spent("click")
        return clicker.clicks > before

    def _flag(self) -> bool:
        memory, glimpse = self._watcher.memory, self._watcher.glimpse
        assert glimpse
        bare = [cell for cell in sorted(memory.mines - self._flags_placed) if glimpse.grassy[cell]]
        for cell in bare:
            if not self._may_click():
                break
            if not memory.flagged[cell]:
                self._clicker.flag(self.view, cell)
                self._clicked(cell, "flag")
            self._flags_placed.add(cell)
        self._spent("click")
        return bool(bare)

    def _may_click(self) -> bool:
        self._guard.check()
        return self._clock.now() - self._grabbed_at < _FRESH and not self._guard.hand_on_mouse()

    def _clicked(self, cell: Cell, why: str) -> None:
        time = self._clicker.last_click_at
        if self._started_at == inf:
            self._started_at = self._now = time
            self._timings.work = dict.fromkeys(self._timings.work, 0.0)
        self._recorder.add_click(time, cell, why)
        if why != "flag":
            self._timings.note("clicked", [cell], time)

    def _clear_pointer(self) -> None:
        """Some captures show the pointer, which hides the very number that we are waiting for."""
        glimpse, pointer = self._watcher.glimpse, self._guard.pointer
        if self._guard.hand_on_mouse() or not (pointer and self.view.region.holds(pointer)):
            return
        if glimpse is None or np.count_nonzero(glimpse.clear | self._watcher.card) < len(glimpse.clear):
            self._clicker.park(self.view)

    def _regain_sight(self) -> None:
        """The board has moved, or is covered. Nothing is clicked until it has been found and read anew."""
        unseen_for = self._now - self._sighted_at
        if unseen_for < _FLICKER:
            return
        cause = NoBoardError()
        try:
            view = find_view(self._screen, self.view.tolerance)
        except NoBoardError as error:
            cause = error
        else:
            if view.difficulty is not self.view.difficulty:
                raise BotError(f"the board was changed to {view.difficulty.name}. Run it again to play that one.")
            self._watcher = Watcher(view)
            self._watcher.result = view.scene.panel.state if view.scene.panel else None
        self._start_over()
        if unseen_for > _LOST_SIGHT and not self._watcher.result:
            raise BotError(
                f"the board was moved or covered: {cause.cause}. Bring all of it back into view, and run it again."
            )

    def _recover(self, surprise: BotError) -> None:
        self._surprises += 1
        self._recorder.suspect = True
        if self._surprises > _MOST_SURPRISES:
            raise BotError(f"the board contradicts itself, so something is being misread: {surprise}") from surprise
        self._start_over()

    def _start_over(self) -> None:
        self._watcher.forget()
        self._frame = self._guess = None
        self._progress_at = self._now
        self._hold_until = self._clicker.last_click_at + _ANSWER_TIME
        self._clicker.write_off()

    def _rest(self) -> None:
        if self._clock.now() - self._grabbed_at < _FRESH:  # or else there are clicks that want a fresh sight at once
            quiet = self._now - self._changed_at > 0.1 or self._now < self._clicker.last_click_at + self._style.delay
            self._clock.sleep(max(self._changed_at + _FRAME_GAP - self._clock.now(), _POLL * (4 if quiet else 1)))
        self._spent("wait")

    def _spent(self, work: str) -> float:
        """Book the time since the last booking."""
        now = self._clock.now()
        self._timings.work[work] += now - self._now
        self._now = now
        return now

    def _outcome(self, result: State) -> Outcome:
        memory = self._watcher.memory
        if self._show and result is State.WON:
            self._show(memory.completed())
        fatal = self._guess if result is State.LOST and self._guess and not memory.opened[self._guess.cell] else None
        self._recorder.suspect |= result is State.LOST and not fatal
        seconds = max(self._now - self._started_at, 0)
        clicks, guesses = self._clicker.clicks, len(self._guessed)
        return Outcome(self.view.difficulty, result, seconds, clicks, guesses, fatal, self._timings)


def _same(frame: Frame, other: Frame) -> bool:
    return frame is other or np.array_equal(frame.view(np.uint32), other.view(np.uint32))
