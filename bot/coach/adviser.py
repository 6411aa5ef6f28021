"""What the coach makes of each observation: which game it is of, the lesson in it, and how that game ended.

When another board takes a game's place, the person may have restarted, or may only have glanced at another tab. So the
game is set aside, and goes on if it comes back. It counts as restarted once they have finished another, or have left.
"""

from contextlib import suppress

from bot.board import Position
from bot.coach.course import Ending
from bot.coach.followed import FollowedGame
from bot.coach.lesson import Lesson, Situation
from bot.coach.options import Options
from bot.coach.pointer import Trail
from bot.solver import Contradiction
from bot.tracker import Observation

_MOST_SET_ASIDE = 3


class Adviser:
    """Tells games apart. Unless it `knows_pointer`, every game but a bot's passes for the person's."""

    def __init__(self, options: Options, knows_pointer: bool) -> None:
        self.trail = Trail()
        self._game: FollowedGame | None = None  # the one in view
        self._options, self._knows_pointer = options, knows_pointer
        self._set_aside: list[FollowedGame] = []
        self._last_ended: FollowedGame | None = None
        self._after_a_bot = False
        self._lesson: Lesson | None = None
        self._situation: Situation | None = None

    @property
    def follows_a_game(self) -> bool:
        """False from the end of one game until the first plain sight of the next."""
        return self._game is not None and self._game is not self._last_ended

    @property
    def is_engaged(self) -> bool:
        """Whether the pointer is on the board, or has made a dig in the game there."""
        return self.trail.cell is not None or bool(self._game and self._game.was_touched)

    def lesson(self, observation: Observation, asked: bool) -> Lesson | None:
        """The lesson for a plain sight: the same object while nothing changes, and None for a game that is over."""
        seen = observation.shown()
        game = self._game = self._game_in(seen)
        if game is self._last_ended:  # flying turf can make it look as if it goes on
            return None
        game.see(observation)
        if self._after_a_bot:
            self._after_a_bot, game.bot_played = False, game.bot_played or game.history.begun
        pace, settled = game.pace, observation.settled or not observation.known.opened
        pace.note(seen, observation.time, self.trail.cell, asked)
        if (situation := Situation(seen, settled, pace.near, pace.stage, pace.question)) != self._situation:
            self._situation, self._lesson = situation, None
            with suppress(Contradiction):  # a misreading: no advice is better than any that rests on it
                self._lesson = Lesson.of(situation)
        return self._lesson

    def see_ending(self, time: float) -> None:
        if self._game:
            self._game.see_ending(time)

    def lose_game(self) -> None:
        """Set the game aside, because another board is in its place or it will have to be searched for."""
        if (game := self._drop_game()) and self.is_the_persons(game):
            self._set_aside.append(game)

    def yield_to_bot(self) -> None:
        """The game in view is the bot's from now on, and so is any that it leaves half played."""
        self._game, self._after_a_bot = None, True

    def finish(self, observation: Observation) -> FollowedGame | None:
        """The game that this result is of, if it was seen in play and has not been finished before."""
        if game := self._drop_game():
            self._last_ended = game
            game.finish(observation)
        return game

    def is_the_persons(self, game: FollowedGame, observation: Observation | None = None) -> bool:
        return not game.bot_played and (not self._knows_pointer or game.was_played_by_hand(observation))

    def restarts(self, but_last: int = _MOST_SET_ASIDE) -> list[Ending]:
        """Give up on the games that were set aside, but for the latest few."""
        given_up = self._set_aside[: max(len(self._set_aside) - but_last, 0)]
        del self._set_aside[: len(given_up)]
        return [game.unfinished() for game in given_up]

    def _drop_game(self) -> FollowedGame | None:
        """Stop following the game in view, and return it if it was under way."""
        game, self._game = self._game, None
        return game if game and game.history.begun and game is not self._last_ended else None

    def _game_in(self, seen: Position) -> FollowedGame:
        if self._game and self._game.history.begun:
            return self._game
        for game in self._set_aside:
            if game.is_back_in(seen):
                self._set_aside.remove(game)
                return game
        if not self._game and self._last_ended and self._last_ended.history.goes_on_in(seen):
            return self._last_ended
        return self._game or FollowedGame(seen, self.trail, self._options)
