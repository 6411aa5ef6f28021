"""Keeps clicks from arriving after the win. Three of those bring up the end panel, and a fourth could press its button.

A flood or a blind chord may win the game before we can know. But no game ends while a cell that is proved safe is
beyond the reach of all that has been sent.
"""

from bot.player.actions import Act, Action, UnderWay
from bot.solver.frontier import Cells, marked
from bot.tracker import Knowledge
from bot.tracker.cells import grown

_ENDGAME_MINES = 12  # with more still to find, no one flood finishes a game
_MOST_SPARE_DIGS = 3  # that may follow a dig whose flood could have won, which few do


def not_past_the_end(actions: list[Action], known: Knowledge, under_way: UnderWay) -> list[Action]:
    if not actions or known.mines_left > _ENDGAME_MINES:
        return actions
    sent = known.opened | under_way.opening
    blind = sum(1 << cell for cell in under_way.chorded)
    actions = _needed_last(actions, known, sent, blind)
    spare = len(under_way.recent)
    for index, action in enumerate(actions):
        if not _may_be_won(known, sent, blind):
            spare = 0
        elif spare and (blind or spare >= _MOST_SPARE_DIGS or not action.act.digs):
            return actions[:index]
        spare += 1
        sent, blind = _after(action, known, sent, blind)
    return actions


def _needed_last(actions: list[Action], known: Knowledge, sent: Cells, blind: Cells) -> list[Action]:
    """Put last a dig that the game cannot end without, and that no chord waits for."""
    for index in reversed(range(len(actions))):
        last, others = actions[index], actions[:index] + actions[index + 1 :]
        if last.act.digs:
            by_others = sent, blind
            for action in others:
                by_others = _after(action, known, *by_others)
            chorded = any(action.cell == last.cell for action in others)
            if not chorded and not _reach(known, *by_others) >> last.cell & 1:
                return [*others, last]
    return actions


def _after(action: Action, known: Knowledge, sent: Cells, blind: Cells) -> tuple[Cells, Cells]:
    cell = 1 << action.cell
    if action.act is Act.CHORD:
        return sent | action.opens, blind | cell & known.awaited
    return sent | cell * action.act.digs, blind


def _may_be_won(known: Knowledge, sent: Cells, blind: Cells) -> bool:
    beyond = ~_reach(known, sent, blind)
    return not known.to_dig & beyond and (known.undecided & beyond).bit_count() <= known.mines_left


def _reach(known: Knowledge, sent: Cells, blind: Cells) -> Cells:
    """All that could be open, if every blind chord fired and every cell that may be a blank is one."""
    board = known.board
    may_flood = (known.undecided | known.unread | marked(known.position, "0")) & ~grown(known.mines, board)
    reach = sent | grown(blind, board)
    while more := grown(reach & may_flood, board) & ~reach:
        reach |= more
    return reach
