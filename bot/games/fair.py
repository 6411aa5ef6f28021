"""Deals that logic can finish, or at least begin."""

from functools import partial
from random import Random

from bot.board import Board, Cell, State
from bot.errors import BotError
from bot.games.autoplay import Autoplayer
from bot.games.rules import GOOGLE_CLEARING, Game, deal
from bot.solver import QUICK, Level, prove

MOST_CELLS_DEALT = 500_000  # about 1,000 tries on Hard, where one in ten is fair


def fair_deal(
    board: Board, first: Cell, random: Random, clearing: int = GOOGLE_CLEARING, level: Level = Level.COUNTING
) -> frozenset[Cell]:
    """Deal until the solver, at `level`, finishes from the first dig without a guess."""
    tries = min(max(MOST_CELLS_DEALT // board.size, 1), 5_000)
    for _ in range(tries):
        mines = deal(board, first, random, clearing)
        if is_fair(board, mines, first, level):
            return mines
    raise BotError(
        f"none of {tries:,} deals of {board.mines} mines could be finished without a guess. Use fewer mines."
    )


def opening_deal(board: Board, first: Cell, random: Random) -> frozenset[Cell]:
    """Google's opening, for one of its boards: a clearing round the first dig, and a safe move after it."""
    while True:
        game = Game(board, partial(deal, board, random=random))
        game.dig(first)
        if game.state.ended or prove(game.position()).safe:
            return game.mines


def is_fair(board: Board, mines: frozenset[Cell], first: Cell, level: Level = Level.COUNTING) -> bool:
    game = Game(board, lambda _: mines)
    game.dig(first)
    Autoplayer(game, level, QUICK).dig_proved()
    return game.state is State.WON
