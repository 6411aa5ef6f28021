"""A run of the bot: one game after another, each with its recording."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.board import Position
from bot.devices import Devices
from bot.errors import BotError
from bot.formats.settings import APPLICATION, Settings
from bot.player.clicker import Clicker
from bot.player.guard import Guard
from bot.player.loop import Outcome, Play, Style
from bot.player.recorder import Recorder
from bot.player.restart import restart
from bot.tracker.placement import Placement


@dataclass(frozen=True)
class Session:
    devices: Devices
    say: Callable[[str], None]
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    flags: bool = False
    guessing: bool = True
    record: Path | None = None
    show: Callable[[Position], None] | None = None

    def play(self, view: Placement, games: int = 1) -> Iterator[Outcome]:
        """Play the game in view, or the next if that one is over, and then more."""
        guard = Guard(self.devices)
        clicker = Clicker(self.devices, guard, self.settings)
        style = Style(self.settings.delay, self.flags, self.guessing)
        for number in range(1, games + 1):
            if number > 1 or view.is_over(self.devices.screen.grab(view.region)):
                view = restart(self.devices, guard, clicker, view.tolerance)
            with Recorder(whole=bool(self.record)) as recorder:
                ending = "stopped"
                try:
                    outcome = Play(self.devices, guard, clicker, view, style, recorder, self.show).run()
                    ending = outcome.result
                finally:
                    self._keep(recorder, ending, number if games > 1 else None)
            yield outcome

    def _keep(self, recorder: Recorder, ending: str, number: int | None) -> None:
        if recorder.empty or not (self.record or recorder.suspect):
            return
        try:
            path = self.record or _report_path()
            if self.record and number:
                path = path.with_stem(f"{path.stem}-{number}")
            recorder.save(path, self.settings.tolerance, ending)
        except (BotError, OSError) as error:  # the game's own result matters more
            self.say(f"The recording could not be saved: {error}")
        else:
            what = "The game is" if self.record else "Something looked wrong, so the last seconds are"
            self.say(f"{what} recorded in {path}. `python -m bot replay` opens it.")


def _report_path() -> Path:
    from platformdirs import user_state_path

    folder = user_state_path(APPLICATION, appauthor=False, ensure_exists=True)
    return folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 10**6 % 1000:03}.zip"
