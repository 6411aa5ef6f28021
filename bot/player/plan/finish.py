"""Keeps clicks off the end panel. From the third click after the win, a left one brings it up under the next.

A flood or a blind chord may win the game before we can know. But no game ends while a cell that is proved safe is
beyond the reach of all that has been sent.
"""

from bot.board import Cells, grown, has, set_of
from bot.player.actions import Act, Action
from bot.player.pending import Pending
from bot.tracker import Knowledge

# With more than these still to find, a win that we cannot foresee is too rare to slow down for.
_FEW_SAFE_CELLS = 6
_FEW_MINES = 12
_FEW_MINES_WHILE_CHORDING = 4  # the reach of many blind chords is far more than they ever open

# Of the clicks on their way, how many may have won the game when another goes out.
_MOST_BEFORE_A_DIG = 2
_MOST_BEFORE_OTHERS = 6  # a flag or a chord does nothing to a finished game


def not_past_the_end(actions: list[Action], known: Knowledge, pending: Pending, chording: bool) -> list[Action]:
    few_mines = known.mines_left <= (_FEW_MINES_WHILE_CHORDING if chording else _FEW_MINES)
    if not (actions and (few_mines or known.undecided.bit_count() - known.mines_left <= _FEW_SAFE_CELLS)):
        return actions
    sent = known.opened | pending.opening
    blind = set_of(pending.blind_chords)
    actions = _needed_last(actions, known, sent, blind)
    spare = pending.recent
    for index, action in enumerate(actions):
        if not _may_be_won(known, sent, blind):
            spare = 0
        elif spare > (_MOST_BEFORE_A_DIG if action.act.digs else _MOST_BEFORE_OTHERS):
            return actions[:index]
        spare += 1
        sent, blind = _after(action, sent, blind)
    return actions


def _needed_last(actions: list[Action], known: Knowledge, sent: Cells, blind: Cells) -> list[Action]:
    """Put last a dig that the game cannot end without, and that no chord waits for."""
    for index in reversed(range(len(actions))):
        last, others = actions[index], actions[:index] + actions[index + 1 :]
        if last.act.digs:
            by_others = sent, blind
            for action in others:
                by_others = _after(action, *by_others)
            chorded = any(action.cell == last.cell for action in others)
            if not chorded and not has(_reach(known, *by_others), last.cell):
                return [*others, last]
    return actions


def _after(action: Action, sent: Cells, blind: Cells) -> tuple[Cells, Cells]:
    cell = 1 << action.cell
    if action.act is Act.CHORD:
        return (sent | action.opens, blind) if action.opens else (sent, blind | cell)
    return (sent | cell if action.act.digs else sent), blind


def _may_be_won(known: Knowledge, sent: Cells, blind: Cells) -> bool:
    beyond = ~_reach(known, sent, blind)
    return not known.to_dig & beyond and (known.undecided & beyond).bit_count() <= known.mines_left


def _reach(known: Knowledge, sent: Cells, blind: Cells) -> Cells:
    """All that could be open, if every blind chord fired and every cell that may be a blank is one."""
    board = known.board
    reach = sent | grown(blind, board)
    while more := grown(reach & known.may_flood, board) & ~reach:
        reach |= more
    return reach
