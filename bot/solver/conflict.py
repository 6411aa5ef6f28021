"""Finds the few numbers that cannot hold together: the cause of a contradiction, or the grounds of a proof."""

from collections.abc import Iterable, Sequence

from bot.board import MINE, Cell, Cells, Position
from bot.errors import BotError
from bot.solver.counting import count_regions, mine_range
from bot.solver.frontier import Clue, Frontier, NoLayoutError, read_frontier, span, split
from bot.solver.gauss import eliminate, subtract_pairs
from bot.solver.rules import apply_rules
from bot.solver.sweep import OverBudgetError, sweep
from bot.wording import counted, name_numbers, row_and_column

_TRIAL_BUDGET = 20_000
_MOST_TRIALS = 250
_WIDEST_SEARCH = 150  # clues


class Contradiction(BotError):  # noqa: N818
    """No layout fits the position. `numbers` are the cells that conflict; none, if the mine total is at fault."""

    def __init__(self, message: str, numbers: Iterable[Cell] = ()) -> None:
        super().__init__(message)
        self.numbers = tuple(numbers)


def contradiction(position: Position, budget: int) -> Contradiction:
    """Say what is wrong with a position that has no layout."""
    frontier = read_frontier(position)
    name = row_and_column(position.board)
    for cells, need, source in frontier.clues:
        if not 0 <= need <= cells.bit_count():
            shown = int(position.marks[source]) - need
            room = f"has room for only {counted(shown + cells.bit_count(), 'mine')}"
            fault = f"touches {counted(shown, 'mine')}" if need < 0 else room
            return Contradiction(f"{name_numbers(position, [source], name)} {fault}. Check the cells there.", [source])
    for region in split(frontier.clues):
        if conflicting(region, budget):
            sources = sorted(source for _, _, source in shrink(region))
            numbers = name_numbers(position, sources, name)
            return Contradiction(
                f"{numbers} cannot all be right: no layout of mines fits them. Check those numbers.", sources
            )
    return Contradiction(f"{_total_fault(position, frontier, budget)}. Check the mine total and the grid.")


def _total_fault(position: Position, frontier: Frontier, budget: int) -> str:
    total = position.board.mines
    shown = position.marks.count(MINE)
    fewest, most = (shown + bound for bound in mine_range(frontier, *count_regions(frontier, budget)))
    if total < fewest:
        return f"a total of {counted(total, 'mine')} is too few: the grid needs at least {fewest}"
    if total > most:
        return f"a total of {counted(total, 'mine')} is too many: the grid has room for at most {most}"
    return f"no layout of exactly {counted(total, 'mine')} fits the numbers"


def conflicting(clues: Sequence[Clue], budget: int = _TRIAL_BUDGET) -> bool:
    """Whether the clues are shown to have no layout, whatever the mine total."""
    # Stand-in cells that touch no number keep the mine total from ever binding.
    cells = span(clues)
    slack = cells.bit_count() + 1
    frontier = Frontier(list(clues), cells | (1 << 2 * slack) - 1 << cells.bit_length(), slack)
    try:
        while True:
            frontier, _, _ = apply_rules(frontier)
            safe, mines = subtract_pairs(frontier.clues)
            if safe & mines:
                return True
            if not safe | mines:
                break
            frontier = frontier.given(safe, mines)
        for region in split(frontier.clues):
            try:
                sweep(region, budget)
            except OverBudgetError:
                eliminate(region)
                budget = 0
    except NoLayoutError:
        return True
    return False


def shrink(clues: Sequence[Clue]) -> list[Clue]:
    """Drop clues, the last first, while the rest still conflict. With too many to try, some spare ones stay."""
    kept, trials = list(clues), 0
    stride = len(kept)
    while stride > 1:
        stride = (stride + 1) // 2
        for start in reversed(range(0, len(kept), stride)):
            trials += 1 + len(kept) // 200
            if trials > _MOST_TRIALS:
                return kept
            if conflicting(fewer := kept[:start] + kept[start + stride :]):
                kept = fewer
    return kept


def nearest_conflict(clues: Sequence[Clue], cells: Cells) -> list[Clue] | None:
    """A small conflict among the clues, looked for in widening rings round `cells`."""
    near: list[Clue] = []
    while len(near) < _WIDEST_SEARCH and (ring := [clue for clue in clues if clue[0] & cells]):
        clues = [clue for clue in clues if not clue[0] & cells]
        near += ring
        if conflicting(near):
            return shrink(near)
        cells |= span(ring)
    return None
