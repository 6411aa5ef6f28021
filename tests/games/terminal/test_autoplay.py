from functools import partial
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.board import Board, State
from bot.games.fair import fair_deal
from bot.games.rules import Game, deal
from bot.games.terminal.autoplay import play_on

seeds = st.integers(0, 10_000)


@st.composite
def games(draw):
    rows, columns = draw(st.integers(1, 8)), draw(st.integers(2, 8))
    board = Board(rows, columns, draw(st.integers(1, rows * columns - 1)))
    game = Game(board, partial(deal, board, random=Random(draw(seeds)), clearing=0))
    return game, draw(st.sets(st.integers(0, board.size - 1), max_size=4))


@given(games())
def test_auto_ends_the_game_and_loses_only_on_a_guess(drawn):
    game, flags = drawn
    for cell in flags:
        game.toggle_flag(cell)
    guesses = []
    *_, last = play_on(game, 0, guesses.append)
    assert game.state is State.WON or ("guesses" in last and guesses[-1].cell in game.mines)


@given(seeds, st.integers(0, 63), st.sets(st.integers(0, 63), max_size=6))
def test_a_no_guess_deal_needs_none_whatever_is_flagged(seed, first, flags):
    board = Board(8, 8, 12)
    game = Game(board, partial(fair_deal, board, random=Random(seed), clearing=0))
    for cell in flags - {first}:
        game.toggle_flag(cell)
    game.dig(first)
    guesses = []
    list(play_on(game, 0, guesses.append))
    assert not guesses
    assert game.state is State.WON
