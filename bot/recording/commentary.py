"""Says why each dig is made, for a person who follows the game. It only listens."""

from collections.abc import Callable

from bot.advice import why
from bot.player.actions import Act, Action
from bot.player.loop import Listener, Step
from bot.tracker import Knowledge
from bot.views.words import proof_lines
from bot.wording import percent, row_and_column


def commentary(say: Callable[[str], None]) -> Listener:
    def hear(step: Step) -> None:
        for _, action in step.clicks:
            if action.act.digs:
                say(_reason(action, step.seen.known))

    return hear


def _reason(dig: Action, known: Knowledge) -> str:
    name = row_and_column(known.board)(dig.cell).capitalize()
    if dig.act is Act.FIRST:
        return f"{name}: the first dig is always safe."
    if dig.act is Act.GUESS:
        return f"{name} is a guess, with a {percent(dig.risk)} chance of a mine: no cell is certain."
    proof = why(known.seen(), dig.cell)
    return "\n  ".join([f"{name} is safe.", *(proof_lines(proof) if proof else ())])
