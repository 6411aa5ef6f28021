"""Finds the 50/50s that the position holds, or may come to hold.

Two sets of cells are twins if the mines could lie in either. A watcher is a cell whose number would tell
which. When every watcher is a mine, nothing but a dig can tell, and half of those games are lost.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.board import Board, Cells, each, surroundings
from bot.solver.frontier import Clue, Frontier, span, split

MOST_OPEN_WATCHERS = 2  # a flip that needs more new mines than this is too unlikely to matter


class Flip(NamedTuple):
    heads: Cells
    tails: Cells
    watchers: Cells  # those that are not known to be mines


def possible_flips(board: Board, frontier: Frontier, mines: Cells) -> list[Flip]:
    around = surroundings(board)
    flips = []
    for heads, tails in dict.fromkeys((*_blocks(board, frontier, mines), *_chains(frontier.clues))):
        if heads.bit_count() != tails.bit_count():
            continue
        watchers = _watchers(around, heads, tails) & ~mines
        if not watchers & ~frontier.unknown and watchers.bit_count() <= MOST_OPEN_WATCHERS:
            flips.append(Flip(heads, tails, watchers))
    return flips


def _watchers(around: Sequence[Cells], heads: Cells, tails: Cells) -> Cells:
    if heads.bit_count() == 1:
        return (around[heads.bit_length() - 1] ^ around[tails.bit_length() - 1]) & ~(heads | tails)
    near = 0
    for cell in each(heads | tails):
        near |= around[cell]
    return sum(
        1 << cell
        for cell in each(near & ~(heads | tails))
        if (around[cell] & heads).bit_count() != (around[cell] & tails).bit_count()
    )


def _blocks(board: Board, frontier: Frontier, mines: Cells) -> Iterator[tuple[Cells, Cells]]:
    """Cells side by side, and the diagonals of a square, on or beside the frontier."""
    around = surroundings(board)
    edge = span(frontier.clues)
    for cell in each(frontier.unknown):
        if not around[cell] & (edge | mines):
            continue
        here = 1 << cell
        near = around[cell] & frontier.unknown
        right, below, across = (near & here << step for step in (1, board.columns, board.columns + 1))
        yield from ((here, other) for other in (right, below) if other)
        if right and below and across:
            yield here | across, right | below


def _chains(clues: list[Clue]) -> Iterator[tuple[Cells, Cells]]:
    """Runs of cells in which each two neighbours hold exactly one mine."""
    for links in split(clue for clue in clues if clue[0].bit_count() == 2):
        cells = span(links)
        heads, tails = cells & -cells, 0
        while heads | tails != cells:
            for pair, _, _ in links:
                if pair & heads:
                    tails |= pair & ~heads
                elif pair & tails:
                    heads |= pair & ~tails
        yield heads, tails
