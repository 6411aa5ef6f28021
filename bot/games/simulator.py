"""Plays whole games with a solver alone, ours or a user's, and sums them up."""

import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing import get_context
from typing import NamedTuple, TypeVar

from bot.advice import Judge, Verdict
from bot.board import Cell, Position, State
from bot.errors import BotError
from bot.games.autoplay import Autoplayer
from bot.games.deals import Deal
from bot.games.losses import Loss
from bot.games.rules import Game
from bot.solver import Level, analyse

_Z95 = 1.959964

_Strategy = Callable[[Position], Sequence[Cell]]
_Job = TypeVar("_Job")


class SimulatedGame(NamedTuple):
    won: bool
    guesses: int
    moves: Counter[Level]  # proved digs, by the phase that found them
    seconds: float  # of CPU
    reference_won: bool | None
    loss: Loss | None = None  # only for a strategy


def play(dealt: Deal, level: Level = Level.FULL) -> SimulatedGame:
    start = time.process_time()
    game = _begun(dealt)
    player = Autoplayer(game, level)
    moves, guesses = Counter(player.dig_proved().values()), 0
    while not game.state.ended:
        player.dig_guess()
        guesses += 1
        moves.update(player.dig_proved().values())
    return SimulatedGame(game.state is State.WON, guesses, moves, time.process_time() - start, dealt.reference_won)


def play_against(numbered: tuple[int, Deal], strategy: _Strategy, level: Level) -> SimulatedGame:
    """The strategy's game, with our solver's result on the same deal as its reference. Its digs are not classified."""
    number, dealt = numbered
    start = time.process_time()
    try:
        fatal = _fatal_dig(dealt, strategy)
    except BotError as error:
        raise BotError(f"in game {number:,}, {error}") from error
    seconds = time.process_time() - start
    ours = play(dealt, level).won
    loss = None
    if fatal:
        before, cell = fatal
        verdict = Judge(analyse(before)).verdict(cell)
        loss = Loss(number, dealt._replace(reference_won=ours), before, cell, verdict)
    return SimulatedGame(not fatal, 0, Counter(), seconds, ours, loss)


def _fatal_dig(dealt: Deal, strategy: _Strategy) -> tuple[Position, Cell] | None:
    """Let the strategy play. If it loses, return the position that it was last shown, and the mine that it dug."""
    game = _begun(dealt)
    while not game.state.ended:
        shown = game.position()
        for cell in strategy(shown):
            game.dig(cell)
            if game.state is State.LOST:
                return shown, cell
    return None


def _begun(dealt: Deal) -> Game:
    game = Game(dealt.board, lambda _: dealt.mines)
    game.dig(dealt.first)
    return game


def play_all(deals: Iterable[_Job], player: Callable[[_Job], SimulatedGame], jobs: int) -> Iterator[SimulatedGame]:
    """The results, in the order of the deals."""
    if jobs == 1:
        yield from map(player, deals)
        return
    # Ctrl-C is for this process to answer; leaving the block ends the workers.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(player, deals, chunksize=2)


@dataclass
class Summary:
    games: int = 0
    won: int = 0
    guesses: int = 0
    seconds: float = 0
    moves: Counter[Level] = field(default_factory=Counter)
    compared: Counter[tuple[bool, bool]] = field(default_factory=Counter)  # by whether we, and the reference, won
    verdicts: Counter[Verdict] = field(default_factory=Counter)

    def add(self, result: SimulatedGame) -> None:
        self.games += 1
        self.won += result.won
        self.guesses += result.guesses
        self.seconds += result.seconds
        self.moves += result.moves
        if result.loss:
            self.verdicts[result.loss.verdict] += 1
        if result.reference_won is not None:
            self.compared[result.won, result.reference_won] += 1

    @property
    def reference_won(self) -> int:
        return self.compared[True, True] + self.compared[False, True]


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% interval for a win rate."""
    middle = won + _Z95**2 / 2
    spread = _Z95 * sqrt(won * (games - won) / games + _Z95**2 / 4)
    scale = games + _Z95**2
    return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)
