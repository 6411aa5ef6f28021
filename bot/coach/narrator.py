"""Gives the bot's reason for each dig, while it plays at a person's pace. It only listens.

Nothing is drawn on the board or its header, so play reads just what it would without it. The marks go on a close-up in
the caption instead.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.advice import why
from bot.board import Cell, Position
from bot.coach.caption import Caption
from bot.devices import Overlay, Screen
from bot.player.actions import Act, Action
from bot.player.loop import Step
from bot.tracker import Visibility
from bot.views.diagrams import Diagram, diagram_of_proof
from bot.views.shapes import Mark, Shape
from bot.views.words import FIRST_DIG, proof_lines
from bot.wording import percent, row_and_column


class Narrator:
    """It says the reason for each dig as that is made. It also shows it on an `overlay`, and hands it to `film`."""

    def __init__(
        self,
        screen: Screen,
        overlay: Overlay | None,
        say: Callable[[str], None],
        film: Callable[[Diagram], None] | None = None,
    ) -> None:
        self._caption = Caption(screen, overlay, over_header=False) if overlay else None
        self._say, self._film = say, film
        self._target: tuple[Act, Cell] | None = None

    def __call__(self, step: Step) -> None:
        for _, click in step.clicks:
            if click.act.digs and (reason := _reason(step.seen.known.seen(), click)):
                name = row_and_column(step.placement.board)(click.cell)
                self._say("\n  ".join([f"The bot digs {name}.", *reason.lines]))
        self._show(step)

    def _show(self, step: Step) -> None:
        """The reason goes up as the pointer sets off for its cell, which leaves time to read it before the click."""
        if step.decision.ending or step.seen.visibility not in (Visibility.PLAIN, Visibility.UNSURE):
            self._target = None
            if self._caption:
                self._caption.hide()  # the next search for the board must not find the caption over it
            return
        action = next((each for each in step.decision.actions if each.act.digs or each.act is Act.GLIDE), None)
        if not action or (action.act, action.cell) == self._target:
            return
        self._target, position = (action.act, action.cell), step.seen.known.seen()
        if reason := _reason(position, action):
            if self._film:
                self._film(reason.diagram)
            if self._caption:
                self._caption.show(step.placement, reason.diagram, position)
                self._caption.tend()


class _Reason(NamedTuple):
    lines: list[str]  # for the terminal
    diagram: Diagram


def _reason(position: Position, action: Action) -> _Reason | None:
    """Why the bot makes this move. None for a glide that leads to a flag, a guess or the first dig."""

    def in_a_line(title: str, line: str, shape: Shape) -> _Reason:
        return _Reason([line], Diagram(title, (line,), frozenset([Mark(action.cell, shape)])))

    if action.act is Act.FIRST:
        return in_a_line("The first dig", FIRST_DIG, Shape.BIG_RING)
    if action.act is Act.GUESS:
        return in_a_line(
            "A guess", f"This is a guess, with a {percent(action.risk)} risk of a mine.", Shape.BROKEN_RING
        )
    if (proof := why(position, action.cell)) and proof.is_safe:
        return _Reason(proof_lines(proof), diagram_of_proof(proof))
    return in_a_line("A safe cell", "The solver has proved it safe.", Shape.BIG_RING) if action.act.digs else None
