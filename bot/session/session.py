"""A run of the bot: one game after another, each with its recording."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bot.board import Difficulty
from bot.camera import Camera
from bot.devices import Devices, Rect
from bot.formats.files import check_output, numbered
from bot.formats.recording import RECORDING
from bot.formats.settings import Settings
from bot.player.actions import Style
from bot.player.guard import Guard
from bot.player.hands import Hands, IdleHands
from bot.player.loop import Listener, Step, play_game
from bot.player.stops import Cause, Stop, StoppedError
from bot.player.strategy import until_dug
from bot.recording.recorder import Recorder
from bot.recording.timings import Timings
from bot.session.outcome import Outcome, cure_for, outcome_of
from bot.session.restart import Restart
from bot.session.start import Start, refuse_other, refuse_touch
from bot.tracker import Placement, Tracker
from bot.watcher import Objection, WaitedInVainError, Watcher

if TYPE_CHECKING:
    from bot.recording.film import Film

_APPLAUSE = 1.5  # seconds for which a tour lets an ending be seen


@dataclass(frozen=True)
class Session:
    devices: Devices
    say: Callable[[str], None]
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    _: KW_ONLY
    style: Style = Style()  # noqa: RUF009 (so is this); the settings give its delay
    mines: int | None = None  # the user's word, in place of the game's counter
    record: Path | None = None
    listeners: Sequence[Listener] = ()
    film: "Film | None" = None

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.devices)

    @cached_property
    def hands(self) -> Hands:
        return Hands(self.devices, self.guard, self.settings)

    def find_board(self, difficulty: Difficulty | None, seconds: float, within: Rect | None = None) -> Placement:
        """Wait for a game that is not over, and that answers the pointer. `start.py` has the rules."""
        start = Start(self.devices, self.guard, self.hands, self.settings, difficulty, within)
        return self._wait_for(seconds, within, start.objection)

    def play(self, placement: Placement, games: int = 1, difficulties: Sequence[Difficulty] = ()) -> Iterator[Outcome]:
        """Play the game that `find_board` has found, and then more.

        With `difficulties`, it plays so many games of each, and picks them in the game's menu.
        """
        self.guard.playing = True
        plan: list[Difficulty | None] = [each for each in difficulties for _ in range(games)] or [None] * games
        records = [numbered(self.record, index + 1, len(plan)) if self.record else None for index in range(len(plan))]
        for path in filter(None, records):
            check_output(path, RECORDING)
        for number, (wanted, record) in enumerate(zip(plan, records, strict=True)):
            if wanted and wanted is not placement.difficulty:
                placement = self._switch(wanted, placement, after_ours=number > 0)
            elif number:
                placement = Restart(self.devices, self.guard, self.hands, placement).run()
            outcome, placement = self.play_one(placement, record)
            yield outcome
            if self.film:
                self.film.celebrate(placement, outcome.result, outcome.seconds)

    def play_one(self, placement: Placement, record: Path | None) -> tuple[Outcome, Placement]:
        """Also returns where the board is by the end."""
        placement, timings = self._with_total(placement), Timings(self.devices.clock)
        strategy = self.style.strategy and until_dug(self.style.strategy)
        style = replace(self.style, delay=self.settings.delay, strategy=strategy)
        self.hands.new_game()
        with Recorder(record, self.say) as recorder:
            listeners = [timings.hear, recorder.hear, *self.listeners]
            listeners += [self.film.start(placement)] if self.film else []
            tracker = Tracker(placement, timings.book, eager=not strategy)
            last = play_game(self._camera(), self._watcher(), tracker, self.hands, style, listeners, timings.book)
            self._check_ending(placement, last)
            outcome = outcome_of(last, self.hands.ledger, self.settings, timings)
            recorder.suspect |= bool(outcome.blame)
        return outcome, last.placement

    def preview(self, difficulty: Difficulty | None, seconds: float) -> Step | Placement:
        """Play as far as the first digs, but touch nothing. A game that is over gives only its board."""
        placement = self._wait_for(seconds)
        refuse_touch(placement)
        refuse_other(placement, difficulty)
        if placement.over:
            return placement
        placement = self._with_total(placement)
        style = replace(self.style, delay=1, pace=0, flags=False)  # the classic method holds no dig back

        def has_digs(step: Step) -> bool:
            return step.seen.settled and any(action.act.digs for action in step.decision.actions)

        hands = IdleHands(self.devices, self.guard, self.settings)
        last = play_game(self._camera(), self._watcher(), Tracker(placement), hands, style, until=has_digs)
        self._check_ending(placement, last)
        return last

    def _wait_for(self, seconds: float, near: Rect | None = None, objection: Objection | None = None) -> Placement:
        try:
            placement = self._watcher().wait_for(seconds, near, objection)
        except WaitedInVainError as error:
            raise StoppedError(Cause(error.hindrance.stop), str(error), whole=True) from None
        return placement if self.mines is None else placement.with_mines(self.mines)

    def _watcher(self) -> Watcher:
        return Watcher(
            self.devices.screen, self.devices.clock, self.settings.tolerance, self.say, self.guard.sleep, thin=True
        )

    def _camera(self) -> Camera:
        return Camera(self.devices.screen, self.devices.clock, self.devices.await_drawing)

    def _check_ending(self, first: Placement, last: Step) -> None:
        if last.placement.board != first.board:
            for assumption in last.placement.scene.mine_total.assumptions:
                self.say(str(assumption))
        if isinstance(stop := last.decision.ending, Stop):
            cure = stop.detail or cure_for(stop.reason, last, self.devices)
            raise StoppedError(stop.reason, cure, stop.guess)

    def _switch(self, wanted: Difficulty, placement: Placement, after_ours: bool) -> Placement:
        from bot.session.switch import Switch  # the menu's reader is not needed for a first dig

        if after_ours and not self.film:
            self.guard.sleep(_APPLAUSE)
        return Switch(self.devices, self.guard, self.hands).to(wanted, placement)

    def _with_total(self, placement: Placement) -> Placement:
        if self.mines is not None:
            return placement.with_mines(self.mines)
        if placement.scene.mine_total.mines is None:
            raise StoppedError(
                Cause.WRONG_BOARD,
                "the number of mines is unknown, because the game's counter cannot be read. "
                "Bring the header into view, or give --mines.",
            )
        return placement
