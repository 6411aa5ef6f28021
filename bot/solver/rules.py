"""Phase one: what a single number, or the mine total alone, settles."""

from bot.board import Cell, Cells
from bot.solver.frontier import Frontier, NoLayoutError

Finding = tuple[Cells, Cells, tuple[Cell, ...]]  # safe cells, mines, and the numbers behind them where those are known


def apply_rules(frontier: Frontier) -> tuple[Frontier, list[Finding]]:
    """Follow the rules until they give nothing more. Returns what is left, and the findings in order."""
    clues, unknown, mines_left = frontier
    findings: list[Finding] = []
    settled = mines = 0
    while True:
        found_before = len(findings)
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
                findings.append((0, cells, (source,)) if need else (cells, 0, (source,)))
        # Passes alternate in direction, so that a chain of deductions is followed quickly either way.
        clues = undecided[::-1]
        if len(findings) == found_before:
            break
    unknown &= ~settled
    mines_left -= mines.bit_count()
    if 0 < mines_left < unknown.bit_count():
        return Frontier(clues, unknown, mines_left), findings
    if clues or mines_left not in (0, unknown.bit_count()):
        raise NoLayoutError
    if unknown:
        findings.append((0, unknown, ()) if mines_left else (unknown, 0, ()))
    return Frontier([], 0, 0), findings
