"""Opens the practice game in a real window. Like a browser, it runs in a process of its own.

That process (`window_process`) prints one JSON object a line: where its cells are, each finished game, and each split
click. It ends when its stdin closes, so it cannot outlive us.
"""

import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from tempfile import TemporaryFile
from threading import Condition, Thread

import bot
from bot.board import Board, Difficulty
from bot.desktop.system import opencv_cure
from bot.devices import Rect
from bot.errors import BotError
from bot.games.practice.panels import sized
from bot.games.practice.round import FinishedRound

_OPENING_TIME = 30.0  # seconds
_CLOSING_TIME = 2.0


class NoWindowError(BotError):
    """The window did not open, or it cannot be seen."""


class Window:
    """What the window has reported. It is for the judge: the player gets only pixels."""

    def __init__(self) -> None:
        self.area: Rect | None = None  # of the cells on the screen, when it opened or last changed its board
        self.results: list[FinishedRound] = []
        self.split_clicks = 0  # buttons that were released away from where they were pressed
        self._closed = False
        self._news = Condition()

    def wait_for_results(self, games: int, timeout: float = 2.0) -> list[FinishedRound]:
        """The results so far, once there are that many, or the time is up, or the window has closed."""
        with self._news:
            self._news.wait_for(lambda: len(self.results) >= games or self._closed, timeout)
            return list(self.results)

    def wait_until_open(self) -> bool:
        with self._news:
            self._news.wait_for(lambda: self.area or self._closed, _OPENING_TIME)
            return self.area is not None

    def listen(self, lines: Iterable[str]) -> None:
        # OpenCV's libraries may print too.
        for report in (json.loads(line) for line in lines if line.startswith("{")):
            with self._news:
                if "area" in report:
                    self.area = Rect(*report["area"])
                elif "split" in report:
                    self.split_clicks += 1
                else:
                    report.update(difficulty=sized(Board(*report["difficulty"])), mines=frozenset(report["mines"]))
                    self.results.append(FinishedRound(**report))
                self._news.notify_all()
        with self._news:
            self._closed = True
            self._news.notify_all()


@contextmanager
def practice_window(difficulty: Difficulty, seed: int = 0, *, fair: bool = True) -> Iterator[Window]:
    """Yield once the game is on the screen, and close it afterwards."""
    order = json.dumps({"board": astuple(difficulty.board), "seed": seed, "fair": fair})
    with (
        TemporaryFile("w+", errors="replace") as complaints,
        subprocess.Popen(
            [sys.executable, "-m", "bot.games.practice.window_process", order],
            cwd=Path(bot.__file__).parents[1],  # so that it runs this same copy of the package
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=complaints,
            text=True,
            errors="replace",
        ) as process,
    ):
        assert process.stdin and process.stdout
        window = Window()
        listener = Thread(target=window.listen, args=[process.stdout], daemon=True)
        listener.start()
        try:
            if not window.wait_until_open():
                complaints.seek(0)
                raise NoWindowError(_why_not_open(complaints.read()))
            yield window
        finally:
            process.stdin.close()
            listener.join(_CLOSING_TIME)
            process.kill()
            listener.join()


def _why_not_open(complaints: str) -> str:
    lines = [line.strip() for line in complaints.splitlines() if line.strip()]
    # Qt names the cause first, and Python last.
    cause = lines[-1 if "Traceback" in complaints else 0].rstrip(".") if lines else "it did not answer"
    return f"cannot open the practice window ({cause}). It needs a desktop, and OpenCV's windows. {opencv_cure()}"
