"""Which of the safe cells to dig now, and in what order. It decides only the speed, never the result."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from bot.board import COVERED, EASY, HARD, MEDIUM, UNSEEN, Cell, Difficulty
from bot.player.memory import Memory

_FIRST_DIGS = {EASY: (4, 5), MEDIUM: (7, 9), HARD: (10, 12)}  # row and column; no other place measured is quicker
_ENDGAME_MINES = 12  # with more still to find, no one flood finishes a game
_MOST_SPARE_DIGS = 3
_TURF_RISE = 4  # cells that turf may hide as it rises, its own included


def first_dig(difficulty: Difficulty) -> Cell:
    return difficulty.board.cell(*_FIRST_DIGS[difficulty])


def order_digs(memory: Memory, ready: Collection[Cell], under_way: Sequence[Cell], hurried: bool) -> list[Cell]:
    """Those that can teach something come first. The others wait until their turf would hide nothing that can."""
    undecided = memory.undecided
    digs = sorted((cell for cell in ready if undecided[cell]), key=lambda cell: (-undecided[cell], cell))
    if not (digs and hurried):
        digs += _idle_digs(memory, [cell for cell in ready if not undecided[cell]], under_way, hurried)
    return _not_past_the_end(memory, digs, under_way)


def _idle_digs(memory: Memory, ready: list[Cell], under_way: Sequence[Cell], hurried: bool) -> list[Cell]:
    columns = memory.board.columns
    skipped = {
        cell + down * columns + across
        for cell in (memory.awaited() if hurried else ())
        for down in range(_TURF_RISE)
        for across in (-1, 0, 1)
    }
    skipped |= memory.flood(under_way)
    digs = []
    for cell in sorted(ready, key=lambda cell: (memory.mines_around[cell], cell)):
        if cell not in skipped:
            digs.append(cell)
            skipped |= memory.flood([cell])
    return digs


def _not_past_the_end(memory: Memory, digs: list[Cell], under_way: Sequence[Cell]) -> list[Cell]:
    """A flood may win the game while more digs are on their way. Three of those bring up the end panel, and a fourth
    could press its button. But the game cannot end before the dig of a cell that no flood can reach.
    """
    if not digs or memory.board.mines - len(memory.mines) > _ENDGAME_MINES:
        return digs
    needed = {
        cell for cell in memory.to_dig if not any(_may_flood(memory, other) for other in memory.board.neighbours[cell])
    }
    if last := [cell for cell in digs if cell in needed][-1:]:
        return [cell for cell in digs if cell not in last] + last
    if needed.difference(under_way) or not any(_may_flood(memory, cell) for cell in memory.awaited()):
        return digs
    spare = len(list(takewhile(lambda cell: cell not in needed, reversed(under_way))))
    return sorted(digs, key=lambda cell: not _may_flood(memory, cell))[: max(_MOST_SPARE_DIGS - spare, 0)]


def _may_flood(memory: Memory, cell: Cell) -> bool:
    return memory.marks[cell] in (COVERED, UNSEEN, "0") and not memory.mines_around[cell]
