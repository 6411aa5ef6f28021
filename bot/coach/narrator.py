"""Shows the bot's reason for each dig beside the board, while it plays at a person's pace. It only listens.

Nothing is drawn on the board or its header, so play reads just what it would without it. The marks go on a close-up in
the caption instead.
"""

from bot.advice import Hint, why
from bot.advice.diagrams import Diagram, diagram_of_hint
from bot.board import Cell, Position
from bot.coach.caption import Caption
from bot.devices import Overlay, Screen
from bot.player.actions import Act, Action
from bot.player.loop import Step
from bot.tracker import Visibility
from bot.wording import percent, row_and_column


class Narrator:
    def __init__(self, screen: Screen, overlay: Overlay) -> None:
        self._caption = Caption(screen, overlay, over_header=False)
        self._cell: Cell | None = None

    def __call__(self, step: Step) -> None:
        if step.decision.ending or step.seen.visibility not in (Visibility.PLAIN, Visibility.UNSURE):
            self._cell = None
            self._caption.hide()  # the next search for the board must not find the caption over it
            return
        # The reason goes up as the pointer sets off for its cell, which leaves time to read it before the click.
        action = next((each for each in step.decision.actions if each.act.digs or each.act is Act.GLIDE), None)
        if action and (action.cell != self._cell or action.act is Act.GUESS):
            self._cell, position = action.cell, step.seen.known.seen()
            if diagram := _diagram(position, action):
                self._caption.show(step.placement, diagram, position)
                self._caption.tend()


def _diagram(position: Position, action: Action) -> Diagram | None:
    cell = action.cell
    digs = f"The bot digs {row_and_column(position.board)(cell)}."
    if action.act is Act.FIRST:
        return diagram_of_hint(position, Hint(cell, 0, digs, ("The first dig is never a mine.",)))
    if action.act is Act.GUESS:
        reason = f"No cell is certain, and this one has a {percent(action.risk)} risk of being a mine."
        return diagram_of_hint(position, Hint(cell, action.risk, digs, (reason,)))
    proof = why(position, cell)
    if not proof or cell in proof.mines:
        return None
    return diagram_of_hint(position, Hint(cell, 0, digs, proof.reasons, proof))
