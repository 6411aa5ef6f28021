"""The solver's help, in the player's terms: a hint, or the rest of the game."""

from collections.abc import Iterator
from functools import partial

from bot.board import FLAG, MINE, Board, Cell, Position, State
from bot.games.rules import Game
from bot.games.terminal.answers import cell_name
from bot.solver import Level, Reason, explain, guess, prove
from bot.solver.wording import listing

OPENING = 0  # a corner has the fewest neighbours, so it is the likeliest to be a zero
MOST_STEPS = 6


def hint(game: Game) -> tuple[Cell, str]:
    """A safe cell with the argument for it, or else the cell that is least likely to be a mine."""
    position = game.position()
    cell, verdict, argument = _advise(position, game.state)
    name = cell_name(game.board, cell)
    if position.marks[cell] == FLAG:
        argument.append(f"You have flagged {name}. Type flag {name} to take the flag off.")
    return cell, "\n  ".join([f"{name} {verdict}.", *argument])


def play_on(game: Game) -> Iterator[str]:
    """Play to the end, whatever the flags say, and tell each step."""
    name = partial(cell_name, game.board)
    if game.state is State.FRESH:
        _dig(game, OPENING)
        yield f"The solver opens {name(OPENING)}: the first guess is never a mine."
    while not game.state.ended:
        if proved := _dig_all_proved(game):
            yield f"The solver opens {listing(map(name, proved))}: proved safe."
        if not game.state.ended:
            move = guess(game.position())
            _dig(game, move.cell)
            yield f"The solver guesses {name(move.cell)}: {_odds(move.risk)}."


def _advise(position: Position, state: State) -> tuple[Cell, str, list[str]]:
    if state is State.FRESH:
        return OPENING, "is safe", ["The first guess is never a mine, and a corner is the likeliest to be a zero."]
    proofs = prove(position)
    if not proofs.safe:
        move = guess(position, Level.COUNTING)
        return move.cell, f"has the best odds: {_odds(move.risk)}", ["The solver can prove no cell safe."]
    reasons = explain(position, partial(cell_name, position.board), proofs)
    arguments = (_argument(position.board, reasons[: end + 1]) for end, reason in enumerate(reasons) if reason.safe)
    steps = min(arguments, key=len)
    lines = [step.text for step in steps]
    if len(lines) > MOST_STEPS:
        lines[: 1 - MOST_STEPS] = [f"After {len(lines) + 1 - MOST_STEPS} earlier steps:"]
    return steps[-1].safe[0], "is safe", lines


def _argument(board: Board, reasons: list[Reason]) -> list[Reason]:
    """The last reason, after those that it rests on."""
    steps: list[Reason] = []
    used: set[Cell] = set()
    for reason in reversed(reasons):
        if not steps or used.intersection(reason.safe + reason.mines):
            steps.append(reason)
            touched = [cell for number in reason.numbers for cell in board.neighbours[number]]
            # A reason without numbers rests on the mine total, and so on every cell.
            used.update(touched or range(board.size))
    return steps[::-1]


def _dig_all_proved(game: Game) -> list[Cell]:
    dug: list[Cell] = []
    mines: dict[Cell, str] = {}
    while not game.state.ended and (proofs := prove(game.position().with_marks(mines))).safe:
        mines |= dict.fromkeys(proofs.mines, MINE)
        dug += [cell for cell in sorted(proofs.safe) if _dig(game, cell)]
    return dug


def _dig(game: Game, cell: Cell) -> list[Cell]:
    if game.position().marks[cell] == FLAG:
        game.toggle_flag(cell)
    return game.dig(cell)


def _odds(risk: float) -> str:
    # Only a proof may read as 0 or 100.
    return f"about {min(max(risk, 0.001), 0.999):.1%} risk of a mine"
