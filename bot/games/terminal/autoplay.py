"""`auto`: the solver plays the rest of the game."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.advice import Dig
from bot.board import FLAG, Cell, State, each, marked
from bot.games.autoplay import Autoplayer
from bot.games.rules import Game
from bot.games.terminal.answers import cell_name
from bot.wording import listing, percent


def play_on(game: Game, opening: Cell, on_guess: Callable[[Dig], None]) -> Iterator[str]:
    """Play to the end, whatever the flags say, and tell each step."""
    name = partial(cell_name, game.board)
    for cell in each(marked(game.position(), FLAG)):
        game.toggle_flag(cell)
    if game.state is State.FRESH:
        game.dig(opening)
        yield f"The solver opens {name(opening)}: the first guess is never a mine."
    player = Autoplayer(game)
    while not game.state.ended:
        if proved := player.dig_proved():
            yield f"The solver opens {listing(map(name, proved))}: proved safe."
        if not game.state.ended:
            before = game.position()
            move = player.dig_guess()
            on_guess(Dig(before, move.cell))
            yield f"The solver guesses {name(move.cell)}: the risk of a mine is about {percent(move.risk)}."
