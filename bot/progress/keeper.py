"""Turns the end of a coached game into an entry of the history, and says how it compares with the earlier ones."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from bot.board import COVERED, FLAG, NUMBERS, UNSEEN, State, marked
from bot.coach.course import Ending, Moment
from bot.errors import BotError
from bot.progress.history import VERSION, Game, KeptMoment, Result, load_history, save_game
from bot.progress.standings import HELP_IN_WORDS, best_times, tally, title_of_board
from bot.wording import listing

_RESULTS = {State.WON: Result.WON, State.LOST: Result.LOST}


class Keeper:
    """Keeps one sitting's games, on disk too if `saves`. `command` is what the user types to see the page."""

    def __init__(self, folder: Path, saves: bool, command: str, say: Callable[[str], None]) -> None:
        self._folder, self._saves, self._command, self._say = folder, saves, command, say
        self._sitting: list[Game] = []
        self._has_saved = False

    def remark(self, ending: Ending) -> list[str]:
        """The lines to add to a game's verdict. Call this before `keep`, or a win is compared with itself."""
        game = game_of(ending)
        if game.result is Result.RESTARTED:
            return []
        lines = self._standing(game) if game.won else []
        reviewed = [earlier for earlier in self._sitting if earlier.result is not Result.RESTARTED]
        if game.pace and not any(earlier.pace for earlier in reviewed):
            this_board = f" This one's was {game.three_bv}." if game.three_bv else ""
            lines.append(f"3BV is the fewest clicks that clear a board.{this_board}")
        if self._saves and not reviewed:
            lines.append(f"To replay your games, run:\n{self._command}")
        return lines

    def keep(self, ending: Ending) -> None:
        """Add the game to the history. A failure is reported, and is no reason to stop coaching."""
        game = game_of(ending)
        self._sitting.append(game)
        if not self._saves:
            return
        try:
            save_game(self._folder, game)
            self._has_saved = True
        except (OSError, BotError):
            self._say(f"This game could not be saved. Check that {self._folder} can be written, or use --no-save.")

    def summary(self) -> list[str]:
        """The lines that sum up the games since the coach was started."""
        if not self._sitting:
            return []
        lines = [f"This sitting had {tally(self._sitting)}."]
        for board, help in dict.fromkeys((game.board, game.help) for game in self._sitting):
            if times := best_times(dict(enumerate(self._sitting)), board, help):
                kind = f"on {title_of_board(board)} {HELP_IN_WORDS[help]}"
                lines.append(f"Your quickest win {kind} took {times[0][0]:.1f} seconds.")
        patterns = Counter(moment.pattern for game in self._sitting for moment in game.moments if moment.pattern)
        if patterns:
            worst = (f"{name} ({count})" for name, count in patterns.most_common(3))
            lines.append(f"The patterns that held you up most often: {listing(worst)}.")
        if self._has_saved:
            lines.append(f"To replay these games, run: {self._command}")
        return lines

    def _standing(self, game: Game) -> list[str]:
        if game.seconds is None:
            return ["The coach did not see this game from its first dig to its end, so it has no time."]
        earlier = [*load_history(self._folder).games.values(), *self._sitting]  # the sitting may not have been saved
        times = best_times(dict(enumerate(earlier)), game.board, game.help)
        kind = f"on {title_of_board(game.board)} {HELP_IN_WORDS[game.help]}"
        if not times:
            standing = f"That is a personal best: it is your first timed win {kind}."
        elif game.seconds < (best := times[0][0]):
            standing = f"That is a personal best {kind}! The old one was {best:.1f} seconds."
        else:
            standing = f"Your best {kind} is {best:.1f} seconds."
        speed = f", at {game.speed:.2f} 3BV/s" if game.speed else ""
        return [f"It took {game.seconds:.1f} seconds{speed}.", standing]


def game_of(ending: Ending) -> Game:
    board, won = ending.board, ending.result is State.WON
    opened = marked(ending.final, NUMBERS + UNSEEN).bit_count()
    return Game(
        version=VERSION,
        ended=datetime.now().astimezone(),
        rows=board.rows,
        columns=board.columns,
        mines=board.mines,
        result=_RESULTS.get(ending.result, Result.RESTARTED),
        seconds=None if ending.seconds is None else max(round(ending.seconds, 1), 0.1),
        help=ending.help,
        cleared=1.0 if won else min(round(opened / (board.size - board.mines), 3), 1.0),
        three_bv=ending.steps[-1].three_bv if won and not marked(ending.final, COVERED + FLAG) else None,
        verdict=ending.review.verdict,
        moments=tuple(map(_kept, ending.moments)),
        final=tuple(ending.final.rows()),
        steps=ending.steps,
    )


def _kept(moment: Moment) -> KeptMoment:
    place = moment.position.board.place
    return KeptMoment(
        slip=moment.slip,
        grid=tuple(moment.position.rows()),
        dug=None if moment.dug is None else place(moment.dug),
        pattern=moment.pattern,
        cell=None if moment.cell is None else place(moment.cell),
        numbers=tuple(map(place, moment.numbers)),
        at=None if moment.at is None else round(moment.at, 2),
        seconds=None if moment.seconds is None else round(moment.seconds, 1),
    )
