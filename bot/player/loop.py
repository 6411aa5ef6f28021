"""Plays one game: look, take in, prove, click, and look again."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from bot.board import Cell, Difficulty, Position, State
from bot.devices import Devices
from bot.errors import BotError
from bot.player.clicker import Clicker
from bot.player.guard import Guard
from bot.player.lookout import Lookout
from bot.player.memory import MismatchError
from bot.player.recorder import Recorder
from bot.player.tactics import first_dig, order_digs
from bot.player.timings import Timings
from bot.player.watcher import RestartedError
from bot.solver import Contradiction, Move, guess
from bot.tracker.placement import Placement

# Seconds.
_ANSWER_TIME = 0.7  # by when a lagging page has shown what a click did
_TURF_TIME = 0.3  # by when nearly every open cell has shown some dirt
_TURF_LIFE = 1.0
_STALL = 2.2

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
        view: Placement,
        style: Style,
        recorder: Recorder,
        show: Callable[[Position], None] | None = None,
    ) -> None:
        self._guard, self._clicker, self._style, self._recorder, self._show = guard, clicker, style, recorder, show
        self._timings = Timings(devices.clock)
        self._lookout = Lookout(devices, view, self._timings, recorder)
        self._last_seen = self._lookout.memory  # the lookout's is wiped when the game's end hides the board
        self._progress_at = self._timings.now
        self._disturbed_at = self._timings.now  # until then, cells may have been dug that we did not choose
        self._hold_until = -inf
        self._guess: Move | None = None
        self._gamble: Move | None = None  # the guess that has been dug and not yet seen open
        self._guessed: set[Cell] = set()
        self._flags_placed: set[Cell] = set()
        self._surprises = 0

    def run(self) -> Outcome:
        lookout = self._lookout
        self._clicker.new_game()
        while True:
            self._guard.check()
            try:
                self._take_in(*lookout.look())
                if lookout.result:
                    return self._outcome(lookout.result)
                self._clear_pointer()
                if lookout.glimpse:
                    self._act()
                elif lookout.search_again():
                    self._start_over()
            except (MismatchError, Contradiction) as surprise:
                self._recover(surprise)
            lookout.rest()

    def _take_in(self, opened: list[Cell], read: list[Cell]) -> None:
        if not (opened or read):
            return
        if self._gamble and self._gamble.cell in opened:
            self._gamble = None
        timings = self._timings
        # The first dig's own cell may stay under turf for longer than the rest of its opening.
        first = timings.nothing_open
        self._clicker.saw_open([*opened, *self._clicker.pending] if first else opened, timings.now)
        if timings.note("open", opened) + timings.note("read", read):
            self._progress_at = timings.now
        self._last_seen = self._lookout.memory
        seen = self._last_seen.seen()
        self._recorder.add_reading(seen)
        if self._show:
            self._show(seen)

    def _act(self) -> None:
        memory, clicker, timings = self._lookout.memory, self._clicker, self._timings
        clicker.saw_flags(memory.flagged)
        resting = timings.now < clicker.last_click_at + self._style.delay
        if memory.news and not resting:
            proved = memory.deduce()
            timings.book("solve")
            timings.note("proved", proved)
        if self._guard.hand_on_mouse() or timings.now < self._hold_until:
            self._progress_at = self._disturbed_at = timings.now
        elif timings.now - self._progress_at > _STALL + self._style.delay:
            raise clicker.why_unanswered() or BotError(
                "some cells cannot be read. Check the screen with `calibrate`, or try another --tolerance."
            )
        elif not memory.opened.any():
            self._open_board()
        elif self._click_proved() or resting:
            pass
        elif awaited := memory.awaited():
            if timings.now - self._progress_at > _TURF_TIME / 3:
                self._take_in([], self._lookout.study(awaited))
        elif not (memory.to_dig or memory.news):
            self._take_a_chance()

    def _open_board(self) -> None:
        if self._timings.nothing_open:
            self._dig([first_dig(self._lookout.view.difficulty)], "first")
        elif self._timings.now - self._progress_at > _ANSWER_TIME:
            raise RestartedError

    def _click_proved(self) -> bool:
        memory, clicker, now = self._lookout.memory, self._clicker, self._timings.now
        # A flood stops at a flag, so a cell beside a blank may need a dig after all.
        ready = {cell for cell in memory.to_dig if clicker.is_due(cell, now)}
        if ready and now - self._progress_at < _TURF_TIME:
            ready -= memory.flooding()
        # Flags wait for an idle moment, but none can be placed once the game is won.
        finishing = len(memory.mines) == memory.board.mines
        if self._style.flags and clicker.may_flag and (finishing or not ready or self._style.delay) and self._flag():
            return True
        if not ready:
            return False
        under_way = clicker.under_way(now)
        return self._dig(order_digs(memory, ready, under_way, hurried=not self._style.delay), "proved")

    def _take_a_chance(self) -> None:
        memory = self._lookout.memory
        if self._guess and not memory.opened[self._guess.cell]:
            if self._dig([self._guess.cell], "guess"):
                self._gamble = self._guess
                self._guessed.add(self._guess.cell)
        elif self._all_has_shown():
            move = guess(memory.position())
            self._progress_at = self._timings.book("solve")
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

    def _all_has_shown(self) -> bool:
        """Turf may hide the whole of an open cell, and with it the fact that there is more to read.

        Once our digs are seen open, their floods hide nothing: each cell of one is proved by a blank, and so awaited.
        """
        opened, timings = self._lookout.memory.opened, self._timings
        if all(opened[cell] for cell in timings.stages["clicked"]):
            return timings.now - self._disturbed_at > _TURF_TIME
        return timings.now - self._progress_at > _TURF_LIFE

    def _dig(self, cells: list[Cell], why: str) -> bool:
        memory, glimpse, clicker = self._lookout.memory, self._lookout.glimpse, self._clicker
        assert glimpse
        before = clicker.clicks
        for cell in sorted(cells, key=memory.flagged.item) if clicker.untried else cells:
            if not (clicker.room and self._may_click()):
                break
            flagged = bool(memory.flagged[cell] and glimpse.flagged[cell])
            if clicker.is_due(cell, self._timings.now) and (glimpse.grassy[cell] or flagged):
                if flagged or (why == "first" and memory.flagged.any()):  # the first dig throws every flag off
                    self._lookout.expect_flying_flags()
                clicker.dig(self._lookout.view, cell, flagged)
                memory.flagged[cell] = False
                self._timings.note_dig(cell, clicker.last_click_at)
                self._recorder.add_click(clicker.last_click_at, cell, why)
        self._timings.book("click")
        return clicker.clicks > before

    def _flag(self) -> bool:
        memory, glimpse = self._lookout.memory, self._lookout.glimpse
        assert glimpse
        bare = [cell for cell in sorted(memory.mines - self._flags_placed) if glimpse.grassy[cell]]
        for cell in bare:
            if not self._may_click():
                break
            if not memory.flagged[cell]:
                self._clicker.flag(self._lookout.view, cell)
                self._recorder.add_click(self._clicker.last_click_at, cell, "flag")
            self._flags_placed.add(cell)
        self._timings.book("click")
        return bool(bare)

    def _may_click(self) -> bool:
        self._guard.check()
        return self._lookout.is_fresh() and not self._guard.hand_on_mouse()

    def _clear_pointer(self) -> None:
        """Some captures show the pointer, which hides the very number that we are waiting for."""
        pointer = self._guard.pointer
        if pointer and self._lookout.may_be_in_the_way(pointer) and not self._guard.hand_on_mouse():
            self._clicker.park(self._lookout.view)

    def _recover(self, surprise: BotError) -> None:
        self._surprises += 1
        self._recorder.suspect = True
        if self._surprises > _MOST_SURPRISES:
            raise BotError(f"the board contradicts itself, so something is being misread: {surprise}") from surprise
        self._lookout.forget()
        self._start_over()

    def _start_over(self) -> None:
        """Let the clicks that are under way land first, wherever they now do."""
        self._guess = None
        self._progress_at = self._disturbed_at = self._timings.now
        self._hold_until = self._clicker.last_click_at + _ANSWER_TIME
        self._clicker.write_off()

    def _outcome(self, result: State) -> Outcome:
        timings = self._timings
        if self._show and result is State.WON:
            self._show(self._last_seen.complete())
        fatal = self._gamble if result is State.LOST else None
        self._recorder.suspect |= result is State.LOST and not fatal
        difficulty = self._lookout.view.difficulty
        return Outcome(difficulty, result, timings.seconds, self._clicker.clicks, len(self._guessed), fatal, timings)
