"""What a guess is worth beyond its risk, and so why the safest cell is not always the best."""

from collections.abc import Iterator
from contextlib import suppress

from bot.board import MINE, UNREAD, Cell, Cells, each, has, marked, surroundings
from bot.solver import Analysis, Move
from bot.solver.counting import Odds, count_layouts
from bot.solver.endgame import best_ending
from bot.solver.frontier import Frontier, NoLayoutError
from bot.solver.guessing import ENDGAME_BUDGET, ENDGAME_CELLS, ENDGAME_LAYOUTS
from bot.solver.lookahead import BUDGET, Lookahead
from bot.solver.part import Part
from bot.solver.sweep import OverBudgetError
from bot.wording import Namer, percent


def risk_in_words(analysis: Analysis, risk: float) -> str:
    return f"{'' if _counted(analysis) else 'about '}{percent(risk)}"


def _counted(analysis: Analysis) -> Odds | None:
    """The count of the layouts, if it is of the whole board."""
    return None if isinstance(analysis.position.board, Part) else analysis.odds


def safest(analysis: Analysis) -> Move:
    marks = analysis.position.marks
    _, risk, cell = min((marks[cell] == UNREAD, risk, cell) for cell, risk in analysis.chances.items())
    return Move(cell, risk)


def winning_chance(analysis: Analysis, cell: Cell) -> float | None:
    """The chance of winning by this guess and perfect play after it. None if the layouts are too many to play out."""
    odds, around = _counted(analysis), surroundings(analysis.position.board)
    if not odds or odds.layouts > ENDGAME_LAYOUTS or analysis.frontier.unknown.bit_count() > ENDGAME_CELLS:
        return None
    try:
        wins = sum(best_ending(after, around, ENDGAME_BUDGET).wins for after, _ in _outcomes(analysis, cell))
    except OverBudgetError:
        return None
    return wins / odds.layouts


def due(analysis: Analysis, move: Move) -> bool:
    """Whether a risk of this size has to be run there sooner or later, however safe the rest of the board is."""
    pocket = _pocket(analysis, move.cell)
    least = min((analysis.chances[cell] for cell in each(pocket)), default=0)
    return move.risk <= least or _in_coin_flip(analysis, move.cell)


def passed_over(analysis: Analysis, move: Move, name: Namer) -> str | None:
    """Why `move` is advised though another cell is safer. None if no other is, to the nearest per cent."""
    rival = safest(analysis)
    if rival.risk >= move.risk or percent(rival.risk) == percent(move.risk):
        return None
    safer = f"The cell at {name(rival.cell)} is safer, at {risk_in_words(analysis, rival.risk)}"
    ours, theirs = winning_chance(analysis, move.cell), winning_chance(analysis, rival.cell)
    if ours is not None and theirs is not None:
        if ours == theirs:
            return f"{safer}, but it only puts the risk off: with best play, both win {percent(ours)} of games."
        ours_text, theirs_text = contrast(ours, theirs)
        return f"{safer}, but with best play it wins {theirs_text} of games, and {name(move.cell)} wins {ours_text}."
    if _in_coin_flip(analysis, move.cell):
        return f"{safer}, but no dig can ever settle this 50/50. Taken now, what it shows can still help."
    if _pocket(analysis, move.cell):
        return f"{safer}, but nothing outside this closed pocket can settle it. It needs a guess sooner or later."
    with suppress(OverBudgetError):
        ours, theirs = _progress(analysis, move.cell), _progress(analysis, rival.cell)
        if ours > theirs:
            ours_text, theirs_text = contrast(ours, theirs)
            return f"{safer}, but it leads to a safe move {theirs_text} of the time, and {name(move.cell)} {ours_text}."
    return f"{safer}, but looking a move ahead, the solver expects to learn more from {name(move.cell)}."


def contrast(one: float, other: float) -> tuple[str, str]:
    """Two chances, with a decimal if they would otherwise read the same."""
    decimals = int(percent(one) == percent(other))
    return percent(one, decimals), percent(other, decimals)


def _outcomes(analysis: Analysis, cell: Cell) -> Iterator[tuple[Frontier, Odds]]:
    """What is left to find out after each number that the cell could show."""
    clues, unknown, mines = analysis.frontier.given(safe=1 << cell)
    near = surroundings(analysis.position.board)[cell] & unknown
    for need in range(near.bit_count() + 1):
        after = Frontier([*clues, (near, need, cell)] if near else clues, unknown, mines)
        with suppress(NoLayoutError):
            yield after, count_layouts(after, BUDGET)


def _progress(analysis: Analysis, cell: Cell) -> float:
    """The chance that the cell is safe and proves another safe."""
    assert analysis.odds
    return sum(odds.layouts for _, odds in _outcomes(analysis, cell) if odds.safe) / analysis.odds.layouts


def _in_coin_flip(analysis: Analysis, cell: Cell) -> bool:
    """Whether the cell's whole risk is a 50/50 that no other dig could ever settle."""
    if not (odds := _counted(analysis)):
        return False
    position = analysis.position
    mines = marked(position, MINE) | sum(1 << mine for mine in analysis.proofs.mines)
    cells, _ = Lookahead(position.board, analysis.frontier, mines, odds).weigh_flips()
    return bool(has(cells, cell))


def _pocket(analysis: Analysis, cell: Cell) -> Cells:
    """The walled-in cells round this one, if they are a game of their own, with a known number of mines."""
    if not (odds := _counted(analysis)):
        return 0
    clues, unknown, mines = analysis.frontier
    around = surroundings(analysis.position.board)
    pocket, grown = 0, 1 << cell
    while grown != pocket:
        pocket = grown
        for near in (*(around[inside] for inside in each(pocket)), *(cells for cells, _, _ in clues if cells & pocket)):
            grown |= near & unknown
    if pocket == unknown:
        return 0
    held = round(sum(analysis.chances[inside] for inside in each(pocket)))
    within = Frontier([clue for clue in clues if clue[0] & pocket], pocket, held)
    beyond = Frontier([clue for clue in clues if not clue[0] & pocket], unknown ^ pocket, mines - held)
    with suppress(NoLayoutError, OverBudgetError):
        if count_layouts(within, BUDGET).layouts * count_layouts(beyond, BUDGET).layouts == odds.layouts:
            return pocket
    return 0
