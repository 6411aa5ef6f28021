"""A run of the bot: one game after another, each with its recording."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from bot import solver
from bot.board import Board, Difficulty, Position, State, has
from bot.camera import Camera
from bot.devices import Devices
from bot.formats.files import check_output, numbered
from bot.formats.recording import RECORDING
from bot.formats.settings import Settings
from bot.player.actions import Style
from bot.player.guard import Guard
from bot.player.hands import Hands
from bot.player.loop import Listener, Step, play_game
from bot.player.stops import Cause, Stop, StoppedError
from bot.recording.recorder import Recorder
from bot.recording.timings import Timings
from bot.session.restart import restart
from bot.session.search import wait_for_board
from bot.tracker import Placement, Tracker
from bot.vision import Total

if TYPE_CHECKING:
    from bot.recording.film import Film

_APPLAUSE = 1.5  # seconds for which a tour lets an ending be seen


@dataclass(frozen=True)
class Outcome:
    difficulty: Difficulty | None
    board: Board
    result: State
    seconds: float  # from the first click until the end was seen
    clicks: int
    guesses: int
    fatal_guess: "solver.Move | None"
    blame: str | None  # for a loss that was no guess
    timings: Timings


@dataclass(frozen=True)
class Session:
    devices: Devices
    say: Callable[[str], None]
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    flags: bool = False
    guessing: bool = True
    record: Path | None = None
    show: Callable[[Position], None] | None = None
    chords: bool = True
    pace: float = 0
    listeners: Sequence[Listener] = ()
    film: "Film | None" = None

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.devices)

    @cached_property
    def hands(self) -> Hands:
        return Hands(self.devices, self.guard, self.settings)

    def find_board(self, difficulty: Difficulty | None, seconds: float) -> Placement:
        """Meanwhile the guard sees whether the user's hand has come to rest."""
        return wait_for_board(self.devices, difficulty, seconds, self.say, self.settings.tolerance, guard=self.guard)

    def play(self, placement: Placement, games: int = 1, difficulties: Sequence[Difficulty] = ()) -> Iterator[Outcome]:
        """Play the game in view, or the next if that one is over, and then more.

        With `difficulties`, it plays so many games of each, and picks them in the game's menu.
        """
        refuse_touch(placement)
        plan: list[Difficulty | None] = [each for each in difficulties for _ in range(games)] or [None] * games
        records = [numbered(self.record, index + 1, len(plan)) if self.record else None for index in range(len(plan))]
        for path in filter(None, records):
            check_output(path, RECORDING)
        for number, (wanted, record) in enumerate(zip(plan, records, strict=True)):
            if wanted and wanted is not placement.difficulty:
                placement = self._switch(wanted, placement, after_ours=number > 0)
            elif number or placement.is_over(placement.found_in):
                placement = restart(self.devices, self.guard, self.hands, placement)
            outcome, placement = self.play_one(placement, record)
            if not outcome.clicks:  # it was over already, under the last of its turf
                outcome, placement = self.play_one(restart(self.devices, self.guard, self.hands, placement), record)
            yield outcome
            if self.film:
                self.film.celebrate(placement)

    def play_one(self, placement: Placement, record: Path | None) -> tuple[Outcome, Placement]:
        """Also returns where the board is by the end."""
        self._check_total(placement)
        style = Style(self.settings.delay, self.pace, self.flags, self.guessing, self.chords)
        camera = Camera(self.film or self.devices.screen, self.devices.clock, self.devices.await_drawing)
        timings = Timings(self.devices.clock)
        self.hands.new_game()
        with Recorder(record, self.say) as recorder:
            listeners = [timings.hear, recorder.hear, *self.listeners]
            listeners += [partial(_show_news, self.show)] if self.show else []
            listeners += [self.film.start(placement)] if self.film else []
            last = play_game(camera, Tracker(placement, timings.book), self.hands, style, listeners, timings.book)
            if isinstance(stop := last.decision.ending, Stop):
                raise StoppedError(stop.reason, stop.detail or self._cure(stop.reason, last.placement), stop.guess)
            outcome = self._outcome(last, timings)
            recorder.suspect |= bool(outcome.blame)
        return outcome, last.placement

    def _switch(self, wanted: Difficulty, placement: Placement, after_ours: bool) -> Placement:
        from bot.session.switch import Switch

        if after_ours and not self.film:
            self.guard.sleep(_APPLAUSE)
        return Switch(self.devices, self.guard, self.hands).to(wanted, placement)

    def _check_total(self, placement: Placement) -> None:
        if placement.scene.total is Total.UNKNOWN:
            words = "the number of mines is unknown, as its counter cannot be read. Bring the header into view."
            raise StoppedError(Cause.WRONG_BOARD, words)

    def _outcome(self, last: Step, timings: Timings) -> Outcome:
        seen, ledger, placement = last.seen, self.hands.ledger, last.placement
        assert seen.result
        fatal, blame = None, None
        if seen.result is State.LOST:
            unopened = (
                solver.Move(cell, risk) for cell, risk in ledger.guesses.items() if not has(seen.known.opened, cell)
            )
            fatal = next(unopened, None)
            if seen.moves and not fatal:
                blame = "The board moved while clicks were on their way, and one of them hit a mine."
            elif not fatal:
                cure = self._pixel_fix_cure() or "If the board did not move, run `calibrate`."
                blame = f"That was no guess: a click went astray, or the board moved under it. {cure}"
        counts = timings.seconds, ledger.clicks, len(ledger.guesses)
        return Outcome(placement.difficulty, placement.board, seen.result, *counts, fatal, blame, timings)

    def _cure(self, reason: Cause, placement: Placement) -> str:
        if reason is Cause.FROZEN:
            return self._pixel_fix_cure()
        if reason is Cause.NO_EFFECT:
            usual = "Check that the game is in front and not frozen. If it is fine, run `calibrate`."
            veil = "The page looks dimmed or tinted: if a dialog is open, close it. " * placement.scene.palette.tinted
            return veil + (self.devices.mouse.why_ignored() or self._pixel_fix_cure() or usual)
        return ""

    def _pixel_fix_cure(self) -> str:
        across, down = self.settings.pixel_fix
        words = f"Every click is moved by pixelFix = [{across}, {down}]. Try --pixel-fix 0 0, or run `calibrate` again."
        return words if across or down else ""


def refuse_touch(placement: Placement) -> None:
    if placement.scene.touch:
        raise StoppedError(
            Cause.WRONG_BOARD,
            "this is the game's layout for phones and tablets, where a tap opens a menu and not the cell. "
            "Ask the browser for the desktop site, or get a move with `python -m bot hint`.",
        )


def _show_news(show: Callable[[Position], None], step: Step) -> None:
    seen = step.seen
    if seen.result is State.WON:
        show(seen.known.completed())
    elif seen.news_at == seen.time:
        show(seen.known.seen())
