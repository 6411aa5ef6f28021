"""Chooses the cell to dig, for the best chance of winning the game."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.board import UNREAD, Board, Cell, Cells, Position, each, set_of, surroundings
from bot.errors import BotError
from bot.solver.analysis import Analysis, analyse
from bot.solver.counting import Odds
from bot.solver.endgame import best_ending
from bot.solver.frontier import Frontier, span, split
from bot.solver.lookahead import Lookahead
from bot.solver.part import Part
from bot.solver.proofs import PATIENT, Level
from bot.solver.sweep import OverBudgetError, count_region

ENDGAME_LAYOUTS = 2_000
ENDGAME_CELLS = 80
ENDGAME_BUDGET = 200_000


class Move(NamedTuple):
    cell: Cell
    risk: float  # the chance of a mine there


def guess(position: Position, level: Level = Level.FULL) -> Move:
    """The best cell to dig: a safe one if there is any, and an unread one only if there is no other."""
    move = best_move(analyse(position, level), level)
    if move is None:
        raise BotError("there is nothing left to dig: every safe cell is open.")
    return move


def best_move(analysis: Analysis, level: Level = Level.FULL) -> Move | None:
    """As `guess`, for a position that is already analysed. None if only mines are left."""
    position, proofs, chances = analysis.position, analysis.proofs, analysis.chances
    choices = [cell for cell in chances if cell not in proofs.mines]
    if not choices:
        return None
    choices = [cell for cell in choices if position.marks[cell] != UNREAD] or choices
    around, unknown = surroundings(position.board), analysis.frontier.unknown
    # Among equals, the cell with the fewest unknown neighbours is the likeliest to settle them.
    cell = min(choices, key=lambda cell: (chances[cell], (around[cell] & unknown).bit_count(), cell))
    # A part has no end to play for, so there the least risk decides.
    if level is Level.FULL and analysis.odds and cell not in proofs.safe and not isinstance(position.board, Part):
        advice = _advice(analysis, analysis.odds, set_of(choices))
        cell = next((advised for advised in advice if advised in choices), cell)
    return Move(cell, chances[cell])


def _advice(analysis: Analysis, odds: Odds, allowed: Cells) -> Iterator[Cell | None]:
    """What each method would dig, the surest method first."""
    board, frontier = analysis.position.board, analysis.frontier
    for part, layouts in (*_pockets(board, frontier), (frontier, odds.layouts)):
        if layouts <= ENDGAME_LAYOUTS and part.unknown.bit_count() <= ENDGAME_CELLS:
            with suppress(OverBudgetError):
                cell = best_ending(part, surroundings(board), ENDGAME_BUDGET).cell
                yield _safest(odds, part.unknown & allowed) if cell is None else cell
    lookahead = Lookahead(analysis, odds)
    unavoidable, stakes = lookahead.weigh_flips()
    # A risk that must be run some time is best run now, while what it shows can still help.
    if unavoidable & allowed:
        yield lookahead.choose(unavoidable & allowed, stakes)
        yield _safest(odds, unavoidable & allowed)
    yield lookahead.choose(allowed, stakes)


def _pockets(board: Board, frontier: Frontier) -> Iterator[tuple[Frontier, int]]:
    """Regions that are games of their own, with their layouts: walled in, and with a known number of mines."""
    around = surroundings(board)
    for region in split(frontier.clues):
        cells = span(region)
        if cells != frontier.unknown and not any(around[cell] & frontier.unknown & ~cells for cell in each(cells)):
            count = count_region(region, PATIENT)
            if count and len(count.layouts) == 1:
                yield Frontier(list(region), cells, count.fewest), count.layouts[0]


def _safest(odds: Odds, among: Cells) -> Cell | None:
    groups = [(chance, cells & among) for cells, chance in odds.chances if cells & among]
    return next(each(min(groups)[1])) if groups else None
