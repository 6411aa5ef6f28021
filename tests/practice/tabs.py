"""What another tab may show in the game's place. It looks like the game, but answers neither pointer nor clicks."""

from functools import lru_cache

from bot.board import COVERED
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from tests.practice.support import centre

STILLS = ("untouched", "midway", "lost", "won", "lost panel", "won panel")
FILM = "film"  # of a game that is played and won, over and over
_SEED = 987_654
_FILM_RATE, _FILM_FRAMES, _DIGS_A_FRAME = 10, 25, 30


def tab_picture(difficulty, shows, time):
    return _film(difficulty)[int(time * _FILM_RATE) % _FILM_FRAMES] if shows == FILM else _still(difficulty, shows)


@lru_cache(maxsize=8)
def _still(difficulty, shows):
    game = PracticeGame(difficulty, _SEED, fair=False)
    if shows != "untouched":
        game.resume_midway(0.5, right_flags=3)
    if shows.startswith("won"):
        game.resume(sorted(set(range(difficulty.board.size)) - game.mines))
    elif shows.startswith("lost"):
        game.resume([next(cell for cell in sorted(game.mines) if game.position().marks[cell] == COVERED)])
    game.advance(60 if shows.endswith("panel") else -3.5 if game.state.ended else 0)
    game.point_at(*centre(game, 0))  # a screenshot may hold a highlight
    return game.picture().copy()


@lru_cache(maxsize=1)
def _film(difficulty):
    game, board, frames = PracticeGame(difficulty, _SEED, fair=False), difficulty.board, []
    for frame in range(_FILM_FRAMES):
        game.advance(frame / _FILM_RATE)
        safe = [cell for cell, mark in enumerate(game.position().marks) if mark == COVERED and cell not in game.mines]
        for cell in safe[:_DIGS_A_FRAME] if game.mines else [board.size // 2] if frame > 4 else []:
            game.press(*centre(game, cell), Button.LEFT)
        game.point_at(*centre(game, frame * 37 % board.size))
        frames.append(game.picture().copy())
    return frames
