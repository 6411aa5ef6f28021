"""Retells a proof with the two lines of numbers that players know by name, 1-2-1 and 1-2-2-1."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.advice.deduction import Kind, Step, pruned
from bot.board import Board, Cell, Cells, each, set_of, surroundings
from bot.solver.frontier import Clue, Frontier, span

_LINES = ((1, 2, 2, 1), (1, 2, 1))


def with_lines(steps: Sequence[Step], start: Frontier, board: Board) -> list[Step]:
    """The same proof, told with a 1-2-1 or a 1-2-2-1 wherever one settles all that a pair of numbers did."""
    told: list[Step] = []
    safe = mines = 0
    for step in steps:
        if not (news := step.settles & ~(safe | mines)):
            continue
        retold = _as_line(step.only(news), start, board, safe, mines) if step.kind is Kind.PAIR else None
        for new in retold or [step.only(news)]:
            told.append(new)
            safe, mines = safe | new.safe, mines | new.mines
    goal = steps[-1].settles
    last = next(index for index, step in enumerate(told) if step.settles & goal)
    return pruned([*told[:last], told[last].only(goal)])


def _as_line(pair: Step, start: Frontier, board: Board, safe: Cells, mines: Cells) -> list[Step] | None:
    """A step that finds the line's two mines, and one for each of its numbers that those mines then satisfy."""
    clues = {clue[2]: clue for clue in start.given(safe, mines).clues}
    around = surroundings(board)
    for line, found in _lines_through(pair.numbers, clues, board):
        if pair.settles & ~span(clues[source] for source in line):
            continue
        reach = set_of(cell for source in line for cell in each(around[source]))
        steps = [Step(Kind.PAIR, 0, found, line, safe & reach, mines & reach)]
        for source in line:
            # Both mines are premises of each, so that the whole pattern is kept and shown.
            known = found | mines & around[source]
            steps.append(Step(Kind.SINGLE, clues[source][0] & ~found, 0, (source,), known_mines=known))
        return steps
    return None


def _lines_through(
    sources: Iterable[Cell], clues: Mapping[Cell, Clue], board: Board
) -> Iterator[tuple[tuple[Cell, ...], Cells]]:
    """Each line of numbers that holds one of these and is a pattern, the longest first, with its mines."""
    for needs in _LINES:
        for source in sources:
            for line in _runs(source, len(needs), board):
                if all(cell in clues and clues[cell][1] == need for cell, need in zip(line, needs, strict=True)):
                    first, second, *_ = cells = [clues[cell][0] for cell in line]
                    # Each end leaves the 2 beside it one cell of its own, which has to hold that 2's other mine.
                    own = second & ~first, cells[-2] & ~cells[-1]
                    mines = own[0] | own[1]
                    met = all((near & mines).bit_count() == need for near, need in zip(cells, needs, strict=True))
                    if met and [part.bit_count() for part in own] == [1, 1]:
                        yield line, mines


def _runs(cell: Cell, length: int, board: Board) -> Iterator[tuple[Cell, ...]]:
    """The straight runs of so many cells that hold this one."""
    row, column = board.place(cell)
    for back in range(length):
        if 0 <= column - back <= board.columns - length:
            yield tuple(board.cell(row, column - back + step) for step in range(length))
        if 0 <= row - back <= board.rows - length:
            yield tuple(board.cell(row - back + step, column) for step in range(length))
