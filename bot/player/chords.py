"""Spends middle clicks where they save clicks, or a wait for the turf.

A chord digs a number's other neighbours if it has that many flags round it, and otherwise does nothing. So while
every flag stands on a proved mine, a chord on a safe cell digs no mine, whichever clicks before it were dropped.

sure   a chord on a cell that has no undecided neighbour, in place of several digs
blind  a chord on a cell whose number has not been seen: if that holds no surprise, its neighbours open a round early
"""

from math import prod

from bot.board import Cell
from bot.player.actions import Act, Action, UnderWay
from bot.solver.frontier import Cells, each, surroundings
from bot.tracker import Knowledge, Observation
from bot.tracker.cells import grown

P = {"worth": 6.0, "flag": 0.7, "sure": 0.0, "opened": 0.5}


def with_chords(digs: list[Action], ready: Cells, seen: Observation, under_way: UnderWay) -> list[Action]:
    known = seen.known
    board, around = known.board, surroundings(known.board)
    foreign = (seen.flags.standing | seen.flags.showing | under_way.probed) & ~known.mines & ~known.opened
    allowed = ~grown(foreign, board) & grown(known.mines, board)
    flagged = under_way.flagged
    coming = known.flood(known.opened | under_way.opening)
    wanted = sum(1 << dig.cell for dig in digs)
    actions: list[Action] = []

    def cost(cell: Cell) -> float:
        return 1 + P["flag"] * known.around(cell, known.mines & ~flagged)

    def chord(cell: Cell, opens: Cells) -> list[Action]:
        nonlocal flagged
        flags = [Action(Act.FLAG, mine) for mine in each(around[cell] & known.mines & ~flagged)]
        flagged |= around[cell] & known.mines
        return [*flags, Action(Act.CHORD, cell, opens)]

    centres = list(each(grown(wanted, board) & coming & allowed & ~grown(known.undecided, board)))
    while centres:
        best = max(centres, key=lambda cell: known.around(cell, ready & ~coming) - cost(cell))
        if known.around(best, ready & ~coming) - cost(best) <= P["sure"]:
            break
        actions += chord(best, around[best] & known.to_dig & ~coming)
        coming = known.flood(coming | around[best] & known.to_dig)
        centres = [cell for cell in centres if around[cell] & wanted & ~coming]
    actions += [dig for dig in digs if not coming >> dig.cell & 1]
    coming = known.flood(coming | wanted)

    tried = sum(1 << cell for cell, flags in under_way.chorded.items() if flags == known.around(cell, known.mines))
    candidates = known.awaited & coming & allowed & ~tried
    if not candidates:
        return actions
    chances = {cell: _chance_to_fire(known, around[cell] & known.undecided) for cell in each(candidates)}
    reached = grown(tried, board)

    def gain(cell: Cell) -> float:
        new = known.around(cell, known.undecided & ~reached)
        early = P["opened"] if known.opened >> cell & 1 else 1
        share = new / known.around(cell, known.undecided)
        return chances[cell] * (P["worth"] * early * (0.3 + 0.7 * share) + new * 0.5) - cost(cell)

    while chances and gain(best := max(chances, key=gain)) > 0:
        actions += chord(best, 0)
        reached |= around[best]
        del chances[best]
    return actions


def _chance_to_fire(known: Knowledge, cells: Cells) -> float:
    """That none of these undecided cells is a mine."""
    if any((clue & ~cells).bit_count() < need for clue, need, _ in known.clues):
        return 0
    if not known.chances:
        return (1 - known.mines_left / known.undecided.bit_count()) ** cells.bit_count()
    return prod((1 - chance) ** (group & cells).bit_count() for group, chance in known.chances if group & cells)
