"""`auto`: the solver plays the rest of the game."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.advice import Dig
from bot.board import FLAG, MINE, Cell, State
from bot.games.rules import Game
from bot.games.terminal.answers import cell_name
from bot.solver import guess, prove
from bot.wording import listing, percent


def play_on(game: Game, opening: Cell, on_guess: Callable[[Dig], None]) -> Iterator[str]:
    """Play to the end, whatever the flags say, and tell each step."""
    name = partial(cell_name, game.board)
    if game.state is State.FRESH:
        _dig(game, opening)
        yield f"The solver opens {name(opening)}: the first guess is never a mine."
    while not game.state.ended:
        if proved := _dig_all_proved(game):
            yield f"The solver opens {listing(map(name, proved))}: proved safe."
        if not game.state.ended:
            move = guess(game.position())
            on_guess(Dig(game.position(), move.cell))
            _dig(game, move.cell)
            yield f"The solver guesses {name(move.cell)}: the risk of a mine is about {percent(move.risk)}."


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
