"""Which of the safe cells to dig now, and in what order. It decides only the speed, never the result."""

import os
from collections.abc import Collection

from bot.board import EASY, HARD, MEDIUM, Cell, Difficulty
from bot.player.memory import Memory

_FIRST_DIGS = {EASY: (4, 5), MEDIUM: (9, 9), HARD: (10, 12)}  # row and column
T = eval(os.environ.get("T", "{}"))


def first_dig(difficulty: Difficulty) -> Cell:
    return difficulty.board.cell(*T.get("first", _FIRST_DIGS[difficulty]))


def order_digs(memory: Memory, ready: Collection[Cell], under_way: Collection[Cell]) -> list[Cell]:
    """Those that can teach something come first. The others wait until their turf would hide nothing that can."""
    undecided, mines_around, board = memory.undecided, memory.mines_around, memory.board
    useful = sorted((cell for cell in ready if undecided[cell]), key=lambda cell: (-undecided[cell], cell))
    awaited = memory.awaited()
    shielded = {
        cell + down * board.columns + across
        for cell in awaited
        for down in range(T.get("down", 4))
        for across in (-1, 0, 1)
    }
    idle = sorted(
        (cell for cell in ready if not undecided[cell] and cell not in shielded), key=mines_around.__getitem__
    )
    if useful and not T.get("mix", 0):
        return useful
    flooded = {other for cell in under_way if _is_blank(memory, cell) for other in board.neighbours[cell]}
    digs = useful
    for cell in idle:
        if cell not in flooded:
            digs.append(cell)
            if _is_blank(memory, cell):
                flooded |= _flood(memory, cell)
    return digs


def _is_blank(memory: Memory, cell: Cell) -> bool:
    return not memory.undecided[cell] and not memory.mines_around[cell]


def _flood(memory: Memory, start: Cell) -> set[Cell]:
    """The cells that digging a proved blank is sure to open."""
    reached, blanks = {start}, [start]
    for blank in blanks:
        for cell in memory.board.neighbours[blank]:
            if cell not in reached and cell in memory.to_dig:
                reached.add(cell)
                if _is_blank(memory, cell):
                    blanks.append(cell)
    return reached
