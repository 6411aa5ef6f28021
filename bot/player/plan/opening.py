"""What to do on an untouched board, where every click is safe and Google's clock has not yet started."""

from math import dist

from bot.board import Cell, Cells, each, grown, has
from bot.player.actions import Act, Action, Style
from bot.player.ledger import UnderWay
from bot.player.plan.planner import unflagging, wants_probe
from bot.tracker import Observation

_MOST_PROBES = 2  # the first may only bring the window to the front
_CARD_FADE = 0.1  # seconds after a click. The tutorial card has gone by the time that a dig sent then shows.


def opening(seen: Observation, under_way: UnderWay, style: Style) -> tuple[Action, ...]:
    if under_way.flags.probing:
        return ()
    flagged = seen.flags.showing | seen.flags.loose
    may_probe = under_way.buttons.failed_probes < _MOST_PROBES and under_way.last_dig is None
    if may_probe and wants_probe(seen, under_way, style, may_chord=True):
        # The first dig throws the flag off. From the top left it soon leaves the board, and hides no number.
        for cell in each(seen.grassy & ~grown(flagged | under_way.flags.stray, seen.known.board)):
            return (Action(Act.PROBE, cell),)
    card = seen.blurred & ~grown(flagged, seen.known.board)
    if card and under_way.last_dig is None and seen.time - under_way.last_click_at < _CARD_FADE:
        return ()
    cells = style.strategy(seen.shown()) if style.strategy else [_centre(seen, flagged)]
    return unflagging([Action(Act.FIRST, cell) for cell in cells[:1]], seen)


def _centre(seen: Observation, flagged: Cells) -> Cell:
    """No other place is quicker: the game is as long as the way to its furthest corner."""
    board = seen.known.board
    centre = board.rows // 2, board.columns // 2
    return min(range(board.size), key=lambda cell: (has(flagged, cell), dist(board.place(cell), centre)))
