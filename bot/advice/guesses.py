"""What a guess is worth beyond its risk, and so why the safest cell is not always the best."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.board import UNREAD, Cell, Cells, each, has, surroundings
from bot.solver import Analysis, Move
from bot.solver.counting import Odds, count_layouts
from bot.solver.endgame import best_ending
from bot.solver.frontier import Frontier, NoLayoutError
from bot.solver.guessing import ENDGAME_BUDGET, ENDGAME_CELLS, ENDGAME_LAYOUTS
from bot.solver.lookahead import BUDGET, Lookahead
from bot.solver.sweep import OverBudgetError


class Merit(Enum):
    """What makes one guess better than another."""

    WINS = auto()  # it wins at least as many games with best play
    COIN_FLIP = auto()  # it is a 50/50 that no other dig can settle
    POCKET = auto()  # it lies in a closed pocket, which needs a guess sooner or later
    PROGRESS = auto()  # it more often leads to a safe move
    LOOKAHEAD = auto()  # the solver expects to learn more from it
    SAFETY = auto()  # it is less likely to be a mine


class Rival(NamedTuple):
    """Another guess, and what decides between the two."""

    cell: Cell
    risk: float
    merit: Merit
    ours: float = 0.0  # for WINS and PROGRESS: the chance of that by the guess in question
    theirs: float = 0.0  # and by this rival


def safest(analysis: Analysis) -> Move:
    marks = analysis.position.marks
    _, risk, cell = min((marks[cell] == UNREAD, risk, cell) for cell, risk in analysis.chances.items())
    return Move(cell, risk)


def winning_chance(analysis: Analysis, cell: Cell) -> float | None:
    """The chance of winning by this guess and perfect play after it. None if the layouts are too many to play out."""
    odds, frontier, around = analysis.odds, analysis.frontier, surroundings(analysis.position.board)
    if not odds or odds.layouts > ENDGAME_LAYOUTS or frontier.unknown.bit_count() > ENDGAME_CELLS:
        return None
    try:
        wins = sum(best_ending(after, around, ENDGAME_BUDGET).wins for after, _ in _outcomes(analysis, cell))
    except OverBudgetError:
        return None
    return wins / odds.layouts


def is_forced(analysis: Analysis, cell: Cell) -> bool:
    """Whether a risk of this size has to be run there sooner or later, whatever any other dig may show."""
    if not has(analysis.frontier.unknown, cell):
        return False
    least = min((analysis.chances[other] for other in each(_pocket(analysis, cell))), default=0)
    return analysis.chances[cell] <= least or _in_coin_flip(analysis, cell)


def passed_over(analysis: Analysis, move: Move) -> Rival | None:
    """The safest cell, and why `move` is advised instead. None if it is no safer, to the nearest per cent."""
    safer = safest(analysis)
    if not analysis.counted or round(safer.risk, 2) >= round(move.risk, 2):
        return None
    ours, theirs = winning_chance(analysis, move.cell), winning_chance(analysis, safer.cell)
    if ours is not None and theirs is not None:
        return Rival(*safer, Merit.WINS, ours, theirs)
    if _in_coin_flip(analysis, move.cell):
        return Rival(*safer, Merit.COIN_FLIP)
    if (pocket := _pocket(analysis, move.cell)) and not has(pocket, safer.cell):
        return Rival(*safer, Merit.POCKET)
    with suppress(OverBudgetError):
        ours, theirs = _progress(analysis, move.cell), _progress(analysis, safer.cell)
        if ours > theirs:
            return Rival(*safer, Merit.PROGRESS, ours, theirs)
    return Rival(*safer, Merit.LOOKAHEAD)


def _outcomes(analysis: Analysis, cell: Cell) -> Iterator[tuple[Frontier, Odds]]:
    """What is left to find out after each number that the cell could show."""
    return _numbers_at(analysis.frontier.given(safe=1 << cell), cell, surroundings(analysis.position.board)[cell])


def _numbers_at(frontier: Frontier, cell: Cell, around: Cells) -> Iterator[tuple[Frontier, Odds]]:
    near = around & frontier.unknown
    for need in range(near.bit_count() + 1):
        after = frontier._replace(clues=[*frontier.clues, (near, need, cell)]) if near else frontier
        with suppress(NoLayoutError):
            yield after, count_layouts(after, BUDGET)


def _progress(analysis: Analysis, cell: Cell) -> float:
    """The chance that the cell is safe and proves another safe."""
    assert analysis.odds
    return sum(odds.layouts for _, odds in _outcomes(analysis, cell) if odds.safe) / analysis.odds.layouts


def _in_coin_flip(analysis: Analysis, cell: Cell) -> bool:
    """Whether the cell's whole risk is a 50/50 that no other dig could ever settle."""
    if not (analysis.odds and analysis.counted):
        return False
    cells, _ = Lookahead(analysis, analysis.odds).weigh_flips()
    return has(cells, cell)


def _pocket(analysis: Analysis, cell: Cell) -> Cells:
    """The walled-in cells round this one, if they are a game of their own.

    They then hold a known number of mines, and the safe cells beside them can show nothing new about those.
    """
    clues, unknown, mines = analysis.frontier
    around = surroundings(analysis.position.board)
    pocket, grown = 0, 1 << cell
    while grown != pocket:
        pocket = grown
        for near in (*(around[inside] for inside in each(pocket)), *(cells for cells, _, _ in clues if cells & pocket)):
            grown |= near & unknown
    if not analysis.odds or pocket & ~analysis.proofs.in_view:
        return 0
    held = round(sum(analysis.chances[inside] for inside in each(pocket)))
    within = Frontier([clue for clue in clues if clue[0] & pocket], pocket, held)
    beyond = Frontier([clue for clue in clues if not clue[0] & pocket], unknown ^ pocket, mines - held)
    watchers = (safe for safe in each(analysis.proofs.every_safe) if around[safe] & pocket)
    with suppress(NoLayoutError, OverBudgetError):
        apart = count_layouts(within, BUDGET).layouts * count_layouts(beyond, BUDGET).layouts == analysis.odds.layouts
        if apart and all(len(list(_numbers_at(within, safe, around[safe]))) == 1 for safe in watchers):
            return pocket
    return 0
