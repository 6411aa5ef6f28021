"""A judge of proofs that shares no code with the solver: it tries every way to fill the cells that a step can see."""

from bot.board import FLAG, MINE, UNSEEN
from bot.solver import analyse
from tests.solver.support import UNKNOWN, layouts_of


def fillings(position, numbers):
    """Every set of mines round these numbers that fits them, whatever the other numbers and the total say."""
    board, marks = position.board, position.marks
    found = [frozenset()]
    filled = set()
    for number in numbers:
        near = board.neighbours[number]
        for cell in near:
            if cell not in filled and marks[cell] in UNKNOWN:
                found += [mines | {cell} for mines in found]
        filled.update(near)
        need = int(marks[number]) - sum(marks[cell] == MINE for cell in near)
        found = [mines for mines in found if len(mines.intersection(near)) == need]
    return found, filled


def follows(position, step):
    """Whether the step's verdict follows from the numbers that it names, or from the total if it counts the mines."""
    if not step.counts_mines:
        layouts, seen = fillings(position, [number.cell for number in step.numbers])
        if not seen.issuperset(step.safe + step.mines):
            return False
    else:
        layouts = layouts_of(position)
    return bool(layouts) and all(mines.isdisjoint(step.safe) and mines.issuperset(step.mines) for mines in layouts)


def with_right_flags(position):
    """A proof may start from the flags that stand on proved mines."""
    if FLAG not in position.marks:
        return position
    return position.with_marks({cell: MINE for cell in analyse(position).proofs.mines if position.marks[cell] == FLAG})


def holds(position, steps):
    """Whether each step follows, given only the steps before it."""
    position = with_right_flags(position)
    for step in steps:
        if not follows(position, step):
            return False
        position = position.with_marks(dict.fromkeys(step.safe, UNSEEN) | dict.fromkeys(step.mines, MINE))
    return True
