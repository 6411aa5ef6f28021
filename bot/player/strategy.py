"""Lets somebody else's solver choose the digs."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

from bot import solver
from bot.board import COVERED, FLAG, MINE, Cell, Position, has
from bot.player.actions import Act, Action
from bot.player.ledger import UnderWay
from bot.player.plan.finish import not_past_the_end
from bot.player.plan.planner import diggable, unflagging
from bot.tracker import Observation

Strategy = Callable[[Position], Sequence[Cell]]


def until_dug(strategy: Strategy) -> Strategy:
    """For one game. It is asked again only once every cell that it chose is open, which may take several looks."""
    chosen: list[Cell] = []

    def still_to_dig(position: Position) -> Sequence[Cell]:
        left = [cell for cell in chosen if position.marks[cell] in (COVERED, FLAG)]
        chosen[:] = left or dict.fromkeys(strategy(position))
        return chosen

    return still_to_dig


def chosen_digs(seen: Observation, under_way: UnderWay, strategy: Strategy) -> tuple[Action, ...]:
    """A cell that may be a mine is dug by itself, because clicks that follow a loss would work the end panel."""
    known = seen.known
    if under_way.pending.opening or known.awaited & known.opened or not seen.settled:
        return ()
    cells = strategy(seen.in_full())
    digs = [Action(Act.PROVED, cell) for cell in takewhile(lambda cell: has(known.to_dig, cell), cells)]
    if cells and not digs:
        risk = 1.0 if known.position.marks[cells[0]] == MINE else _chances(known.position)[cells[0]]
        digs = [Action(Act.GUESS if risk else Act.PROVED, cells[0], risk=risk)]
    digs = [dig for dig in digs if has(diggable(seen), dig.cell)][: under_way.room]
    return unflagging(not_past_the_end(digs, known, under_way.pending, chording=False), seen)


@lru_cache(maxsize=1)
def _chances(position: Position) -> dict[Cell, float]:
    """Remembered, since the frame may be too old to click on by the time that they are counted."""
    return solver.analyse(position).chances
