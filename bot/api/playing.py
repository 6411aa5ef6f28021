"""Plays the game that is on the screen."""

import logging
import os
from dataclasses import dataclass
from functools import partial
from numbers import Real
from pathlib import Path

from bot import turns
from bot.api.strategy import Strategy, ask
from bot.board import DIFFICULTIES, State
from bot.desktop import open_desktop
from bot.errors import BotError
from bot.formats.files import check_output
from bot.formats.recording import RECORDING
from bot.formats.settings import load_settings
from bot.limits import LONGEST_WAIT
from bot.player.actions import Style
from bot.session.session import Session


@dataclass(frozen=True)
class Result:
    """A game that was played to its end."""

    state: State
    difficulty: str | None  # None for a board that has no name
    seconds: float
    clicks: int
    guesses: int

    @property
    def won(self) -> bool:
        return self.state is State.WON


def play(
    difficulty: str | None = None,
    *,
    wait: float = 30,
    flags: bool = False,
    guess: bool = True,
    chords: bool = True,
    record: str | os.PathLike[str] | None = None,
    strategy: Strategy | None = None,
) -> Result:
    """Play one game with the real mouse: the one on screen, or the next if that is over.

    `difficulty` refuses any other board. It waits up to `wait` seconds for one to come into view.
    `strategy(snapshot)` chooses the digs in place of our solver, and returns `(row, column)` or a list of those.
    """
    wanted = DIFFICULTIES.get(str(difficulty).lower())
    if difficulty is not None and not wanted:
        raise BotError(f"there is no difficulty {difficulty!r}. Choose from {', '.join(DIFFICULTIES)}, or give none.")
    if not (isinstance(wait, Real) and 0 <= wait <= LONGEST_WAIT):
        raise BotError(f"wait cannot be {wait!r}. Give a number of seconds from 0 to {LONGEST_WAIT:,}.")
    if strategy is not None and not callable(strategy):
        raise BotError(f"strategy cannot be {strategy!r:.60}. Give a function that takes a Snapshot.")
    if strategy is not None and (flags or not guess):
        raise BotError("a strategy chooses every click, so it cannot go with flags=True or guess=False.")
    recording = None if record is None else Path(record)
    if recording:
        check_output(recording, RECORDING)
    settings = load_settings()
    say = logging.getLogger("bot").info

    chooser = None if strategy is None else partial(ask, strategy)
    style = Style(flags=flags, guessing=guess, chords=chords, strategy=chooser)
    with turns.playing(), open_desktop() as devices:
        session = Session(devices, say, settings, style=style, record=recording)
        placement = session.find_board(wanted, wait)
        (outcome,) = session.play(placement)
    name = outcome.difficulty.name if outcome.difficulty else None
    return Result(outcome.result, name, outcome.seconds, outcome.clicks, outcome.guesses)
