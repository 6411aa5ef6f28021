"""Phase one: what a single number, or the mine total alone, settles."""

from bot.board import Cells
from bot.solver.frontier import Frontier, NoLayoutError


def apply_rules(frontier: Frontier) -> tuple[Frontier, Cells, Cells]:
    """Follow the rules until they give nothing more. Returns what is left, the safe cells and the mines."""
    clues, unknown, mines_left = frontier
    settled = mines = 0
    while True:
        settled_before = settled
        undecided = []
        for clue in clues:
            cells, need, source = clue
            if cells & settled:
                need -= (cells & mines).bit_count()
                cells &= ~settled
                clue = cells, need, source
            size = cells.bit_count()
            if 0 < need < size:
                undecided.append(clue)
            elif not 0 <= need <= size:
                raise NoLayoutError
            elif cells:
                settled |= cells
                if need:
                    mines |= cells
        # Passes alternate in direction, so that a chain of deductions is followed quickly either way.
        clues = undecided[::-1]
        if settled == settled_before:
            break
    unknown &= ~settled
    mines_left -= mines.bit_count()
    if 0 < mines_left < unknown.bit_count():
        return Frontier(clues, unknown, mines_left), settled ^ mines, mines
    if clues or mines_left not in (0, unknown.bit_count()):
        raise NoLayoutError
    if mines_left:
        mines |= unknown
    return Frontier([], 0, 0), (settled | unknown) ^ mines, mines
