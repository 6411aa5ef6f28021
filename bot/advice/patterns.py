"""The patterns that players know by name.

A pattern is named after what its numbers still need once the mines already found are taken off them: a 3 beside two
flags counts as a 1. Any two numbers that share cells make one, such as 1-1, 1-2 or 2-3. Three or four in a line make
1-2-1 or 1-2-2-1.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from bot.board import FLAG, Board, Cell, Cells, Position, each, marked, set_of, surroundings
from bot.solver.deduction import Kind, Step, pruned
from bot.solver.frontier import Clue, Frontier, span
from bot.wording import Namer, listing, name_numbers, sentence, spelled

SINGLE_NUMBER, WHAT_IF, MINE_COUNT = "single number", "what if", "mine count"
# What each teaches, in a sentence. The best known come first, the longest of them at the head.
LESSONS = {
    "1-2-2-1": "When a 1, two 2s and a 1 stand in a line along covered cells, the mines are beside the 2s.",
    "1-2-1": "When a 1, a 2 and a 1 stand in a line along covered cells, the mines are beside the 1s.",
    "1-2": "A 1 lets only one mine into the cells that it shares with a 2, so the other mine is on the 2's far side.",
    "1-1": "If every covered cell of one 1 also touches another 1, the other cells of that second 1 are safe.",
    MINE_COUNT: "Near the end, the number of mines that are left can settle cells that no number can.",
    WHAT_IF: "Suppose that a cell were a mine, and follow the numbers. If one of them breaks, the cell is safe.",
    SINGLE_NUMBER: "Once a number touches all of its mines, every other cell that it touches is safe.",
}
_OTHER_PAIR = "When two numbers share cells, work out how many mines must be in those cells, and then look at the rest."
_BEST_KNOWN = ("1-2-2-1", "1-2-1", "1-2", "1-1")
_LINES = ((1, 2, 2, 1), (1, 2, 1))
_NAMES = {Kind.SINGLE: SINGLE_NUMBER, Kind.CLASH: WHAT_IF, Kind.TALLY: MINE_COUNT, Kind.TOTAL: MINE_COUNT}


def lesson_of(pattern: str) -> str:
    return LESSONS.get(pattern, _OTHER_PAIR)


def title_of(pattern: str) -> str:
    """As a heading."""
    return f"The {pattern} pattern" if pattern[0].isdigit() else pattern.capitalize()


def name_of(step: Step, start: Frontier) -> str:
    if step.kind is not Kind.PAIR:
        return _NAMES[step.kind]
    needs = [need for _, need, _ in _clues_of(step, start)]
    return "-".join(map(str, sorted(needs) if len(needs) == 2 else needs))


def key_step(steps: Sequence[Step], start: Frontier) -> Step:
    """The one that a proof is named after: its longest well-known pattern, or else its hardest step."""

    def weight(step: Step) -> tuple[int, int]:
        name = name_of(step, start)
        return len(name) if name in _BEST_KNOWN else 0, step.effort

    return max(reversed(steps), key=weight)


def shared_cells(step: Step, start: Frontier) -> Cells:
    """The undecided cells that touch two neighbouring numbers of a pattern."""
    shared = 0
    for one, other in pairwise(_clues_of(step, start) if step.kind is Kind.PAIR else ()):
        shared |= one[0] & other[0]
    return shared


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


def introduction(step: Step, start: Frontier, position: Position, name: Namer) -> str:
    """Says which pattern a step of two or more numbers is, and what has to be taken off them to see it."""
    flags, around = marked(position, FLAG), surroundings(position.board)
    sentences = []
    for _, need, source in _clues_of(step, start):
        if taken := int(position.marks[source]) - need:
            noun = "flag" if (around[source] & step.known_mines & flags).bit_count() == taken else "known mine"
            less = noun if taken == 1 else spelled(taken, noun)
            sentences.append(f"Less its {less}, {name_numbers(position, [source], name)} is a {need}.")
    return " ".join([*sentences, f"This is the {name_of(step, start)} pattern."])


def line_in_words(step: Step, position: Position, name: Namer) -> str:
    numbers = name_numbers(position, step.numbers, name)
    middle = "middle number" if len(step.numbers) == 3 else "number next to it"
    mines = f"{listing(map(name, each(step.mines)))} {'is a mine' if step.mines.bit_count() == 1 else 'are mines'}"
    return (
        f"{sentence(f'{numbers} stand in a line')} Each end lets only one mine into the cells that it shares with the "
        f"{middle}, which needs two, so {mines}."
    )


def _clues_of(step: Step, start: Frontier) -> list[Clue]:
    """The step's numbers in order, as its premises leave them."""
    clues = {clue[2]: clue for clue in start.clues if clue[2] in step.numbers}
    ours = start._replace(clues=[clues[source] for source in step.numbers])
    return ours.given(step.known_safe, step.known_mines).clues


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
