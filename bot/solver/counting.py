"""Phase three: count the layouts of the whole board, with the mine total, in integers."""

from math import comb, prod
from operator import mul
from typing import NamedTuple

from bot.board import Cells
from bot.solver.frontier import Frontier, NoLayoutError, Region, span, split
from bot.solver.sweep import Count, OverBudgetError, count_region


class Odds(NamedTuple):
    layouts: int
    chances: list[tuple[Cells, float]]  # of a mine in any one of the cells
    safe: Cells
    mines: Cells
    work: int


def count_regions(frontier: Frontier, budget: int) -> tuple[list[Count], list[Region]]:
    """The counts of the regions that fit the budget, and the regions that do not."""
    counts, uncounted, work = [], [], 0
    for region in split(frontier.clues):
        count = count_region(region, budget) if work < budget else None
        if count:
            counts.append(count)
        else:
            uncounted.append(region)
        work += count.work if count else budget
    return counts, uncounted


def count_layouts(frontier: Frontier, budget: int) -> Odds:
    """Every unknown cell's exact chance."""
    return combine(frontier, *count_regions(frontier, budget), budget)


def mine_range(frontier: Frontier, counts: list[Count], uncounted: list[Region]) -> tuple[int, int]:
    """Bounds on the mines that the unknown cells can hold. They are reached if every region was counted."""
    fewest = sum(count.fewest for count in counts)
    inland = frontier.unknown & ~span(frontier.clues)
    most = fewest + sum(len(count.layouts) - 1 for count in counts) + inland.bit_count()
    for region in uncounted:
        # Clues that share no cell need their mines, and their safe cells, separately.
        taken = 0
        for cells, need, _ in region:
            if not cells & taken:
                taken |= cells
                fewest += need
                most += need
        most += (span(region) & ~taken).bit_count()
    return fewest, most


def combine(frontier: Frontier, counts: list[Count], uncounted: list[Region], budget: int) -> Odds:
    """Weigh each region's layouts by the ways in which the rest of the board can make up the mine total."""
    fewest, most = mine_range(frontier, counts, uncounted)
    if not fewest <= frontier.mines <= most:
        raise NoLayoutError
    if uncounted:
        raise OverBudgetError
    inland = frontier.unknown & ~span(frontier.clues)  # the cells that touch no number
    size = inland.bit_count()
    spare = frontier.mines - fewest
    flexible = [count for count in counts if len(count.layouts) > 1]
    reach = sum(len(count.layouts) - 1 for count in flexible)
    work = reach * reach * (1 + frontier.unknown.bit_count() // 1000) // 4
    if work > budget:
        raise OverBudgetError

    # Both lists go by the mines that the regions hold beyond their fewest.
    before = [[1]]
    for count in flexible:
        before.append(_convolve(before[-1], count.layouts))
    rest = _inland_ways(size, spare, reach)
    joint = list(map(mul, before.pop(), rest))
    layouts = sum(joint)
    if not layouts:
        raise NoLayoutError

    shares = []
    if inland:
        shares.append((inland, sum(ways * (spare - extra) for extra, ways in enumerate(joint)) // size, layouts))
    for count in reversed(flexible):
        earlier = before.pop()
        weights = [sum(map(mul, earlier, rest[extra:])) for extra in range(len(count.layouts))]
        shares += [(cells, sum(map(mul, mined, weights)), layouts) for cells, mined in count.mined]
        rest = [sum(map(mul, count.layouts, rest[at : at + len(weights)])) for at in range(len(earlier))]
    fixed = [count for count in counts if len(count.layouts) == 1]
    shares += [(cells, mined[0], count.layouts[0]) for count in fixed for cells, mined in count.mined]
    return Odds(
        layouts * prod(count.layouts[0] for count in fixed),
        [(cells, part / whole) for cells, part, whole in shares],
        sum(cells for cells, part, _ in shares if not part),
        sum(cells for cells, part, whole in shares if part == whole),
        work + sum(count.work for count in counts),
    )


def certain_within(counts: list[Count]) -> tuple[Cells, Cells]:
    """The safe cells and mines that these regions show whatever the mine total is."""
    safe = sum(cells for count in counts for cells, mined in count.mined if not any(mined))
    mines = sum(cells for count in counts for cells, mined in count.mined if mined == count.layouts)
    return safe, mines


def _inland_ways(size: int, spare: int, reach: int) -> list[int]:
    """The ways to put `spare` mines in `size` cells, then one mine fewer, and so on."""
    ways = [0] * (reach + 1)
    for extra in range(max(spare - size, 0), min(spare, reach) + 1):
        mines = spare - extra
        previous = ways[extra - 1] if extra else 0
        ways[extra] = previous * (mines + 1) // (size - mines) if previous else comb(size, mines)
    return ways


def _convolve(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for index, value in enumerate(first, offset):
            product[index] += value * factor
    return product
