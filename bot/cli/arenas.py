"""Practice games that the bot sets up for itself, for `demo` and `benchmark`."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial

from bot import turns
from bot.board import Difficulty
from bot.cli import settings as desktop_options
from bot.desktop import has_desktop, uses_portal
from bot.desktop.system import why_no_window
from bot.devices import Devices, Rect
from bot.games.practice.desk import plain_desk
from bot.games.practice.game import PracticeGame
from bot.games.practice.round import FinishedRound
from bot.games.practice.window import practice_window


@dataclass(frozen=True)
class Match:
    """One fresh game. The player gets the devices and the place."""

    devices: Devices
    place: Rect | None
    results: Callable[[], list[FinishedRound]]  # the game's own account, once it has ended


Arena = Callable[[Difficulty, int], AbstractContextManager[Match]]  # a difficulty and a seed in


def why_in_memory(args: argparse.Namespace) -> str | None:
    """Why the practice game gets no window, if that is known before trying."""
    if args.in_memory:
        return "No window is wanted."
    if uses_portal(args.allow_wayland):
        return "Wayland lets no window say where it is."
    return why_no_window() or (None if args.allow_wayland or has_desktop() else "There is no desktop for a window.")


@contextmanager
def open_arena(args: argparse.Namespace, *, in_memory: bool, fair: bool = True) -> Iterator[Arena]:
    if in_memory:
        yield partial(_in_memory, fair)
    else:
        with turns.playing(), desktop_options.open_devices(args) as devices:
            yield partial(_in_window, devices, fair)


@contextmanager
def _in_memory(fair: bool, difficulty: Difficulty, seed: int) -> Iterator[Match]:
    game = PracticeGame(difficulty, seed, fair=fair)
    yield Match(plain_desk(game), None, lambda: game.results)


@contextmanager
def _in_window(devices: Devices, fair: bool, difficulty: Difficulty, seed: int) -> Iterator[Match]:
    with practice_window(difficulty, seed, fair=fair) as window:
        yield Match(devices, window.area, partial(window.wait_for_results, 1))
