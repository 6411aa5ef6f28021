"""Games that the bot sets up for itself, for `demo` and `benchmark`."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bot.board import Difficulty
from bot.cli import settings as desktop_options
from bot.desktop import has_desktop, uses_portal
from bot.desktop.system import why_no_window
from bot.devices import Devices, Rect
from bot.errors import BotError
from bot.games.practice.desk import plain_desk
from bot.games.practice.game import PracticeGame
from bot.games.practice.round import FinishedRound
from bot.games.practice.window import practice_window
from bot.games.race import Lap

if TYPE_CHECKING:
    from bot.games.saved_page import SavedPage


@dataclass(frozen=True)
class Match:
    """One fresh game. The player gets the devices and the place; the rest is for the judge."""

    devices: Devices
    place: Rect | None
    lap: Callable[[], Lap]
    result: Callable[[], FinishedRound | None] = lambda: None


Arena = Callable[[Difficulty, int], AbstractContextManager[Match]]  # a difficulty and a seed in


def why_in_memory(args: argparse.Namespace) -> str | None:
    """Why the practice game gets no window, if that is known before trying."""
    if args.in_memory:
        return "No window is wanted."
    if uses_portal(args.allow_wayland):
        return "Wayland lets no window say where it is."
    return why_no_window() or (None if args.allow_wayland or has_desktop() else "There is no desktop for a window.")


@contextmanager
def open_arena(
    args: argparse.Namespace, *, in_memory: bool, fair: bool = True, page: Path | None = None
) -> Iterator[Arena]:
    if in_memory:
        yield partial(_in_memory, fair)
        return
    with desktop_options.open_devices(args) as devices:
        if page is None:
            yield partial(_in_window, devices, fair)
            return
        with open_saved_page(page, args.throttle) as browser:

            @contextmanager
            def on_page(difficulty: Difficulty, seed: int) -> Iterator[Match]:
                browser.new_game(difficulty, seed)
                yield Match(devices, None, browser.lap)

            yield on_page


def open_saved_page(folder: Path, throttle: float) -> AbstractContextManager["SavedPage"]:
    try:
        from bot.games.saved_page import open_page
    except ImportError as error:
        raise BotError("--page needs Playwright. Install it with: pip install playwright") from error
    return open_page(folder, throttle)


@contextmanager
def _in_memory(fair: bool, difficulty: Difficulty, seed: int) -> Iterator[Match]:
    game = PracticeGame(difficulty, seed, fair=fair)
    yield _practice_match(plain_desk(game), None, lambda: game.results)


@contextmanager
def _in_window(devices: Devices, fair: bool, difficulty: Difficulty, seed: int) -> Iterator[Match]:
    with practice_window(difficulty, seed, fair=fair) as window:
        yield _practice_match(devices, window.area, partial(window.wait_for_results, 1))


def _practice_match(devices: Devices, place: Rect | None, results: Callable[[], list[FinishedRound]]) -> Match:
    def result() -> FinishedRound | None:
        return next(iter(results()), None)

    def lap() -> Lap:
        game = result()
        return Lap(game.seconds if game and game.won else None, ended=bool(game))

    return Match(devices, place, lap, result)
