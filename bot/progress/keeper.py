"""Turns the end of a coached game into an entry of the history, and says how it compares with the earlier ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from bot.advice import hint
from bot.board import COVERED, MINE, NUMBERS, UNSEEN, Position, State, each, grown, marked, surroundings
from bot.coach.adviser import Ending
from bot.coach.pace import Help
from bot.errors import BotError
from bot.progress.history import Game, Moment, Slip, load_history, name_of, save_game
from bot.progress.puzzles import packed_puzzle
from bot.solver import Contradiction, Level

_MOST_MOMENTS = 3  # of each kind in a game
_HELPED = {Help.NONE: "without help", Help.CLUES: "with clues", Help.ANSWERS: "with the answers shown"}


class Keeper:
    """`command` is what the user types to see the page. Without `saves`, it only reads."""

    def __init__(self, folder: Path, saves: bool, command: str, say: Callable[[str], None]) -> None:
        self._folder, self._saves, self._command, self._say = folder, saves, command, say

    def remark(self, ending: Ending) -> list[str]:
        """Call this before `keep`, or a win is compared with itself."""
        if ending.result is not State.WON:
            kept = self._saves and ending.review.before
            return [f"To try this position again, run:\n{self._command}"] if kept else []
        game = _game_of(ending)
        if game.seconds is None:
            return ["The coach did not see your first dig, so this game has no time."]
        speed = f", at {game.speed:.2f} 3BV/s" if game.speed else ""
        alike = (old for old in load_history(self._folder).games if (old.board, old.help) == (game.board, game.help))
        best = min((old.seconds for old in alike if old.won and old.seconds), default=None)
        kind = f"on {name_of(game.board)} {_HELPED[game.help]}"
        if best is None:
            standing = f"That is a personal best: it is your first timed win {kind}."
        elif game.seconds < best:
            standing = f"That is a personal best {kind}! The old one was {best:.1f} seconds."
        else:
            standing = f"Your best {kind} is {best:.1f} seconds."
        unit = [f"3BV is the fewest clicks that clear a board. This one's was {game.three_bv}."] if game.speed else []
        return [f"It took {game.seconds:.1f} seconds{speed}.", standing, *unit]

    def keep(self, ending: Ending) -> None:
        """A failure is reported, and is no reason to stop coaching."""
        if not self._saves:
            return
        game = _game_of(ending, tuple(_moments(ending)))
        try:
            save_game(self._folder, game)
        except (OSError, BotError):
            self._say(f"This game could not be saved. Check that {self._folder} can be written, or use --no-save.")

    def prepare(self, ending: Ending) -> None:
        """Work the answers out now, so that the page is quick to build however many games it has."""
        for moment in _moments(ending) if self._saves else ():
            packed_puzzle(self._folder, moment)


def three_bv(solved: Position) -> int | None:
    """One click for each area of blanks, and one for each number that touches none. None if a mine is not known."""
    board, mines = solved.board, marked(solved, MINE)
    if mines.bit_count() != board.mines:
        return None
    around = surroundings(board)
    blanks = sum(1 << cell for cell in range(board.size) if not (around[cell] | 1 << cell) & mines)
    clicks = board.size - (grown(blanks, board) | mines).bit_count()
    while blanks:
        area = 1 << next(each(blanks))
        while (wider := grown(area, board) & blanks) != area:
            area = wider
        blanks, clicks = blanks & ~area, clicks + 1
    return clicks


def _game_of(ending: Ending, moments: tuple[Moment, ...] = ()) -> Game:
    board, won = ending.board, ending.result is State.WON
    opened = marked(ending.final, NUMBERS + UNSEEN).bit_count()
    return Game(
        datetime.now().astimezone(),
        board,
        ending.result,
        None if ending.seconds is None else max(round(ending.seconds, 1), 0.1),
        ending.help,
        1.0 if won else min(round(opened / (board.size - board.mines), 3), 1.0),
        three_bv(ending.final) if won else None,
        ending.review.verdict,
        moments,
    )


def _moments(ending: Ending) -> Iterator[Moment]:
    review = ending.review
    if ending.result is State.LOST:
        pattern = review.missed.pattern if review.missed else None
        yield Moment(Slip.LOST, review.before or ending.final, review.fatal, pattern)
    guesses = (Moment(Slip.GUESSED, before, cell, _pattern(before)) for before, cell in review.needless)
    # A wait that ended in the fatal dig is the same miss.
    waits = (Moment(Slip.WAITED, seen, None, _pattern(seen)) for seen in ending.waits if seen != review.before)
    for moments in (guesses, waits):
        yield from islice((moment for moment in moments if moment.pattern), _MOST_MOMENTS)


def _pattern(position: Position) -> str | None:
    with suppress(Contradiction):
        advice = hint(position, level=Level.COUNTING) if COVERED in position.marks else None
        return advice.pattern if advice else None
    return None
