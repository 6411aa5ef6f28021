"""Attempts and best times, as the coach, the `progress` command and the page all give them."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import TypeVar

from bot.board import Board
from bot.coach.course import Help
from bot.progress.history import Game, Result
from bot.wording import counted, listing

_Key = TypeVar("_Key")

HELP_IN_WORDS = {Help.NONE: "without help", Help.CLUES: "with clues", Help.ANSWERS: "with the answers shown"}


def title_of_board(board: Board) -> str:
    return board.name.capitalize()


def title_of_game(game: Game) -> str:
    return f"{title_of_board(game.board)}, {time_in_words(game.local_end)}"


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def time_in_words(time: datetime) -> str:
    return f"{day_in_words(time)} at {time:%H:%M}"


def by_board(games: Mapping[str, Game]) -> dict[Board, dict[str, Game]]:
    """The games on each board, the smallest board first."""
    boards: dict[Board, dict[str, Game]] = {}
    for name, game in games.items():
        boards.setdefault(game.board, {})[name] = game
    return {board: boards[board] for board in sorted(boards, key=lambda board: (board.size, board.mines))}


def tally(games: Collection[Game]) -> str:
    """A count of the results, such as "7 attempts: 2 won, 4 lost and 1 restarted"."""
    counts = Counter(game.result for game in games)
    parts = listing(f"{counts[result]:,} {result}" for result in Result if counts[result])
    return f"{counted(len(games), 'attempt')}: {parts}"


def best_times(games: Mapping[_Key, Game], board: Board, help: Help) -> list[tuple[float, _Key]]:
    """The seconds and the key of each timed win on this board with this much help, the quickest first."""
    wins = ((key, game) for key, game in games.items() if game.won and game.help is help and game.board == board)
    return sorted(((game.seconds, key) for key, game in wins if game.seconds), key=lambda timed: timed[0])
